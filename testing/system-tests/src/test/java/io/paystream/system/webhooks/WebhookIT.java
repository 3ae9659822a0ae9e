package io.paystream.system.webhooks;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.client.Event;
import io.paystream.client.NewWebhookEndpoint;
import io.paystream.client.Order;
import io.paystream.client.Payment;
import io.paystream.client.Response;
import io.paystream.client.WebhookEndpoint;
import io.paystream.client.WebhookVerifier;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Webhook;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WebhookIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();

    @Test
    void webhookIsTheStoredEventSignedBothWays() throws Exception {
        Receiver receiver = shop.listen("payment.succeeded");
        Order order = shop.order(Shop.tea("fake").bizCode("tea").metadata(Map.of("note", "龙井 🍵")));
        deployment.fake().pay(order);

        Webhook webhook = receiver.await(1).get(0);

        String secret = receiver.endpoint().secret();
        new com.standardwebhooks.Webhook(secret)
                .verify(webhook.body(), webhook.headers().map());
        Event event = new WebhookVerifier(secret)
                .verify(webhook.body().getBytes(UTF_8), webhook.headers().map());
        assertThat(event).isEqualTo(shop.awaitEvent(order, "payment.succeeded"));
        assertThat(event)
                .extracting(Event::appId, Event::merchantId, Event::mode, Event::sequence)
                .containsExactly(shop.appId(), shop.merchantId(), "test", 2L);
        assertThat(event.succeededPayment().orElseThrow())
                .extracting(Payment::bizRef, Payment::bizCode, Payment::metadata)
                .containsExactly(order.bizRef(), "tea", order.metadata());
        assertThat(webhook.header("webhook-id")).isEqualTo(event.id());
        assertThat(webhook.header("X-Pay-System")).isEqualTo("paystream");
        assertThat(webhook.header("X-Pay-Event")).isEqualTo("payment.succeeded");
    }

    @Test
    void endpointGetsOnlyItsOwnAppsLaterEventsOfItsTypes() {
        shop.order();
        Receiver all = shop.listen();
        Receiver narrow = shop.listen("order.canceled");
        deployment.newShop(shop.merchantId(), "test").order();

        Order order = shop.cancel(shop.order());

        assertThat(all.await(2))
                .extracting(Webhook::orderNo, webhook -> webhook.event().eventType())
                .containsExactlyInAnyOrder(
                        tuple(order.orderNo(), "order.created"), tuple(order.orderNo(), "order.canceled"));
        assertThat(narrow.await(1)).map(webhook -> webhook.event().eventType()).containsExactly("order.canceled");
        assertThat(deliveriesTo(all)).isEqualTo(2);
        assertThat(deliveriesTo(narrow)).isEqualTo(1);
    }

    @Test
    void redirectIsAFailureAndIsNotFollowed() {
        Receiver receiver = shop.listen();
        receiver.answer(307);

        Order order = shop.order();

        eventually(() -> assertThat(shop.timeline(order, "delivery"))
                .map(delivery -> delivery.get("http_status").toString())
                .containsExactly("307"));
        assertThat(shop.timeline(order, "delivery").get(0).get("status").asString())
                .isEqualTo("pending");
        // A followed redirect would repeat its try's nonce.
        assertThat(receiver.received())
                .map(webhook -> webhook.header("X-Pay-Nonce"))
                .doesNotHaveDuplicates();
    }

    @Test
    void eventThatKeepsFailingDoesNotHoldUpLaterOnes() {
        Receiver receiver = shop.listen();
        receiver.answer(webhook -> webhook.event().eventType().equals("order.created") ? 500 : 200);

        Order order = shop.paidOrder();

        eventually(() -> assertThat(shop.timeline(order, "delivery"))
                .extracting(
                        delivery -> delivery.get("event_type").asString(),
                        delivery -> delivery.get("http_status").toString())
                .containsExactlyInAnyOrder(tuple("order.created", "500"), tuple("payment.succeeded", "200")));
    }

    @Test
    void hangingEndpointDelaysNoOtherAndLosesNothing() {
        int orders = 300;
        Receiver hanging = shop.listen();
        Receiver healthy = shop.listen();
        hanging.hang();

        together(10, _ -> Stream.generate(shop::order).limit(orders / 10).toList());

        // A try that waited behind a hanging one would take that one's 15 seconds.
        assertThat(healthy.await(orders))
                .allSatisfy(webhook -> assertThat(webhook.receivedAt())
                        .isBefore(webhook.event().createdAt().plusSeconds(12)));
        assertThat(hanging.received())
                .as("Requests to one endpoint are limited")
                .hasSizeLessThanOrEqualTo(32);
        hanging.answer(204);
        eventually(() -> assertThat(deployment.count(
                        "select count(*) from deliveries where endpoint_id = ? and status = 'delivered'",
                        hanging.endpoint().id()))
                .isEqualTo(orders));
    }

    @Test
    void endpointsAreListedBoundedAndRemovable() {
        // The shop makes no orders, so nothing is ever sent.
        String url = shop.listen().endpoint().url();

        List<Response> answers = together(40, _ -> shop.api().post("/webhook-endpoints", Map.of("url", url)));

        assertThat(answers)
                .filteredOn(answer -> answer.status() != 201)
                .hasSize(9)
                .allSatisfy(answer -> assertRefused(answer, 409, "too_many_endpoints"));
        List<WebhookEndpoint> listed = shop.client().webhookEndpoints().stream().toList();
        assertThat(listed).hasSize(32);

        shop.client().deleteWebhookEndpoint(listed.get(31).id());
        assertRefused(() -> shop.client().deleteWebhookEndpoint(listed.get(31).id()), 404, "not_found");
        assertThat(shop.client()
                        .createWebhookEndpoint(NewWebhookEndpoint.at(url))
                        .eventTypes())
                .isNull();
    }

    private static long deliveriesTo(Receiver receiver) {
        return deployment.count(
                "select count(*) from deliveries where endpoint_id = ?",
                receiver.endpoint().id());
    }
}
