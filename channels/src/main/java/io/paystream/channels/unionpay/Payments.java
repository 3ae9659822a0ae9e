package io.paystream.channels.unionpay;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.QueryOutcome.Standing;
import io.paystream.provider.QueryRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What callbacks and queries say about payments. */
final class Payments {
    /** For the difference between UnionPay's clock and ours, and for a payment begun in the last second. */
    static final Duration GRACE = Duration.ofMinutes(5);

    private final Gateway gateway;
    private final Clock clock;

    Payments(Gateway gateway, Clock clock) {
        this.gateway = gateway;
        this.clock = clock;
    }

    CallbackOutcome readCallback(Merchant merchant, byte[] body) {
        Message message;
        try {
            message = Message.ofCallback(body);
            merchant.verify(message, clock.instant());
        } catch (UnreadableMessageException e) {
            return new CallbackOutcome.BadSignature(e.reason());
        } catch (UntrustedMessageException e) {
            return new CallbackOutcome.BadSignature(e.reason());
        }
        try {
            return interpret(merchant, message);
        } catch (UnreadableMessageException e) {
            return new CallbackOutcome.Malformed(e.reason());
        }
    }

    private static CallbackOutcome interpret(Merchant merchant, Message message) throws UnreadableMessageException {
        // The reply to a query is signed alike, and its respCode is 00 even for an unpaid order.
        if (message.fields().containsKey("origRespCode")) {
            return new CallbackOutcome.Ignored("The reply to a query is not a callback");
        }
        if (Transaction.REFUND.isSubjectOf(message) || Transaction.PAYOUT.isSubjectOf(message)) {
            return new CallbackOutcome.TransferNotice(message.id("orderId"));
        }
        if (!Transaction.PURCHASE.isSubjectOf(message)) {
            return new CallbackOutcome.Ignored("Transaction type " + message.code("txnType") + " moves no payment");
        }
        String code = message.code("respCode");
        return Transaction.isSuccess(code)
                ? new CallbackOutcome.Reported(receipt(merchant, message))
                : new CallbackOutcome.Ignored("Code " + code + " is not final: the payer may try again");
    }

    QueryOutcome query(Merchant merchant, QueryRequest request) {
        // Read before asking: only an answer given after the end is final.
        boolean over = clock.instant().isAfter(request.expiresAt().plus(GRACE));
        try {
            Optional<Message> found = gateway.find(
                    merchant, Transaction.PURCHASE, request.attemptNo(), request.createdAt(), Deadline.ofOneCall());
            String code = found.isEmpty() ? Transaction.NOT_FOUND : found.get().code("origRespCode");
            if (Transaction.isSuccess(code)) {
                return new QueryOutcome.Answered(Standing.ENDED, List.of(receipt(merchant, found.orElseThrow())));
            }
            Standing meanwhile = Transaction.PURCHASE.isUndecided(code) ? Standing.PROCESSING : Standing.OPEN;
            return new QueryOutcome.Answered(over ? Standing.ENDED : meanwhile, List.of());
        } catch (NoAnswerException e) {
            return new QueryOutcome.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new QueryOutcome.Unknown(Gateway.unreadable(e));
        }
    }

    private static PaidEvent receipt(Merchant merchant, Message message) throws UnreadableMessageException {
        String orderId = message.id("orderId");
        return new PaidEvent(
                merchant.account().id(),
                orderId,
                orderId,
                message.id("queryId"),
                PaidEvent.Status.SUCCEEDED,
                message.amount(),
                TraceTime.read(message.get("traceTime"), message.get("txnTime")).orElse(null),
                null,
                message.evidence());
    }
}
