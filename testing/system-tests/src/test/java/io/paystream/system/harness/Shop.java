package io.paystream.system.harness;

import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Event;
import io.paystream.client.NewAttempt;
import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.PaystreamClient;
import io.paystream.client.TimelineEntry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** One app, played as its business system. */
public final class Shop {
    public static final List<String> LOOPBACK = List.of("127.0.0.0/8", "::1");

    private final Deployment deployment;
    private final JsonNode app;
    private final Api api;

    Shop(Deployment deployment, JsonNode app) {
        this.deployment = deployment;
        this.app = app;
        this.api = deployment.api(key());
    }

    public static String newRef() {
        return UUID.randomUUID().toString();
    }

    /** USD 10.00 under a new reference. */
    public static NewOrder tea(String method) {
        return NewOrder.forAmount(newRef(), 1000, "USD", "Tea").method(method);
    }

    /** The same through {@code fake}, as a body that a test can change. */
    public static Map<String, Object> teaFields() {
        return new HashMap<>(Map.of(
                "biz_ref", newRef(), "amount_minor", 1000, "currency", "USD", "subject", "Tea", "method", "fake"));
    }

    public String appId() {
        return app.get("id").asString();
    }

    public String merchantId() {
        return app.get("merchant_id").asString();
    }

    public String key() {
        return app.get("api_key").asString();
    }

    public PaystreamClient client() {
        return api.client();
    }

    public Api api() {
        return api;
    }

    /** Creates {@link #tea} through {@code fake}. */
    public Order order() {
        return order(tea("fake"));
    }

    public Order order(NewOrder order) {
        return client().createOrder(order);
    }

    /** An order that the platform's fake account has paid. */
    public Order paidOrder() {
        Order order = order();
        deployment.fake().pay(order);
        return awaitStatus(order, OrderStatus.PAID);
    }

    public Order read(Order order) {
        return client().order(order.orderNo());
    }

    public Order retry(Order order) {
        return client().retryOrder(order.orderNo(), NewAttempt.sameMethod());
    }

    public Order cancel(Order order) {
        return client().cancelOrder(order.orderNo());
    }

    public Order awaitStatus(Order order, OrderStatus status) {
        return eventually(
                () -> read(order), latest -> assertThat(latest.status()).isEqualTo(status));
    }

    /** The details of the timeline's entries of one kind. */
    public List<JsonNode> timeline(Order order, String kind) {
        return client().timeline(order.orderNo()).stream()
                .filter(entry -> entry.kind().equals(kind))
                .map(TimelineEntry::detail)
                .toList();
    }

    /** The order's events in sequence, as committed by now. */
    public List<String> eventTypes(Order order) {
        return timeline(order, "event").stream()
                .sorted(Comparator.comparingInt(event -> event.get("sequence").asInt()))
                .map(event -> event.get("event_type").asString())
                .toList();
    }

    /** Waits until at least so many of the order's reports are settled, and gives all results. */
    public List<String> awaitSettled(Order order, int reports) {
        return atLeast(reports, () -> timeline(order, "settle_result")).stream()
                .map(settled -> settled.get("result").asString())
                .toList();
    }

    /** Waits for the order's first event of a type in {@code /events}. */
    public Event awaitEvent(Order order, String type) {
        return atLeast(
                        1,
                        () -> client().events().stream()
                                .filter(event -> event.eventType().equals(type))
                                .filter(event ->
                                        event.data().path("order_no").asString().equals(order.orderNo()))
                                .toList())
                .get(0);
    }

    /** Starts a receiver and registers it for these types of event, or for all if none is named. */
    public Receiver listen(String... eventTypes) {
        return listenAt("127.0.0.1", eventTypes);
    }

    /** The same under another name for loopback. */
    public Receiver listenAt(String host, String... eventTypes) {
        return deployment.closedAfterTest(new Receiver(client(), deployment.contract(), host, eventTypes));
    }

    /** Gives the merchant a fake account of its own, which its orders then use. */
    public FakeChannel addFakeAccount() {
        return FakeChannel.add(deployment, merchantId());
    }

    /** Gives the merchant a test account at the deployment's Stripe simulator. */
    public StripeChannel addStripeAccount() {
        return new StripeChannel(deployment, merchantId());
    }
}
