package io.paystream.bench;

import io.paystream.bench.http.ConnectionPool;
import io.paystream.bench.http.EventLoop;
import io.paystream.bench.http.Message;
import io.paystream.bench.http.Request;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Plays both the business system and the channel: it orders, reports the payment, and receives the webhook. */
final class Shop {
    static final String PAYMENT_PREFIX = "pay-";

    /** The gateway reads every order to verify its books. */
    private static final int VERIFY_PATIENCE_FACTOR = 10;

    final EventLoop loop;
    final ConnectionPool connections;
    final Api api;
    final Admin admin;
    final Endpoint endpoint;
    final Tally tally = new Tally();
    final OrderSample sample = new OrderSample();

    /** How long to wait for an answer or a webhook before calling it missing. */
    final Duration patience;

    private final Target target;
    private final List<Api> sellers = new ArrayList<>();
    private final List<Endpoint> endpoints = new ArrayList<>();
    private IntConsumer onFinished = _ -> {};

    /** Registers a merchant, an app and a webhook endpoint of its own. */
    Shop(EventLoop loop, Target target, int connectionCount, Duration patience) {
        URI url = target.baseUrl();
        InetSocketAddress server = new InetSocketAddress(url.getHost(), url.getPort() < 0 ? 80 : url.getPort());
        if (server.isUnresolved()) {
            throw new BenchmarkException("Cannot find the host " + url.getHost());
        }
        this.loop = loop;
        this.target = target;
        this.patience = patience;
        connections = new ConnectionPool(loop, server, connectionCount, patience);
        admin = new Admin(
                target,
                connections,
                new ConnectionPool(loop, server, 1, patience.multipliedBy(VERIFY_PATIENCE_FACTOR)));
        addMerchant();
        api = sellers.getFirst();
        endpoint = endpoints.getFirst();
    }

    /** Its merchants take turns at the payments. */
    void addMerchant() {
        Api seller = admin.newMerchant().api();
        sellers.add(seller);
        endpoints.add(new Endpoint(loop, admin, seller, "payment.succeeded", this::receive, tally::badSignature));
    }

    void removeEndpoints() {
        endpoints.forEach(Endpoint::remove);
    }

    /** Opens a shop of another merchant's on the same gateway. */
    Shop another(int connectionCount) {
        return new Shop(loop, target, connectionCount, patience);
    }

    /** Sets who is told of each payment's first genuine webhook. */
    void onFinished(IntConsumer listener) {
        onFinished = listener;
    }

    /** Orders, and pays as soon as the order is made. */
    void startPayment() {
        int payment = tally.start();
        order(payment, providerRef -> pay(payment, providerRef));
    }

    /** Pays so many orders, within patience, and returns their numbers. Their webhooks may be yet to come. */
    List<String> payOrders(int count) {
        List<String> orderNos = new ArrayList<>();
        int end = tally.started() + count;
        boolean inTime = loop.runUntil(
                () -> {
                    while (connections.hasFreeConnection() && tally.started() < end) {
                        int payment = tally.start();
                        order(
                                payment,
                                json -> orderNos.add(JsonText.required(json, "order_no")),
                                ref -> pay(payment, ref));
                    }
                    return connections.isQuiet();
                },
                patience);
        if (!inTime || tally.hasRefusals()) {
            throw new BenchmarkException("Could not pay " + Report.whole(count) + " orders: "
                    + (inTime ? tally.takeCounts().firstRefusal() : "it took over " + Report.seconds(patience)));
        }
        return orderNos;
    }

    /** Creates a payment's order and passes on its provider ref, unless it is refused. */
    void order(int payment, Consumer<String> onProviderRef) {
        order(payment, _ -> {}, onProviderRef);
    }

    private void order(int payment, Consumer<String> onOrderJson, Consumer<String> onProviderRef) {
        String bizRef = PAYMENT_PREFIX + payment;
        Request request = sellers.get(payment % sellers.size()).createOrder(bizRef);
        connections.send(request, answer -> {
            String json = answer.text();
            String providerRef =
                    answer.isSuccess() ? JsonText.string(json, "provider_ref", json.indexOf("\"attempts\"")) : null;
            if (providerRef == null) {
                tally.refusal((answer.isSuccess() ? "no provider_ref when " : "") + Admin.describe(request, answer));
                tally.close(payment);
            } else {
                sample.offer(json, bizRef);
                onOrderJson.accept(json);
                onProviderRef.accept(providerRef);
            }
        });
    }

    void pay(int payment, String providerRef) {
        sendCallback(payment, api.paidCallback(providerRef));
    }

    void sendCallback(int payment, Request request) {
        tally.callbackSent(payment);
        connections.send(request, answer -> {
            if (accepted(request, answer)) {
                tally.callbackAcknowledged(payment);
            } else {
                tally.close(payment);
            }
        });
    }

    /** Returns whether the answer is a 2xx, and counts it if not. */
    boolean accepted(Request request, Message answer) {
        if (!answer.isSuccess()) {
            tally.refusal(Admin.describe(request, answer));
        }
        return answer.isSuccess();
    }

    /** Waits for every answer and webhook, within patience. */
    void drain() {
        loop.runUntil(() -> tally.unfinished() == 0 && connections.isQuiet(), patience);
    }

    private void receive(String json) {
        String eventId = JsonText.string(json, "id");
        boolean isPayment = eventId != null && "payment.succeeded".equals(JsonText.string(json, "event_type"));
        int payment = isPayment ? paymentNumber(JsonText.string(json, "biz_ref")) : -1;
        if (tally.webhook(payment, String.valueOf(eventId))) {
            onFinished.accept(payment);
        }
    }

    private static int paymentNumber(@Nullable String bizRef) {
        if (bizRef == null || !bizRef.startsWith(PAYMENT_PREFIX)) {
            return -1;
        }
        try {
            return Integer.parseInt(bizRef, PAYMENT_PREFIX.length(), bizRef.length(), 10);
        } catch (NumberFormatException _) {
            return -1;
        }
    }
}
