package io.paystream.core.treasury;

import io.paystream.core.clearing.Funds;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Names;
import io.paystream.core.idempotency.Idempotency;
import io.paystream.core.idempotency.Made;
import io.paystream.core.ledger.Purse;
import io.paystream.core.merchant.Merchants;
import io.paystream.core.payout.Payout;
import io.paystream.core.payout.PayoutDestinations;
import io.paystream.core.payout.Payouts;
import io.paystream.core.reconciliation.Differences;
import io.paystream.core.refund.Refunds;
import io.paystream.core.settlement.SettlementRuns;
import io.paystream.money.Currency;
import java.util.Optional;

/** Carries out an {@link Action}. Only {@link Approvals} does so, which is what makes the second operator certain. */
public final class Actions {
    private final Merchants merchants;
    private final Funds funds;
    private final Payouts payouts;
    private final PayoutDestinations destinations;
    private final Refunds refunds;
    private final SettlementRuns settlements;
    private final ManualPostings postings;
    private final Differences differences;

    public Actions(
            Merchants merchants,
            Funds funds,
            Payouts payouts,
            PayoutDestinations destinations,
            Refunds refunds,
            SettlementRuns settlements,
            ManualPostings postings,
            Differences differences) {
        this.differences = differences;
        this.merchants = merchants;
        this.funds = funds;
        this.payouts = payouts;
        this.destinations = destinations;
        this.refunds = refunds;
        this.settlements = settlements;
        this.postings = postings;
    }

    Made carryOut(Action action, Stamp stamp) {
        return switch (action) {
            case Action.NewDestination change -> {
                destinations.set(merchants.get(change.merchantId()).id(), change.mode(), change.destination());
                yield new Made(change.merchantId(), false);
            }
            case Action.ManualPayout payout -> payOut(payout, stamp);
            case Action.RefundByPayout refund ->
                Made.anew(refunds.payOutInstead(refund.refundNo(), refund.destination(), stamp));
            case Action.EarlySettlement early ->
                Made.anew(settlements.run(early.merchantId(), early.mode(), true, stamp.at()));
            case Action.Correction correction -> postings.correct(correction, stamp);
            case Action.ResolveDifference resolution -> {
                Action.Correction posting = resolution.posting();
                differences.resolve(
                        resolution.differenceId(),
                        resolution.reason(),
                        resolution.confirmPayment(),
                        posting == null
                                ? null
                                : postings.correct(posting, stamp).id(),
                        stamp.at());
                yield Made.anew(resolution.differenceId());
            }
        };
    }

    private Made payOut(Action.ManualPayout request, Stamp stamp) {
        var purse = new Purse(request.merchantId(), request.mode(), Currency.of(request.currency()));
        Payouts.Source source = Payouts.Source.available(purse, request.amountMinor());
        String payoutNo = Payouts.numberFor(
                Payout.Purpose.MANUAL, request.merchantId(), Names.of(request.mode()), request.reference());
        funds.lock(purse);
        Optional<Payout> earlier = payouts.find(payoutNo);
        if (earlier.isPresent()) {
            return Idempotency.repeatedReference(
                    "reference", earlier.get().amount().equals(source.amount()), payoutNo);
        }
        if (!destinations.of(request.merchantId(), request.mode()).equals(Optional.of(request.destination()))) {
            throw Refusal.conflict(
                    "destination_changed", "The merchant's destination has changed since this payout was asked for");
        }
        destinations.requireTakes(request.destination(), purse.currency());
        funds.requireAvailable(purse, request.amountMinor());
        payouts.make(
                payoutNo,
                Payout.Purpose.MANUAL,
                request.reference(),
                source,
                destinations.platformRoute(request.destination(), request.mode()),
                stamp);
        return Made.anew(payoutNo);
    }
}
