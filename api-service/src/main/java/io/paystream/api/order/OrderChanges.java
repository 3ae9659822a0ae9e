package io.paystream.api.order;

import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.core.common.Refusal;
import io.paystream.core.followup.Closings;
import io.paystream.core.followup.Inquiry;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.idempotency.Idempotency;
import io.paystream.core.merchant.Merchants;
import io.paystream.core.order.Order;
import io.paystream.core.order.PaymentTokens;
import io.paystream.core.order.Wish;
import io.paystream.core.routing.Routing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Cancel and retry. Each asks the channel first, outside any transaction, and then decides under the order's lock. */
@Component
public final class OrderChanges {
    // Of the requests that race on one order, at least one wins each round.
    private static final int MAX_ROUNDS = 32;

    private final VisibleOrders orders;
    private final Routing routing;
    private final Merchants merchants;
    private final Closings closings;
    private final Sessions sessions;
    private final Idempotency idempotency;
    private final OrderViews views;

    OrderChanges(
            VisibleOrders orders,
            Routing routing,
            Closings closings,
            Sessions sessions,
            Idempotency idempotency,
            OrderViews views,
            Merchants merchants) {
        this.merchants = merchants;
        this.views = views;
        this.orders = orders;
        this.routing = routing;
        this.closings = closings;
        this.sessions = sessions;
        this.idempotency = idempotency;
    }

    Answer cancel(Call call, String orderNo) {
        call.fields();
        return change(call, orderNo, _ -> closings::cancel);
    }

    Answer retry(Call call, String orderNo) {
        OrderRequests.requireApproved(call.merchant());
        Fields fields = call.fields(OrderRequests.RETRY_FIELDS);
        Duration lifetime = OrderRequests.lifetime(fields).orElse(null);
        return change(call, orderNo, order -> {
            // Refused here, the open attempt is still whole at its channel.
            Closings.obstacleToRetry(order).ifPresent(verdict -> {
                throw refusal(verdict);
            });
            if (order.terms().chargedOn() != null && !fields.has("method")) {
                Routing.Candidate only = routing.forCharge(order.terms());
                return inquiry ->
                        closings.retry(inquiry, Wish.charge(only.account().method()), List.of(only), lifetime);
            }
            Wish earlier =
                    order.latestAttempt().map(attempt -> attempt.plan().wish()).orElse(null);
            Wish wish = OrderRequests.wish(fields, earlier).orElseThrow(() -> fields.missing("method"));
            List<Routing.Candidate> candidates = routing.candidates(order.terms(), wish, call.now());
            return inquiry -> closings.retry(inquiry, wish, candidates, lifetime);
        });
    }

    /** Opens the attempt that a payment token stands for, for an app or for the checkout. */
    public Answer redeem(Call call, String orderNo, String token, Wish wish) {
        return change(call, orderNo, order -> {
            OrderRequests.requireApproved(merchants.get(order.terms().merchantId()));
            if (!PaymentTokens.isOf(order, token)) {
                throw Refusal.invalid("payment_token", "was not issued for this order");
            }
            // Refused here, a second click cannot close the attempt that the first has opened.
            Closings.obstacleToRedeem(order, token, call.now()).ifPresent(verdict -> {
                throw refusal(verdict);
            });
            List<Routing.Candidate> candidates = routing.candidates(order.terms(), wish, call.now());
            return inquiry -> closings.redeem(inquiry, token, wish, candidates);
        });
    }

    private Answer change(Call call, String orderNo, Function<Order, Function<Inquiry, Closings.Result>> prepare) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            // Read before the key is looked up, so that a twin never closes the attempt that the first just opened.
            Order order = orders.get(call, orderNo);
            Optional<Answer> first = idempotency.firstAnswer(call.idempotencyKey());
            if (first.isPresent()) {
                return asTwin(call, orderNo, first.get());
            }
            Function<Inquiry, Closings.Result> decision = prepare.apply(order);
            try {
                return decide(call, closings.ask(order, call.stamp()), decision);
            } catch (Closings.OutdatedException _) {
                // Ask about the attempts as they are now.
            }
        }
        throw unresolved();
    }

    private Answer decide(Call call, Inquiry inquiry, Function<Inquiry, Closings.Result> decision) {
        var decided = new AtomicReference<Closings.Result>();
        Answer answer = idempotency.once(call.idempotencyKey(), () -> {
            Closings.Result result = decision.apply(inquiry);
            decided.set(result);
            return answer(result);
        });
        Closings.Result own = decided.get();
        if (answer.provisional() && own != null && answer.equals(answer(own))) {
            return sessions.open(call, own.order(), answer);
        }
        return asTwin(call, inquiry.orderNo(), answer);
    }

    private Answer asTwin(Call call, String orderNo, Answer first) {
        return first.provisional() ? sessions.awaitFirst(call, first, () -> orders.get(call, orderNo)) : first;
    }

    // A refusal is returned, not thrown, since a payment that the asking found must be committed.
    private Answer answer(Closings.Result result) {
        return result.verdict() == Closings.Verdict.DONE
                ? views.answer(200, result.order())
                : Answer.of(refusal(result.verdict()));
    }

    private static Refusal refusal(Closings.Verdict verdict) {
        return switch (verdict) {
            case ORDER_PAID -> Refusal.conflict("order_paid", "This order is paid");
            case ORDER_CANCELED -> Refusal.conflict("order_canceled", "This order is canceled");
            case TOO_MANY_ATTEMPTS ->
                Refusal.conflict("too_many_attempts", "An order can have " + Order.MAX_ATTEMPTS + " attempts");
            case ORDER_EXPIRED -> Refusal.conflict("order_expired", "This order has expired. A retry reopens it");
            case TOKEN_USED ->
                Refusal.conflict(
                        "token_used", "An attempt has been opened since this token was issued. Read the order");
            case PAYMENT_UNRESOLVED -> unresolved();
            case DONE -> throw new IllegalArgumentException("Nothing was refused");
        };
    }

    private static Refusal unresolved() {
        return Refusal.conflict(
                "payment_unresolved",
                "The channel cannot yet say whether this order is paid. Ask again later, under a new key");
    }
}
