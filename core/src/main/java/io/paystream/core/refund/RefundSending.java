package io.paystream.core.refund;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.CallbackUrls;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.payout.Payout;
import io.paystream.core.payout.Payouts;
import io.paystream.core.transfer.Reply;
import io.paystream.core.transfer.TransferCalls;
import io.paystream.core.transfer.TransferState;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.RefundingProvider;
import io.paystream.provider.TransferOutcome;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** The background work on a refund. */
public final class RefundSending {
    private final Database database;
    private final Refunds refunds;
    private final Payouts payouts;
    private final Accounts accounts;
    private final Providers providers;
    private final CallbackUrls callbackUrls;
    private final TransferCalls calls;
    private final Clock clock;

    public RefundSending(
            Database database,
            Refunds refunds,
            Payouts payouts,
            Accounts accounts,
            Providers providers,
            CallbackUrls callbackUrls,
            TransferCalls calls,
            Clock clock) {
        this.database = database;
        this.refunds = refunds;
        this.payouts = payouts;
        this.accounts = accounts;
        this.providers = providers;
        this.callbackUrls = callbackUrls;
        this.calls = calls;
        this.clock = clock;
    }

    /** Asks what has become of it and books the answer. Gives when to do so again, if ever. */
    public Optional<Instant> advance(String refundNo) throws InterruptedException {
        Refund refund = refunds.find(refundNo).orElse(null);
        if (refund == null || !refund.state().isWatched()) {
            return Optional.empty();
        }
        String payoutNo = refund.payoutNo();
        Reply reply = payoutNo == null
                ? askChannel(refund)
                : new Reply(outcomeOf(payouts.find(payoutNo).orElseThrow(), refund), true);
        Instant now = clock.instant();
        TransferState state = refunds.record(refund, reply, new Stamp(now, refund.traceparent()));
        // A payout wakes its refund whenever it changes.
        return payoutNo == null ? state.nextCheck(reply, refund.createdAt(), now) : Optional.empty();
    }

    private Reply askChannel(Refund refund) throws InterruptedException {
        Account account = accounts.get(refund.origin().accountId());
        if (!(providers.of(account) instanceof RefundingProvider provider)) {
            return new Reply(new TransferOutcome.NotRefundable("channel_cannot_refund"), false);
        }
        RefundRequest request = database.sql("select * from receipts where account_id = ? and receipt_id = ?")
                .params(account.id(), refund.origin().receiptId())
                .query((receipt, _) -> new RefundRequest(
                        account.access(),
                        refund.refundNo(),
                        receipt.getString("attempt_no"),
                        receipt.getString("provider_ref"),
                        refund.origin().receiptId(),
                        Sql.money(receipt),
                        Sql.instant(receipt, "paid_at"),
                        refund.amount(),
                        refund.state().providerRef(),
                        callbackUrls.of(account),
                        refund.createdAt()))
                .single();
        boolean overtaken = refunds.isOvertakenByDispute(refund);
        return calls.queryOrSend(
                account,
                refund.refundNo(),
                refund.state(),
                () -> provider.queryRefund(request),
                () -> overtaken
                        ? new TransferOutcome.Failed("payment_disputed", "The payment is disputed")
                        : provider.refund(request));
    }

    private static TransferOutcome outcomeOf(Payout payout, Refund refund) {
        return switch (payout.state().status()) {
            case SUCCEEDED -> new TransferOutcome.Succeeded(payout.payoutNo(), refund.amount());
            case FAILED ->
                new TransferOutcome.Failed(Objects.requireNonNull(payout.state().failureCode()), "The payout failed");
            case PENDING, NEEDS_REVIEW -> new TransferOutcome.Unknown("The payout is not decided");
        };
    }
}
