package io.paystream.system.webhooks;

import static io.paystream.client.Delivery.Status.DELIVERED;
import static io.paystream.client.Delivery.Status.PENDING;
import static io.paystream.system.harness.Concurrently.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.client.Delivery;
import io.paystream.client.EndpointCalls;
import io.paystream.client.Event;
import io.paystream.client.Order;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Webhook;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Seeing what was sent, and sending it again. */
class ReplayIT {
    // It asks for an hour's rest, so only a replay brings another try within a test.
    private static final Receiver.Reply REFUSAL =
            new Receiver.Reply(500, Map.of("Retry-After", "3600"), "Out of 茶\0" + "!".repeat(9000));

    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();
    private final Receiver receiver = shop.listen("order.created");
    private final EndpointCalls endpoint = receiver.calls();

    @Test
    void eachTryShowsItsStatusDurationAndTheStartOfTheAnswer() {
        receiver.hang();
        shop.order();
        Webhook webhook = receiver.await(1).get(0);
        String eventId = webhook.event().id();
        assertThat(endpoint.delivery(eventId).tries()).isEmpty();
        long heldMs = Duration.between(webhook.receivedAt(), Instant.now()).toMillis();
        receiver.reply(_ -> REFUSAL);
        assertThat(receiver.awaitTries(eventId, 1).retryAt()).isNotNull();
        assertThat(endpoint.get().failingSince()).isNotNull();

        receiver.reply(_ -> new Receiver.Reply(200, Map.of(), "Thanks"));
        endpoint.replay(eventId);

        Delivery delivery = receiver.awaitTries(eventId, 2);
        assertThat(delivery.tries())
                .extracting(Delivery.Try::httpStatus, Delivery.Try::error, Delivery.Try::body)
                .containsExactly(
                        tuple(500, "The endpoint answered 500", "Out of 茶?" + "!".repeat(501)),
                        tuple(200, null, "Thanks"));
        assertThat(delivery.tries().get(0).durationMs()).isGreaterThanOrEqualTo(heldMs);
        assertThat(delivery)
                .extracting(Delivery::status, Delivery::replays, Delivery::retryAt)
                .containsExactly(DELIVERED, 1, null);
        assertThat(endpoint.get().failingSince()).isNull();
    }

    @Test
    void oneEventIsReplayedAsTheSameBytesEvenPastTheFilter() {
        Order order = shop.cancel(shop.order());
        String created = receiver.awaitDeliveries(DELIVERED, 1).get(0).eventId();
        Event canceled = shop.awaitEvent(order, "order.canceled");

        endpoint.replay(created);
        receiver.await(2);
        endpoint.replay(canceled.id());

        List<Webhook> all = receiver.await(3);
        assertThat(all.get(1).body()).isEqualTo(all.get(0).body());
        assertThat(all.get(2).event()).isEqualTo(canceled);
    }

    @Test
    void periodHoldsItsStartAndNotItsEndAndKeepsToTheFilter() {
        List<Order> orders =
                Stream.generate(() -> shop.cancel(shop.order())).limit(4).toList();
        Receiver newcomer = shop.listen("order.created");

        long replayed = newcomer.calls()
                .replayPeriod(
                        shop.awaitEvent(orders.get(1), "order.created").createdAt(),
                        shop.awaitEvent(orders.get(3), "order.created").createdAt());

        assertThat(replayed).isEqualTo(2);
        assertThat(newcomer.await(2))
                .map(Webhook::orderNo)
                .containsExactlyInAnyOrder(
                        orders.get(1).orderNo(), orders.get(2).orderNo());
    }

    @Test
    void replayingWhatFailedLeavesTheRestAlone() {
        shop.order();
        receiver.awaitDeliveries(DELIVERED, 1);
        receiver.reply(_ -> REFUSAL);
        together(2, _ -> shop.order());
        receiver.awaitDeliveries(PENDING, 2).forEach(failing -> receiver.awaitTries(failing.eventId(), 1));
        receiver.answer(204);

        JsonNode result = deployment
                .admin()
                .create("/admin/webhook-endpoints/" + receiver.endpoint().id() + "/replay", Map.of("failed", true));

        assertThat(result.get("replayed").asInt()).isEqualTo(2);
        assertThat(receiver.awaitDeliveries(DELIVERED, 3))
                .map(Delivery::replays)
                .containsExactly(1, 1, 0);
        assertThat(receiver.received()).hasSize(5);
    }

    @ParameterizedTest
    @CsvSource({"204, 500, PENDING", "500, 204, DELIVERED"})
    void replayThatOvertakesATryInFlightDecidesTheOutcome(int overtaken, int replayed, Delivery.Status outcome) {
        receiver.hang();
        shop.order();
        Webhook first = receiver.await(1).get(0);
        String eventId = first.event().id();
        CompletableFuture<Integer> firstAnswer =
                new CompletableFuture<Integer>().completeOnTimeout(overtaken, 1, TimeUnit.MINUTES);
        receiver.reply(webhook ->
                new Receiver.Reply(webhook.equals(first) ? firstAnswer.join() : replayed, REFUSAL.headers(), ""));

        endpoint.replay(eventId);
        receiver.awaitTries(eventId, 1);
        firstAnswer.complete(overtaken);

        Delivery delivery = receiver.awaitTries(eventId, 2);
        assertThat(delivery.tries()).map(Delivery.Try::httpStatus).containsExactly(replayed, overtaken);
        assertThat(delivery.status()).isEqualTo(outcome);
    }
}
