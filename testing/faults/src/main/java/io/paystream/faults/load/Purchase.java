package io.paystream.faults.load;

import static java.util.Objects.requireNonNull;

import io.paystream.client.Response;
import io.paystream.simulators.stripe.CheckoutSession;
import io.paystream.simulators.stripe.Operation;
import io.paystream.simulators.stripe.Refund;
import io.paystream.simulators.stripe.Refunds;
import io.paystream.simulators.stripe.StripeEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import tools.jackson.databind.JsonNode;

/** One order from its creation to its end, as a shop and its customer go through it. Its steps run one at a time. */
final class Purchase {
    enum Plot {
        PAY("paid"),
        PAY_THEN_REFUND("paid"),
        /** The callback is lost, and the shop tries to cancel what has been paid. */
        PAY_THEN_CANCEL("paid"),
        CANCEL("canceled"),
        ABANDON("expired");

        private final String ending;

        Plot(String ending) {
            this.ending = ending;
        }
    }

    /** What every purchase needs. */
    record Scene(Channel channel, Courier courier, Journal journal, Tasks tasks) {}

    private static final int ABANDONED_LIFETIME_SECONDS = 10;
    private static final int USUAL_LIFETIME_SECONDS = 3600;

    private final Scene scene;
    private final Merchant merchant;
    private final Plot plot;
    private final Sequel sequel;
    private final SplittableRandom dice;
    private final long dollars;
    private String orderNo = "";

    Purchase(Scene scene, Merchant merchant, Plot plot, Sequel sequel, SplittableRandom dice) {
        this.scene = scene;
        this.merchant = merchant;
        this.plot = plot;
        this.sequel = sequel;
        this.dice = dice;
        dollars = dice.nextLong(3, 200);
    }

    /** The fields that every order has, to be added to. */
    static Map<String, Object> order(String bizRef, long amount) {
        return new HashMap<>(Map.of("biz_ref", bizRef, "amount_minor", amount, "currency", "USD", "subject", "Tea"));
    }

    void begin(String bizRef) throws InterruptedException {
        scene.channel().endanger(Operation.CREATE, dice, scene.tasks());
        Map<String, Object> request = order(bizRef, dollars * 100);
        request.put("method", "stripe");
        request.put("expires_in_seconds", plot == Plot.ABANDON ? ABANDONED_LIFETIME_SECONDS : USUAL_LIFETIME_SECONDS);
        request.putAll(sequel.orderFields());
        JsonNode order = merchant.app().post("/orders", request);
        orderNo = order.required("order_no").asString();
        scene.journal().place(orderNo, new Records.Placed(merchant.id(), dollars * 100, plot.ending));
        if (plot == Plot.CANCEL) {
            scene.channel().endanger(Operation.EXPIRE, dice, scene.tasks());
            cancel();
        } else if (plot != Plot.ABANDON) {
            payOnceOpen(order);
        }
    }

    private void payOnceOpen(JsonNode order) {
        if (!order.path("session").isObject()) {
            // The channel did not answer, and a worker will ask it again.
            later(() -> payOnceOpen(read()));
            return;
        }
        List<StripeEvent> events =
                scene.channel().pay(order.requiredAt("/attempts/0/provider_ref").asString(), dice);
        CheckoutSession.Payment payment =
                requireNonNull(events.getFirst().session().payment());
        var receipt = new Records.Receipt(payment.intentId(), payment.amount());
        scene.journal().receipts.put(orderNo, receipt);
        scene.tasks().now(() -> sequel.follow(orderNo, receipt));
        if (plot == Plot.PAY_THEN_CANCEL) {
            scene.channel().endanger(Operation.RETRIEVE, dice, scene.tasks());
            scene.tasks().now(this::cancel);
            return;
        }
        scene.courier().dispatch(events, dice);
        if (plot == Plot.PAY_THEN_REFUND) {
            later(() -> refundOncePaid(payment.intentId()));
        }
    }

    private void cancel() throws InterruptedException {
        Response answer = merchant.app().send("POST", "/orders/" + orderNo + "/cancel", null);
        if (Caller.isRefusal(answer, "payment_unresolved")) {
            later(this::cancel);
        } else if (plot == Plot.CANCEL) {
            answer.requireSuccess();
        } else if (!Caller.isRefusal(answer, "order_paid")) {
            throw new IllegalStateException("The order was paid, but " + answer);
        }
    }

    private void refundOncePaid(String intentId) throws InterruptedException {
        if (!read().required("status").asString().equals("paid")) {
            later(() -> refundOncePaid(intentId));
            return;
        }
        // No more than a third, or the channel itself would refuse a second one.
        long amount = dice.nextLong(1, dollars / 3 + 1) * 100;
        boolean takesTime = dice.nextInt(10) == 0;
        if (takesTime) {
            scene.channel().stripe().refunds().startAs(intentId, Refund.Status.PENDING);
        }
        scene.channel().endanger(Operation.LIST_REFUNDS, dice, scene.tasks());
        scene.channel().endanger(Operation.CREATE_REFUND, dice, scene.tasks());
        JsonNode refund = merchant.app()
                .post("/orders/" + orderNo + "/refunds", Map.of("refund_ref", "return", "amount_minor", amount));
        var expected = new Records.Sent(refund.required("refund_no").asString(), intentId, amount);
        scene.journal().promised.add(new Records.Promised(merchant.id(), true, expected));
        if (takesTime) {
            later(() -> finishRefundOnceMade(intentId));
        }
    }

    private void finishRefundOnceMade(String intentId) {
        Refunds refunds = scene.channel().stripe().refunds();
        List<Refund> made = refunds.ofIntent(intentId);
        if (made.isEmpty()) {
            later(() -> finishRefundOnceMade(intentId));
        }
        made.stream()
                .filter(refund -> refund.status() == Refund.Status.PENDING)
                .forEach(refund -> scene.courier().dispatch(List.of(refunds.succeed(refund.id())), dice));
    }

    private JsonNode read() throws InterruptedException {
        return merchant.app().get("/orders/" + orderNo);
    }

    private void later(Tasks.Step step) {
        scene.tasks().after(Tasks.LOOK_AGAIN, step);
    }
}
