package io.paystream.system.webhooks;

import static io.paystream.client.Delivery.Status.DELIVERED;
import static io.paystream.client.Delivery.Status.PENDING;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.paystream.client.Delivery;
import io.paystream.client.EndpointCalls;
import io.paystream.client.EndpointChange;
import io.paystream.client.Event;
import io.paystream.client.InvalidWebhookException;
import io.paystream.client.Order;
import io.paystream.client.WebhookEndpoint;
import io.paystream.client.WebhookVerifier;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Webhook;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Managing an endpoint. */
class EndpointIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();
    private final Receiver receiver = shop.listen("order.created");
    private final EndpointCalls endpoint = receiver.calls();

    @Test
    void changeTouchesOnlyWhatItNamesAndANullClears() {
        WebhookEndpoint limited =
                endpoint.change(new EndpointChange().maxConcurrency(3).maxPerSecond(7));
        WebhookEndpoint cleared =
                endpoint.change(new EndpointChange().allEventTypes().noRateLimit());

        assertThat(List.of(limited, cleared, endpoint.get()))
                .allSatisfy(seen ->
                        assertThat(seen.url()).isEqualTo(receiver.endpoint().url()))
                .extracting(WebhookEndpoint::eventTypes, WebhookEndpoint::maxConcurrency, WebhookEndpoint::maxPerSecond)
                .containsExactly(tuple(List.of("order.created"), 3, 7), tuple(null, 3, null), tuple(null, 3, null));
    }

    @Test
    void waitingDeliveriesFollowANewUrlAndOnlyLaterEventsANewFilter() {
        Receiver moved = shop.listen("webhook.test");
        endpoint.pause();
        Order waiting = shop.order();
        receiver.awaitDeliveries(PENDING, 1);

        endpoint.change(new EndpointChange().url(moved.endpoint().url()).eventTypes("order.canceled"));
        endpoint.resume();
        Order later = shop.cancel(shop.order());

        receiver.awaitDeliveries(DELIVERED, 2);
        assertThat(moved.received())
                .extracting(Webhook::orderNo, webhook -> webhook.event().eventType())
                .containsExactlyInAnyOrder(
                        tuple(waiting.orderNo(), "order.created"), tuple(later.orderNo(), "order.canceled"));
        assertThat(receiver.received()).isEmpty();
    }

    @Test
    void pausedEndpointGetsNothingUntilItResumes() {
        Receiver witness = shop.listen();
        assertThat(endpoint.pause().pauseReason()).isEqualTo("requested");
        endpoint.pause();

        together(3, _ -> shop.order());

        receiver.awaitDeliveries(PENDING, 3);
        // A test event is found by the same sweep that would find those three.
        witness.awaitTries(witness.calls().sendTest().eventId(), 1);
        assertThat(witness.await(5))
                .map(webhook -> webhook.event().eventType())
                .containsOnlyOnce("webhook.endpoint_paused");
        assertThat(receiver.received()).isEmpty();
        assertThat(endpoint.resume().status()).isEqualTo(WebhookEndpoint.Status.ACTIVE);
        receiver.awaitDeliveries(DELIVERED, 3);
        assertThat(receiver.received()).hasSize(3);
    }

    @Test
    void goneEndpointIsPausedSaysSoAndKeepsItsEvents() {
        Receiver onCall = shop.listen("webhook.endpoint_paused");
        receiver.answer(410);

        shop.order();

        assertThat(onCall.await(1).get(0).event().data().get("reason").asString())
                .isEqualTo("gone");
        assertThat(endpoint.get())
                .extracting(WebhookEndpoint::status, WebhookEndpoint::pauseReason)
                .containsExactly(WebhookEndpoint.Status.PAUSED, "gone");
        shop.order();
        assertThat(receiver.awaitDeliveries(PENDING, 2))
                .map(delivery -> delivery.tries().size())
                .containsExactly(0, 1);

        receiver.answer(204);
        assertThat(endpoint.resume().failingSince()).isNull();
        receiver.awaitDeliveries(DELIVERED, 2);
    }

    @Test
    void deletingAPausedEndpointCancelsWhatItKept() {
        endpoint.pause();
        Order order = shop.order();
        receiver.awaitDeliveries(PENDING, 1);

        shop.client().deleteWebhookEndpoint(receiver.endpoint().id());

        eventually(() -> assertThat(shop.timeline(order, "delivery"))
                .map(delivery -> delivery.get("status").asString())
                .containsExactly("canceled"));
        assertRefused(endpoint::resume, 404, "not_found");
        assertRefused(endpoint::sendTest, 404, "not_found");
        assertThat(receiver.received()).isEmpty();
    }

    @Test
    void bothSecretsVerifyDuringTheOverlapAndOnlyTheNewOneAfterIt() throws Exception {
        String first = receiver.endpoint().secret();
        String second = endpoint.rotateSecret(Duration.ofHours(1)).secret();
        shop.order();
        Webhook overlapping = receiver.await(1).get(0);

        String third = "whsec_" + "abcd".repeat(8);
        endpoint.rotateSecretTo(third, Duration.ZERO);
        shop.order();
        Webhook after = receiver.await(2).get(1);

        assertVerifies(overlapping, first);
        assertVerifies(overlapping, second);
        assertVerifies(after, third);
        for (String old : List.of(first, second)) {
            assertThatThrownBy(() -> new com.standardwebhooks.Webhook(old)
                            .verify(after.body(), after.headers().map()))
                    .isInstanceOf(WebhookVerificationException.class);
            assertThatThrownBy(() -> new WebhookVerifier(old)
                            .verify(
                                    after.body().getBytes(UTF_8),
                                    after.headers().map()))
                    .isInstanceOf(InvalidWebhookException.class);
        }
    }

    @Test
    void testEventGoesToThatEndpointAloneWhateverItsFilter() throws Exception {
        Receiver other = shop.listen();

        String eventId = endpoint.sendTest().eventId();

        Webhook webhook = receiver.await(1).get(0);
        assertVerifies(webhook, receiver.endpoint().secret());
        assertThat(webhook.event()).extracting(Event::id, Event::eventType).containsExactly(eventId, "webhook.test");
        shop.awaitEvent(shop.order(), "order.created");
        assertThat(other.awaitDeliveries(DELIVERED, 1)).map(Delivery::eventType).containsExactly("order.created");
        assertThat(shop.client().events()).map(Event::eventType).containsExactly("order.created");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PATCH | ''             | {"max_concurrency": 0}                            | max_concurrency
            PATCH | ''             | {"max_concurrency": 257}                          | max_concurrency
            PATCH | ''             | {"max_per_second": 0}                             | max_per_second
            PATCH | ''             | {"event_types": []}                               | event_types
            POST  | /rotate-secret | {"secret": "whsec_c2hvcnQ="}                      | secret
            POST  | /rotate-secret | {"overlap_seconds": -1}                           | overlap_seconds
            POST  | /replay        | {}                                                | event_id
            POST  | /replay        | {"event_id": "evt_0"}                             | event_id
            POST  | /replay        | {"failed": true, "from": "2020-01-01T00:00:00Z"}  | event_id
            POST  | /replay        | {"from": "2020-01-01T00:00:00Z", "cursor": "x"}   | cursor
            POST  | /replay        | {"from": "8000-01-01T00:00:00Z"}                  | from
            """)
    void badRequestNamesItsField(String method, String suffix, String body, String field) {
        assertRefused(
                shop.api()
                        .send(
                                method,
                                "/webhook-endpoints/" + receiver.endpoint().id() + suffix,
                                body),
                400,
                "invalid_field",
                field);
    }

    private static void assertVerifies(Webhook webhook, String secret) throws Exception {
        new com.standardwebhooks.Webhook(secret)
                .verify(webhook.body(), webhook.headers().map());
        assertThat(new WebhookVerifier(secret)
                        .verify(
                                webhook.body().getBytes(UTF_8),
                                webhook.headers().map()))
                .isEqualTo(webhook.event());
    }
}
