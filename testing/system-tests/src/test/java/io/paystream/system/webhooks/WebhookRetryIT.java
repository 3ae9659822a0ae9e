package io.paystream.system.webhooks;

import static io.paystream.client.Delivery.Status.DEAD;
import static io.paystream.client.Delivery.Status.DELIVERED;
import static io.paystream.client.Delivery.Status.PENDING;
import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.client.Event;
import io.paystream.client.Order;
import io.paystream.notifier.NotifierWorker;
import io.paystream.relay.OutboxRelay;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Webhook;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WebhookRetryIT {
    private static final List<String> STEPS =
            List.of("5s", "30s", "5m", "30m", "2h", "12h", "12h", "12h", "12h", "12h", "12h");
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    @RegisterExtension
    static final Deployment deployment = Deployment.ofItsOwn();

    private final Shop shop = deployment.newShop();
    private final Receiver receiver = shop.listen("order.created");

    @Test
    void firstRetryComesWithinTenSecondsWithTheSameEventSignedAfresh() {
        receiver.answer(500);
        Order order = shop.order();
        Row failed = awaitTries(order, 1);
        assertThat(failed.retryAt()).isBefore(failed.triedAt().plusSeconds(10));
        receiver.answer(200);

        deployment.advanceTo(failed.retryAt());

        Row delivered = awaitTries(order, 2);
        assertThat(delivered.status()).isEqualTo("delivered");
        assertThat(delivered.triedAt())
                .isBetween(failed.retryAt(), failed.triedAt().plusSeconds(10));
        List<Webhook> tries = receiver.received();
        assertThat(tries)
                .map(Webhook::body)
                .containsExactly(tries.get(0).body(), tries.get(0).body());
        assertThat(tries).map(webhook -> webhook.header("X-Pay-Nonce")).doesNotHaveDuplicates();
        assertThat(tries).map(webhook -> webhook.header("X-Pay-Timestamp")).doesNotHaveDuplicates();
    }

    @Test
    void failuresGoThroughTheRetryTopicsIntoTheDeadLetterTopic() {
        receiver.answer(503);
        Order order = shop.order();

        List<Row> tries = failEveryTry(order);

        List<Duration> jitters = new ArrayList<>();
        for (int i = 0; i < STEPS.size(); i++) {
            Row failed = tries.get(i);
            Duration step = Duration.parse("PT" + STEPS.get(i));
            jitters.add(Duration.between(failed.triedAt().plus(step), failed.retryAt()));
            assertThat(jitters.get(i)).isBetween(Duration.ZERO, step.dividedBy(10));
            assertThat(tries.get(i + 1).triedAt())
                    .as("The topic wakes it before the sweep would")
                    .isBetween(failed.retryAt(), failed.sweptAt().minusMillis(1));
        }
        assertThat(jitters).anyMatch(jitter -> !jitter.isZero());
        assertThat(tries.get(11).triedAt()).isAfter(order.createdAt().plus(Duration.ofDays(3)));
        assertThat(receiver.received()).hasSize(12);
        assertThat(STEPS.stream()
                        .distinct()
                        .flatMap(step ->
                                notices("paystream.webhook-retry." + step, order, Collections.frequency(STEPS, step))
                                        .stream()))
                .map(notice -> notice.get("tries").asInt())
                .containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
        assertThat(notices("paystream.webhook-dead-letter", order, 1))
                .extracting(
                        notice -> notice.get("event_id").asString(),
                        notice -> notice.get("endpoint_id").asString())
                .containsExactly(tuple(
                        receiver.received().get(0).event().id(),
                        receiver.endpoint().id()));
        assertThat(shop.timeline(order, "delivery").get(0).get("error").asString())
                .contains("503");
        // It answers, and has refused only this event, so the next must still be sent.
        assertThat(deployment
                        .sql("select paused_at is null from webhook_endpoints where id = ?")
                        .param(receiver.endpoint().id())
                        .query(Boolean.class)
                        .single())
                .isTrue();
    }

    @Test
    void daysOfFailureRaiseAnAlertAndPauseTheEndpointAndNothingIsLost() {
        Receiver onCall = shop.listen("webhook.delivery_failed", "webhook.endpoint_paused");
        receiver.answer(Receiver.NO_ANSWER);
        Order first = shop.order();

        failEveryTry(first);

        String deadId = receiver.awaitDeliveries(DEAD, 1).get(0).eventId();
        assertThat(onCall.await(2))
                .map(Webhook::event)
                .allSatisfy(alert -> assertThat(alert.data().get("endpoint_id").asString())
                        .isEqualTo(receiver.endpoint().id()))
                .extracting(
                        Event::eventType,
                        alert -> alert.data().path("event_id").asString(),
                        alert -> alert.data().path("reason").asString())
                .containsExactlyInAnyOrder(
                        tuple("webhook.delivery_failed", deadId, ""), tuple("webhook.endpoint_paused", "", "failing"));
        assertThat(deployment
                        .admin()
                        .get("/admin/webhook-endpoints?health=paused&app_id=" + shop.appId())
                        .json()
                        .get("data")
                        .values())
                .extracting(
                        health -> health.get("pause_reason").asString(),
                        health -> health.get("dead_deliveries").asInt())
                .containsExactly(tuple("failing", 1));

        Order kept = shop.order();
        receiver.awaitDeliveries(PENDING, 1);
        receiver.answer(204);
        receiver.calls().resume();
        receiver.awaitDeliveries(DELIVERED, 1);
        assertThat(receiver.calls().replayFailed()).isEqualTo(1);

        assertThat(receiver.await(14).subList(12, 14))
                .map(Webhook::orderNo)
                .containsExactly(kept.orderNo(), first.orderNo());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void retryAfterPutsTheNextTryOff(boolean asDate) {
        Instant notBefore = deployment.now().plusSeconds(600).truncatedTo(ChronoUnit.SECONDS);
        String header = asDate ? HTTP_DATE.format(notBefore) : "600";
        receiver.reply(_ -> new Receiver.Reply(429, Map.of("Retry-After", header), ""));
        Order order = shop.order();
        Row failed = awaitTries(order, 1);
        assertThat(failed.retryAt())
                .isBetween(notBefore.minusMillis(1), failed.triedAt().plusSeconds(660));
        receiver.answer(204);

        // Its topic wakes it long before its time, and a later event goes by.
        deployment.advance(Duration.ofSeconds(60));
        eventually(() -> assertThat(awaitTries(order, 1).sweptAt()).isEqualTo(failed.retryAt()));
        awaitTries(shop.order(), 1);
        deployment.advanceTo(failed.retryAt());

        Row delivered = awaitTries(order, 2);
        assertThat(delivered.status()).isEqualTo("delivered");
        assertThat(delivered.triedAt()).isAfterOrEqualTo(failed.retryAt());
    }

    @Test
    void sweepRetriesWhatNoTopicWakes() {
        receiver.hang();
        Order order = shop.order();
        receiver.await(1);
        deployment.stop(OutboxRelay.SERVICE);
        receiver.answer(500);
        Row failed = awaitTries(order, 1);
        receiver.answer(200);

        deployment.advanceTo(failed.sweptAt());

        assertThat(awaitTries(order, 2).status()).isEqualTo("delivered");
    }

    @Test
    void waitingRetrySurvivesARestartOfTheNotifier() {
        receiver.answer(500);
        Order order = shop.order();
        deployment.advanceTo(awaitTries(order, 1).retryAt());
        Row failed = awaitTries(order, 2);

        deployment.stop(NotifierWorker.SERVICE);
        receiver.answer(200);
        deployment.advanceTo(failed.retryAt());
        deployment.start(NotifierWorker.SERVICE);

        Row delivered = awaitTries(order, 3);
        assertThat(delivered.status()).isEqualTo("delivered");
        assertThat(delivered.triedAt()).isBefore(failed.sweptAt());
    }

    @Test
    void removingAnEndpointCancelsItsRetries() {
        receiver.answer(500);
        Order order = shop.order();
        Row failed = awaitTries(order, 1);

        shop.client().deleteWebhookEndpoint(receiver.endpoint().id());
        deployment.advanceTo(failed.retryAt());

        eventually(() -> assertThat(
                        shop.timeline(order, "delivery").get(0).get("status").asString())
                .isEqualTo("canceled"));
        assertThat(receiver.received()).hasSize(1);
    }

    private record Row(String status, Instant triedAt, Instant retryAt, Instant sweptAt) {}

    private static Row awaitTries(Order order, int tries) {
        return atLeast(
                        1,
                        () -> deployment
                                .sql("""
                        select status, (history[cardinality(history)]::json ->> 'at')::timestamptz as tried_at,
                          retry_at, due_at as swept_at
                        from deliveries d join outbox e on e.id = d.event_id where e.key = ? and tries = ?""")
                                .params(order.orderNo(), tries)
                                .query(Row.class)
                                .list())
                .get(0);
    }

    /** Gives the row as each try left it. */
    private static List<Row> failEveryTry(Order order) {
        List<Row> tries = new ArrayList<>(List.of(awaitTries(order, 1)));
        for (int i = 0; i < STEPS.size(); i++) {
            deployment.advanceTo(tries.get(i).retryAt());
            tries.add(awaitTries(order, i + 2));
        }
        assertThat(tries.get(STEPS.size()).status()).isEqualTo("dead");
        return tries;
    }

    private static List<JsonNode> notices(String topic, Order order, int count) {
        return deployment.topic(topic).await(order.orderNo(), count).stream()
                .map(record -> JsonMapper.shared().readTree(record.value()))
                .toList();
    }
}
