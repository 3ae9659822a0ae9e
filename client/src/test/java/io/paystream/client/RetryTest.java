package io.paystream.client;

import static io.paystream.client.ScriptedGateway.API_KEY;
import static io.paystream.client.ScriptedGateway.ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest {
    private final ScriptedGateway gateway = new ScriptedGateway();
    private final PaystreamClient client = gateway.builder().build();
    private final NewOrder order = NewOrder.forProduct("r1", "tea");

    @AfterEach
    void stop() {
        gateway.close();
    }

    @Test
    void everyTryCarriesTheSameKeyAndBody() {
        gateway.hangUp()
                .answer(500, "")
                .answer(429, "{}", Map.of("Retry-After", "3"))
                .answer(201, ORDER);

        assertThat(client.createOrder(order).orderNo()).isEqualTo("o1");

        ScriptedGateway.Request first = gateway.requests.get(0);
        assertThat(first.idempotencyKey()).isNotBlank();
        assertThat(gateway.requests).hasSize(4).allSatisfy(request -> {
            assertThat(request.idempotencyKey()).isEqualTo(first.idempotencyKey());
            assertThat(request.body()).isEqualTo(first.body());
        });
        assertThat(gateway.pauses.get(0).toMillis()).isBetween(125L, 250L);
        assertThat(gateway.pauses.get(1).toMillis()).isBetween(250L, 500L);
        assertThat(gateway.pauses.get(2).toMillis()).isBetween(3500L, 4000L);
    }

    @Test
    void lastErrorIsThrownWhenTriesRunOut() {
        gateway.answer(503, "").answer(503, "").answer(503, "").answer(502, "<html>Bad gateway</html>");

        PaystreamException error = catchThrowableOfType(PaystreamException.class, () -> client.createOrder(order));

        assertThat(error.code()).isEqualTo("http_502");
        assertThat(error.isTransient()).isTrue();
        assertThat(error.idempotencyKey()).contains(gateway.requests.get(3).idempotencyKey());
    }

    @Test
    void unansweredTryLeavesTheOutcomeUnknownDespiteLaterRefusals() {
        gateway.hangUp().answer(429, "").answer(429, "").answer(429, "");

        OutcomeUnknownException error =
                catchThrowableOfType(OutcomeUnknownException.class, () -> client.createOrder(order));

        assertThat(error.idempotencyKey()).contains(gateway.requests.get(0).idempotencyKey());
        assertThat(error.getMessage() + error.getCause()).doesNotContain(API_KEY);
    }

    @Test
    @Timeout(20)
    void timeoutCoversTheBody() {
        gateway.stallAfterHeaders();
        PaystreamClient impatient = gateway.builder()
                .timeout(Duration.ofMillis(300))
                .retries(RetryPolicy.none())
                .build();

        assertThatExceptionOfType(OutcomeUnknownException.class)
                .isThrownBy(() -> impatient.createOrder(order))
                .havingCause()
                .withMessageContaining("Timed out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3600", "Fri, 01 Jan 2100 00:00:00 GMT"})
    void retryAfterBeyondTheCapEndsTheCall(String retryAfter) {
        gateway.answer(429, "{\"code\": \"rate_limited\"}", Map.of("Retry-After", retryAfter));

        PaystreamException error = catchThrowableOfType(PaystreamException.class, () -> client.order("o1"));

        assertThat(error.retryAfter().orElseThrow()).isGreaterThanOrEqualTo(Duration.ofHours(1));
        assertThat(gateway.pauses).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "-1", "1.5", "99999999999999999999", "Thu, 01 Jan 1970 00:00:00 GMT"})
    void unusableRetryAfterFallsBackToBackoff(String retryAfter) {
        gateway.answer(503, "", Map.of("Retry-After", retryAfter)).answer(200, ORDER);

        client.order("o1");

        assertThat(gateway.pauses.get(0).toMillis()).isBetween(125L, 250L);
    }

    @Test
    void pausesAreJitteredAndCapped() {
        RetryPolicy policy = new RetryPolicy(100, Duration.ofSeconds(1), Duration.ofSeconds(8));

        List<Duration> pauses = IntStream.range(4, 100)
                .mapToObj(tries -> policy.pauseAfter(tries, Duration.ZERO).orElseThrow())
                .toList();

        assertThat(pauses).allSatisfy(pause -> assertThat(pause.toMillis()).isBetween(4000L, 8000L));
        assertThat(Set.copyOf(pauses)).hasSizeGreaterThan(1);
    }

    @Test
    void interruptStopsRetriesAndStaysSet() {
        gateway.answer(503, "");
        PaystreamClient interrupted = gateway.builder()
                .sleeper(_ -> {
                    throw new InterruptedException();
                })
                .build();

        assertThatExceptionOfType(OutcomeUnknownException.class).isThrownBy(() -> interrupted.createOrder(order));
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void missingEndpointIsAnErrorUnlessAnEarlierTryMayHaveDeletedIt() {
        gateway.hangUp().answer(404, "").answer(404, "");

        client.deleteWebhookEndpoint("we_1");

        assertThatExceptionOfType(PaystreamException.class).isThrownBy(() -> client.deleteWebhookEndpoint("we_1"));
    }
}
