package io.paystream.system.events;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.client.Event;
import io.paystream.client.Order;
import io.paystream.client.Page;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Transaction;
import io.paystream.system.harness.Webhook;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class EventFeedIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();

    @Test
    void everyPageHasACursorToResumeFrom() {
        Page<Event> empty = shop.client().events().page();
        assertThat(empty.data()).isEmpty();

        Order order = shop.cancel(shop.order());
        shop.awaitEvent(order, "order.canceled");

        Page<Event> first =
                shop.client().events().pageSize(1).after(empty.nextCursor()).page();
        Page<Event> second = shop.client().events().after(first.nextCursor()).page();
        Page<Event> end = shop.client().events().after(second.nextCursor()).page();
        assertThat(first.data()).map(Event::eventType).containsExactly("order.created");
        assertThat(second.data()).map(Event::eventType).containsExactly("order.canceled");
        assertThat(end).isEqualTo(new Page<Event>(List.of(), second.nextCursor()));
    }

    @Test
    void eventThatCommitsLateIsNotSkipped() throws SQLException {
        Order slow = shop.order();
        shop.awaitEvent(slow, "order.created");
        var reader = new Reader();

        CompletableFuture<Order> cancel;
        try (Transaction rival = deployment.begin()) {
            // The cancel writes its event, and then waits here to store its key.
            rival.sql("insert into idempotency_keys values (?, 'slow', '', 200, '', false, now())")
                    .param(shop.appId())
                    .update();
            cancel = inBackground(() -> shop.client().cancelOrder(slow.orderNo(), "slow"));
            rival.awaitWaiter();
            shop.order();
            reader.readOn();
        }
        cancel.join();

        assertThat(atLeast(3, reader::readOn))
                .map(Event::eventType)
                .containsExactly("order.created", "order.canceled", "order.created");
    }

    @Test
    void readerBesideConcurrentWritersGetsEachEventOnce() {
        CompletableFuture<List<List<Order>>> writers = inBackground(() -> together(
                8,
                _ -> Stream.generate(() -> shop.cancel(shop.order())).limit(5).toList()));

        List<Event> events = atLeast(80, new Reader()::readOn);

        assertThat(events)
                .extracting(event -> event.data().get("order_no").asString(), Event::sequence)
                .containsExactlyInAnyOrderElementsOf(writers.join().stream()
                        .flatMap(List::stream)
                        .flatMap(order -> Stream.of(tuple(order.orderNo(), 1L), tuple(order.orderNo(), 2L)))
                        .toList());
    }

    @Test
    void merchantsEventsReachAllItsAppsOfThatModeAndNoOthers() {
        Shop sibling = deployment.newShop(shop.merchantId(), "test");
        Shop live = deployment.newShop(shop.merchantId(), "live");
        Shop stranger = deployment.newShop();
        Receiver receiver = sibling.listen();
        shop.order();

        topUp("wire-1");
        shop.order();

        List<Event> own = atLeast(3, new Reader()::readOn);
        assertThat(own).map(Event::eventType).containsExactly("order.created", "balance.adjusted", "order.created");
        Event adjusted = own.get(1);
        assertThat(adjusted.appId()).isNull();
        assertThat(sibling.client().events()).containsExactly(adjusted);
        assertThat(sibling.client().event(adjusted.id())).isEqualTo(adjusted);
        assertThat(receiver.await(1)).map(Webhook::event).containsExactly(adjusted);
        for (Shop other : List.of(live, stranger)) {
            assertThat(other.client().events()).isEmpty();
            assertRefused(() -> other.client().event(adjusted.id()), 404, "not_found");
        }
    }

    @Test
    void typeFilterPagesThroughJustThatType() {
        List<Order> canceled =
                Stream.generate(() -> shop.cancel(shop.order())).limit(3).toList();
        shop.awaitEvent(canceled.get(2), "order.canceled");

        assertThat(shop.client().events("order.canceled").pageSize(2))
                .extracting(
                        Event::eventType, event -> event.data().get("order_no").asString())
                .containsExactlyElementsOf(canceled.stream()
                        .map(order -> tuple("order.canceled", order.orderNo()))
                        .toList());
        assertRefused(shop.api().get("/events?event_type=paystream.paid-events"), 400, "invalid_field", "event_type");
    }

    @Test
    void merchantsEventThatCommitsLateIsNotSkippedEither() throws SQLException {
        var reader = new Reader();
        CompletableFuture<JsonNode> topUp;
        try (Transaction rival = deployment.begin()) {
            // The top-up writes its event, and then waits here to join the audit log.
            rival.sql("lock table audit_log in share mode").update();
            topUp = inBackground(() -> topUp("slow"));
            rival.awaitWaiter();

            shop.order();
            assertThat(reader.readOn()).isEmpty();
        }
        topUp.join();

        assertThat(atLeast(2, reader::readOn))
                .map(Event::eventType)
                .containsExactly("balance.adjusted", "order.created");
    }

    private JsonNode topUp(String reference) {
        return deployment
                .admin()
                .create(
                        "/admin/ledger/top-ups",
                        Map.of(
                                "merchant_id",
                                shop.merchantId(),
                                "mode",
                                "test",
                                "reference",
                                reference,
                                "amount_minor",
                                500,
                                "currency",
                                "USD"));
    }

    private final class Reader {
        private final List<Event> events = new ArrayList<>();
        private String cursor = "";

        List<Event> readOn() {
            Page<Event> page = shop.client().events().pageSize(7).after(cursor).page();
            events.addAll(page.data());
            cursor = page.nextCursor();
            return events;
        }
    }
}
