package io.paystream.core.followup;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.channel.Providers;
import io.paystream.core.mandate.Mandate;
import io.paystream.core.mandate.Mandates;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.Order;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.recurring.ChargeOutcome;
import io.paystream.provider.recurring.ChargeRequest;
import io.paystream.provider.recurring.RecurringProvider;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * Puts a charge to its channel, and tells the answer as a query's, so that it is settled like any other payment. A
 * charge is sent only before its deadline, and until then counts as under way even if the channel has not heard of it.
 */
public final class Charges {
    /** By when a send that began just before the deadline has arrived, or never will. */
    private static final Duration LAST_ARRIVAL = Duration.ofMinutes(2);

    enum Step {
        /** No answer is on record. A send may have been cut short, and repeating it is safe. */
        SEND,
        ASK_THEN_SEND,
        ASK
    }

    private final Mandates mandates;
    private final Providers providers;
    private final ChannelCalls calls;
    private final Clock clock;

    public Charges(Mandates mandates, Providers providers, ChannelCalls calls, Clock clock) {
        this.mandates = mandates;
        this.providers = providers;
        this.calls = calls;
        this.clock = clock;
    }

    Finding.Standing take(Step step, Order order, Attempt attempt, Account account) {
        var provider = (RecurringProvider) providers.of(account);
        Mandate mandate = mandates.of(order.terms());
        var request = new ChargeRequest(
                account.access(),
                attempt.attemptNo(),
                Objects.requireNonNull(mandate.token()),
                order.terms().amount(),
                order.terms().product().subject(),
                attempt.createdAt());
        boolean sendsAtOnce = step == Step.SEND
                && mandate.status() == Mandate.Status.ACTIVE
                && clock.instant().isBefore(attempt.expiresAt());
        ChargeOutcome outcome = sendsAtOnce
                ? new ChargeOutcome.NotFound()
                : calls.call(
                        account,
                        "query",
                        attempt.attemptNo(),
                        () -> provider.queryCharge(request),
                        ChargeOutcome.Unknown::new);
        if (outcome instanceof ChargeOutcome.NotFound
                && step != Step.ASK
                && clock.instant().isBefore(attempt.expiresAt())) {
            if (mandate.status() == Mandate.Status.ACTIVE) {
                outcome = calls.call(
                        account,
                        "charge",
                        attempt.attemptNo(),
                        () -> provider.charge(request),
                        ChargeOutcome.Unknown::new);
            } else if (isSettledByNow(Objects.requireNonNull(mandate.endedAt()))) {
                outcome = new ChargeOutcome.Declined("mandate_revoked");
            }
        }
        return new Finding.Standing(attempt.attemptNo(), account.id(), null, asQuery(outcome, request, attempt));
    }

    private QueryOutcome asQuery(ChargeOutcome outcome, ChargeRequest request, Attempt attempt) {
        return switch (outcome) {
            case ChargeOutcome.Paid paid ->
                new QueryOutcome.Answered(QueryOutcome.Standing.ENDED, List.of(paid.receipt()));
            case ChargeOutcome.Declined declined ->
                new QueryOutcome.Answered(QueryOutcome.Standing.ENDED, List.of(failure(request, declined.code())));
            case ChargeOutcome.NotFound _
            when isSettledByNow(attempt.expiresAt()) ->
                new QueryOutcome.Answered(QueryOutcome.Standing.ENDED, List.of());
            case ChargeOutcome.NotFound _, ChargeOutcome.Processing _ ->
                new QueryOutcome.Answered(QueryOutcome.Standing.PROCESSING, List.of());
            case ChargeOutcome.Unknown unknown -> new QueryOutcome.Unknown(unknown.cause());
        };
    }

    private static PaidEvent failure(ChargeRequest request, String code) {
        String number = request.attemptNo();
        return new PaidEvent(
                request.account().id(),
                number,
                number,
                number,
                PaidEvent.Status.FAILED,
                request.amount(),
                null,
                code,
                code);
    }

    private boolean isSettledByNow(Instant lastChanceToSend) {
        return clock.instant().isAfter(lastChanceToSend.plus(LAST_ARRIVAL));
    }
}
