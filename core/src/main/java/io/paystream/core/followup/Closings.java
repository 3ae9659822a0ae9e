package io.paystream.core.followup;

import io.paystream.core.common.Stamp;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.Order;
import io.paystream.core.order.OrderStatus;
import io.paystream.core.order.Orders;
import io.paystream.core.order.PaymentTokens;
import io.paystream.core.order.Wish;
import io.paystream.core.routing.Routing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cancel and retry, which both close attempts and so both {@link #ask} first. */
public final class Closings {
    /** How it ended. Whatever the channel reported is booked in every case. */
    public enum Verdict {
        DONE,
        ORDER_PAID,
        ORDER_CANCELED,
        /** A payment may be under way. */
        PAYMENT_UNRESOLVED,
        TOO_MANY_ATTEMPTS,
        /** A payment token does not reopen an order. */
        ORDER_EXPIRED,
        TOKEN_USED
    }

    public record Result(Verdict verdict, Order order) {}

    /** Another request changed the attempts after the channel was asked. Roll back and ask again. */
    public static final class OutdatedException extends RuntimeException {
        OutdatedException() {
            super("The order changed while its channel was being asked", null, false, false);
        }
    }

    private final Orders orders;
    private final ChannelQuestions questions;
    private final Inquiries inquiries;
    private final Openings openings;

    public Closings(Orders orders, ChannelQuestions questions, Inquiries inquiries, Openings openings) {
        this.openings = openings;
        this.orders = orders;
        this.questions = questions;
        this.inquiries = inquiries;
    }

    /** Closes, where the channel can, every attempt that could still pay the order. */
    public Inquiry ask(Order order, Stamp stamp) {
        List<Finding> findings = order.attempts().stream()
                .filter(attempt -> order.status() == OrderStatus.PENDING && attempt.isWatched())
                .<Finding>map(attempt -> questions.query(order, attempt, true))
                .toList();
        return new Inquiry(order.orderNo(), findings, stamp);
    }

    public Result cancel(Inquiry inquiry) {
        return decide(inquiry, order -> {
            if (order.status() == OrderStatus.CANCELED) {
                return Verdict.DONE;
            }
            if (order.status() == OrderStatus.PENDING
                    && !cleared(
                            inquiry,
                            order.attempts().stream().filter(Attempt::isWatched).toList())) {
                return Verdict.PAYMENT_UNRESOLVED;
            }
            order.cancel(inquiry.stamp());
            return Verdict.DONE;
        });
    }

    /**
     * Begins another attempt. Only the open one must be resolved: the order stays payable, so older ones can wait.
     *
     * @param lifetime from now; if null the deadline stands, or is set anew from the order's own lifetime if it is past
     */
    public Result retry(Inquiry inquiry, Wish wish, List<Routing.Candidate> candidates, @Nullable Duration lifetime) {
        Instant now = inquiry.stamp().at();
        return decide(inquiry, order -> {
            Optional<Verdict> obstacle = obstacleToRetry(order);
            if (obstacle.isPresent()) {
                return obstacle.get();
            }
            if (!cleared(inquiry, order.openAttempt().stream().toList())) {
                return Verdict.PAYMENT_UNRESOLVED;
            }

            if (lifetime != null || order.status() == OrderStatus.EXPIRED || order.isOverdue(now)) {
                order.renew(Objects.requireNonNullElse(lifetime, order.terms().lifetime()), now);
            }
            openings.begin(order, wish, candidates, true, inquiry.stamp());
            return Verdict.DONE;
        });
    }

    /** Begins the attempt that a payment token stands for. */
    public Result redeem(Inquiry inquiry, String token, Wish wish, List<Routing.Candidate> candidates) {
        return decide(
                inquiry,
                order -> obstacleToRedeem(order, token, inquiry.stamp().at()).orElseGet(() -> {
                    if (!cleared(inquiry, order.openAttempt().stream().toList())) {
                        return Verdict.PAYMENT_UNRESOLVED;
                    }
                    openings.begin(order, wish, candidates, true, inquiry.stamp());
                    return Verdict.DONE;
                }));
    }

    public static Optional<Verdict> obstacleToRedeem(Order order, String token, Instant now) {
        return obstacleToRetry(order)
                .or(() -> Optional.of(Verdict.ORDER_EXPIRED)
                        .filter(_ -> order.status() == OrderStatus.EXPIRED || order.isOverdue(now)))
                .or(() -> Optional.of(Verdict.TOKEN_USED).filter(_ -> !PaymentTokens.isCurrent(order, token)));
    }

    /** What rules out a retry whatever the channel may say. */
    public static Optional<Verdict> obstacleToRetry(Order order) {
        return switch (order.status()) {
            case PAID -> Optional.of(Verdict.ORDER_PAID);
            case CANCELED -> Optional.of(Verdict.ORDER_CANCELED);
            case PENDING, EXPIRED ->
                order.attempts().size() < Order.MAX_ATTEMPTS
                        ? Optional.empty()
                        : Optional.of(Verdict.TOO_MANY_ATTEMPTS);
        };
    }

    private Result decide(Inquiry inquiry, Function<Order, Verdict> ifUnpaid) {
        Instant now = inquiry.stamp().at();
        Order order = Objects.requireNonNull(
                inquiries.lockAndApply(List.of(inquiry), now).get(inquiry.orderNo()));
        Verdict verdict = order.status() == OrderStatus.PAID ? Verdict.ORDER_PAID : ifUnpaid.apply(order);
        orders.save(List.of(order), now);
        return new Result(verdict, order);
    }

    private static boolean cleared(Inquiry inquiry, List<Attempt> attempts) {
        if (attempts.stream().map(inquiry::answerOn).anyMatch(Optional::isEmpty)) {
            throw new OutdatedException();
        }
        return attempts.stream().allMatch(inquiry::clears);
    }
}
