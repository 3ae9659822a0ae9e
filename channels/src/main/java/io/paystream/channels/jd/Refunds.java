package io.paystream.channels.jd;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.time.BeijingTime;
import io.paystream.money.Money;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.TransferOutcome;
import java.util.List;
import java.util.Map;

/** Refunds. One fails only on what JD has signed, since a refusal's code may as well mean "still working on it". */
final class Refunds {
    private static final String PROCESSING = "0";
    private static final String REFUNDED = "1";
    private static final String FAILED = "2";

    private final Gateway gateway;

    Refunds(Gateway gateway) {
        this.gateway = gateway;
    }

    TransferOutcome send(Merchant merchant, RefundRequest request) {
        if (!PaymentForm.takes(request.amount().currency())) {
            return new TransferOutcome.Failed("unsupported_currency", "JD Pay refunds only CNY");
        }
        Map<String, String> fields = Map.of(
                "tradeNum", request.refundNo(),
                "oTradeNum", request.receiptId(),
                "tradeTime", BeijingTime.format(request.createdAt()),
                "amount", Long.toString(request.amount().minorUnits()),
                "currency", "CNY",
                "notifyUrl", request.callbackUrl());
        Deadline deadline = Deadline.ofOneCall();
        try {
            Gateway.Answer answer = gateway.call(merchant, "refund", fields, deadline);
            TransferOutcome said = switch (answer) {
                case Gateway.Signed signed -> standing(signed.document(), request);
                case Gateway.Refusal refusal -> new TransferOutcome.Unknown(refusal.cause());
            };
            if (said instanceof TransferOutcome.Succeeded || said instanceof TransferOutcome.Pending) {
                return said;
            }
            // An earlier send may be what made this one go wrong.
            TransferOutcome found = find(merchant, request, deadline);
            if (!(found instanceof TransferOutcome.NotFound)) {
                return found;
            }
            return said instanceof TransferOutcome.Unknown && exceedsWhatIsLeft(merchant, request, deadline)
                    ? new TransferOutcome.Failed(
                            "exceeds_payment", "JD Pay has refunded too much of this payment already")
                    : said;
        } catch (NoAnswerException e) {
            return new TransferOutcome.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new TransferOutcome.Unknown(Gateway.unreadable(e));
        }
    }

    TransferOutcome find(Merchant merchant, RefundRequest request, Deadline deadline) {
        Map<String, String> fields =
                Map.of("tradeNum", request.refundNo(), "oTradeNum", request.receiptId(), "tradeType", Gateway.REFUND);
        try {
            return switch (gateway.call(merchant, "query", fields, deadline)) {
                case Gateway.Signed signed -> standing(signed.document(), request);
                case Gateway.Refusal refusal ->
                    refusal.notFound() ? new TransferOutcome.NotFound() : new TransferOutcome.Unknown(refusal.cause());
            };
        } catch (NoAnswerException e) {
            return new TransferOutcome.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new TransferOutcome.Unknown(Gateway.unreadable(e));
        }
    }

    /** JD gives a refund no id of its own. */
    static TransferOutcome standing(Xml document, RefundRequest request)
            throws NoAnswerException, UnreadableMessageException {
        Gateway.requireEcho(document, "tradeNum", request.refundNo());
        // No published reply to a query shows that it names the payment.
        if (!document.text("oTradeNum").isEmpty()) {
            Gateway.requireEcho(document, "oTradeNum", request.receiptId());
        }
        return switch (document.id("status")) {
            case REFUNDED ->
                new TransferOutcome.Succeeded(
                        request.refundNo(), new Money(document.minorUnits("amount"), document.currency()));
            case PROCESSING -> new TransferOutcome.Pending(request.refundNo());
            case FAILED -> new TransferOutcome.Failed("refund_failed", "JD Pay reports that the refund failed");
            default -> throw new UnreadableMessageException("status", "is not one that a refund has");
        };
    }

    /** Whether JD's signed list of the payment's other refunds leaves no room for this one. */
    private boolean exceedsWhatIsLeft(Merchant merchant, RefundRequest request, Deadline deadline)
            throws NoAnswerException, UnreadableMessageException {
        Map<String, String> fields = Map.of("oTradeNum", request.receiptId(), "tradeType", Gateway.REFUND);
        if (!(gateway.call(merchant, "queryRefund", fields, deadline) instanceof Gateway.Signed list)) {
            return false;
        }
        long left = request.received().minorUnits();
        for (Xml refund : list.document().items("refList", "refund")) {
            // JD's sample code labels these two the other way round in a list, so either may be either.
            List<String> numbers = List.of(refund.text("tradeNum"), refund.text("oTradeNum"));
            if (numbers.contains(request.refundNo()) || !numbers.contains(request.receiptId())) {
                return false;
            }
            left -= refund.text("status").equals(REFUNDED) ? refund.minorUnits("amount") : 0;
        }
        return request.amount().minorUnits() > left;
    }
}
