package io.paystream.core.order;

import io.paystream.core.common.Backoff;
import io.paystream.core.common.Stamp;
import io.paystream.core.job.Job;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.OutboxRecord;
import io.paystream.money.Money;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.QueryOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An order with its attempts, and every rule for changing them. An instance lives for one transaction. */
public final class Order {
    public static final int MAX_ATTEMPTS = 100;

    /** What changes. The sequence is that of the latest event. */
    record State(
            OrderStatus status,
            Instant expiresAt,
            int sequence,
            @Nullable Payment payment) {}

    private final OrderTerms terms;
    private final State stored;
    private final List<Attempt> attempts = new ArrayList<>();
    private final List<OutboxRecord> newEvents = new ArrayList<>();

    private OrderStatus status;
    private Instant expiresAt;
    private int sequence;
    private @Nullable Payment payment;

    Order(OrderTerms terms, State state) {
        this.terms = terms;
        this.stored = state;
        this.status = state.status();
        this.expiresAt = state.expiresAt();
        this.sequence = state.sequence();
        this.payment = state.payment();
    }

    public static Order place(OrderTerms terms, Stamp stamp) {
        var order = new Order(
                terms, new State(OrderStatus.PENDING, terms.createdAt().plus(terms.lifetime()), 0, null));
        order.announce(EventType.ORDER_CREATED, OrderEvents.created(order), stamp);
        return order;
    }

    /**
     * Closes the open attempt, if any, and begins another.
     *
     * @param callerWaits the request itself will ask the channel; otherwise a worker does so at once
     */
    public Attempt beginAttempt(AttemptPlan plan, boolean callerWaits, Instant now) {
        if (status != OrderStatus.PENDING || attempts.size() >= MAX_ATTEMPTS) {
            throw new IllegalStateException("Order " + orderNo() + " takes no further attempt");
        }
        openAttempt().ifPresent(Attempt::close);
        return addAttempt(plan, callerWaits, callerWaits ? now.plus(Backoff.FIRST_QUERY) : now, now);
    }

    /** An attempt that no channel knows, for a receipt that an operator assigns to this order. Pay it next. */
    public Attempt attemptForReceipt(AttemptPlan plan, Instant now) {
        abandonOpenAttempt(now);
        return addAttempt(plan, false, null, now);
    }

    private Attempt addAttempt(AttemptPlan plan, boolean callerWaits, @Nullable Instant firstAsk, Instant now) {
        var state = new Attempt.State(AttemptStatus.PENDING, callerWaits, null, null, firstAsk);
        var attempt = new Attempt(orderNo(), attempts.size() + 1, plan, now, expiresAt, state, false);
        attempts.add(attempt);
        return attempt;
    }

    /**
     * Records what the channel said when asked to open an attempt. A request and a worker may both have asked.
     *
     * @param toldDirectly the session goes to the business system in an answer, so {@code order.ready} is not needed
     */
    public void recordOpening(Attempt attempt, CreateOutcome outcome, boolean toldDirectly, Stamp stamp) {
        if (attempt.session() != null) {
            return;
        }
        switch (outcome) {
            case CreateOutcome.Opened opened -> {
                attempt.opened(StoredSession.of(opened.session()), stamp.at());
                if (attempt.isPending() && !toldDirectly) {
                    announce(EventType.ORDER_READY, OrderEvents.ready(this, attempt), stamp);
                }
            }
            case CreateOutcome.Refused refused -> {
                fail(attempt, new Attempt.Failure(refused.code(), refused.message()), stamp);
                attempt.stopWatching();
            }
            case CreateOutcome.Unknown _ -> attempt.askLater(stamp.at());
        }
    }

    /** Records whether an attempt can still take money. Its receipts must have been settled first. */
    public void recordStanding(Attempt attempt, QueryOutcome outcome, Instant now) {
        switch (outcome) {
            case QueryOutcome.Answered answered
            when answered.standing() == QueryOutcome.Standing.ENDED -> {
                if (attempt.isPending()) {
                    attempt.close();
                }
                attempt.stopWatching();
            }
            case QueryOutcome.Answered _, QueryOutcome.Unknown _ -> attempt.askLater(now);
        }
    }

    /** Ends an attempt that did not open, with no event, since another account is tried at once. */
    public void giveWay(Attempt attempt, CreateOutcome outcome, Instant now) {
        if (outcome instanceof CreateOutcome.Refused refused) {
            attempt.fail(new Attempt.Failure(refused.code(), refused.message()));
            attempt.stopWatching();
        } else {
            attempt.close();
            attempt.askLater(now);
        }
    }

    public void pay(Attempt attempt, Payment paid, Stamp stamp) {
        become(OrderStatus.PAID);
        attempt.succeed();
        abandonOpenAttempt(stamp.at());
        payment = paid;
        announce(EventType.PAYMENT_SUCCEEDED, OrderEvents.succeeded(this, attempt, paid), stamp);
    }

    /** Fails an open attempt, which leaves the order payable. Gives false if the attempt had already ended. */
    public boolean fail(Attempt attempt, Attempt.Failure failure, Stamp stamp) {
        if (!attempt.isPending()) {
            return false;
        }
        attempt.fail(failure);
        announce(EventType.PAYMENT_FAILED, OrderEvents.failed(this, attempt, failure), stamp);
        return true;
    }

    /** What refunds have not yet taken. */
    public Money refundable() {
        return new Money(
                terms.amount().minorUnits() - requirePayment().reservedMinor(),
                terms.amount().currency());
    }

    /** Gives the part of the fee that goes back with this refund. */
    public long reserveRefund(long amountMinor) {
        long feeShare = requirePayment().feeShare(amountMinor, refundable().minorUnits());
        payment = requirePayment().plus(amountMinor, feeShare, 0);
        return feeShare;
    }

    public void completeRefund(long amountMinor) {
        payment = requirePayment().plus(0, 0, amountMinor);
    }

    public void releaseRefund(long amountMinor, long feeShare, boolean wasCompleted) {
        payment = requirePayment().plus(-amountMinor, -feeShare, wasCompleted ? -amountMinor : 0);
    }

    public void cancel(Stamp stamp) {
        end(OrderStatus.CANCELED, EventType.ORDER_CANCELED, stamp);
    }

    public void expire(Stamp stamp) {
        end(OrderStatus.EXPIRED, EventType.ORDER_EXPIRED, stamp);
    }

    /** Makes the order payable for this long from now, reopening it if it has expired. */
    public void renew(Duration lifetime, Instant now) {
        if (status != OrderStatus.PENDING) {
            become(OrderStatus.PENDING);
        }
        expiresAt = now.plus(lifetime);
    }

    /** Adds an event to this order's sequence. The data follows the fields that name the order. */
    public void announce(EventType type, Map<String, ?> data, Stamp stamp) {
        sequence++;
        newEvents.add(
                OutboxRecord.event(type, terms.owner(), orderNo(), sequence, OrderEvents.about(terms, data), stamp));
    }

    public String orderNo() {
        return terms.orderNo();
    }

    public String nextAttemptNo() {
        return OrderNumbers.attempt(orderNo(), attempts.size() + 1);
    }

    /** What a receipt on this attempt must come to. */
    public Money payable(Attempt attempt) {
        AttemptPlan.Quote quote = attempt.plan().quote();
        return quote == null ? terms.amount() : quote.payable();
    }

    public OrderTerms terms() {
        return terms;
    }

    public OrderStatus status() {
        return status;
    }

    public Instant expiresAt() {
        return expiresAt;
    }

    public @Nullable Payment payment() {
        return payment;
    }

    public Payment requirePayment() {
        return Objects.requireNonNull(payment, "The order is not paid");
    }

    /** Oldest first. */
    public List<Attempt> attempts() {
        return Collections.unmodifiableList(attempts);
    }

    public Optional<Attempt> attempt(@Nullable String attemptNo) {
        return attempts.stream()
                .filter(attempt -> attempt.attemptNo().equals(attemptNo))
                .findFirst();
    }

    public Optional<Attempt> latestAttempt() {
        return attempts.isEmpty() ? Optional.empty() : Optional.of(attempts.getLast());
    }

    public Optional<Attempt> payingAttempt() {
        return attempts.stream()
                .filter(attempt -> attempt.status() == AttemptStatus.SUCCEEDED)
                .findFirst();
    }

    /** Only the latest attempt can be pending. */
    public Optional<Attempt> openAttempt() {
        return latestAttempt().filter(Attempt::isPending);
    }

    public boolean isOverdue(Instant now) {
        return status == OrderStatus.PENDING && !expiresAt.isAfter(now);
    }

    /** When a worker must next look at this order, if ever. */
    Optional<Job> followUp(Instant now) {
        Instant due = null;
        String lane = Job.LOCAL_LANE;
        for (Attempt attempt : attempts) {
            Instant next = attempt.nextQueryAt();
            if (next != null && (due == null || next.isBefore(due))) {
                due = next;
                // A month's charges come all at once, and must not queue ahead of the account's payers.
                lane = attempt.plan().accountId() + (attempt.plan().isCharge() ? Job.CHARGES_LANE_SUFFIX : "");
            }
        }
        if (status == OrderStatus.PENDING) {
            boolean waitsForChannel = due != null && isOverdue(now);
            Instant closing = waitsForChannel ? Backoff.next(expiresAt, now, Backoff.URGENT) : expiresAt;
            due = due == null || closing.isBefore(due) ? closing : due;
        }
        return due == null ? Optional.empty() : Optional.of(new Job(Job.Kind.FOLLOW_UP, orderNo(), lane, due));
    }

    void restore(Attempt attempt) {
        attempts.add(attempt);
    }

    State state() {
        return new State(status, expiresAt, sequence, payment);
    }

    State storedState() {
        return stored;
    }

    List<OutboxRecord> newEvents() {
        return newEvents;
    }

    private void abandonOpenAttempt(Instant now) {
        openAttempt().ifPresent(open -> {
            open.close();
            open.askNow(now);
        });
    }

    private void end(OrderStatus end, EventType type, Stamp stamp) {
        become(end);
        openAttempt().ifPresent(Attempt::close);
        announce(type, OrderEvents.amount(terms.amount()), stamp);
    }

    private void become(OrderStatus next) {
        if (!status.canBecome(next)) {
            throw new IllegalStateException("Order " + orderNo() + " cannot go from " + status + " to " + next);
        }
        status = next;
    }
}
