package io.paystream.channels.jd;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.time.BeijingTime;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.QueryOutcome.Standing;
import io.paystream.provider.QueryRequest;
import io.paystream.provider.RawRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What callbacks and queries say about payments. */
final class Payments {
    /** The form has a lifetime and no deadline, and JD may count that from whenever the payer posts it. */
    static final Duration LATE_POSTING = Duration.ofHours(24);

    private static final String PROCESSING = "1";
    private static final String PAID = "2";
    private static final String CLOSED = "4";
    private static final Set<String> CREATED_OR_FAILED = Set.of("0", "3");

    private final Gateway gateway;
    private final Clock clock;

    Payments(Gateway gateway, Clock clock) {
        this.gateway = gateway;
        this.clock = clock;
    }

    static Map<String, String> question(String tradeNum) {
        return Map.of("tradeNum", tradeNum, "tradeType", Gateway.PAYMENT);
    }

    static CallbackOutcome readCallback(Merchant merchant, RawRequest request) {
        String encrypted;
        try {
            encrypted = Xml.parse(request.bodyAsUtf8()).text("encrypt");
        } catch (UnreadableMessageException e) {
            return new CallbackOutcome.BadSignature(e.reason());
        }
        try {
            return interpret(merchant, Envelope.open(merchant, encrypted));
        } catch (UntrustedMessageException _) {
            // One reason for all, so that the answer tells a stranger nothing of what the bytes decrypt to.
            return new CallbackOutcome.BadSignature("The message is not signed by JD Pay for this account");
        } catch (UnreadableMessageException e) {
            return new CallbackOutcome.Malformed(e.reason());
        }
    }

    private static CallbackOutcome interpret(Merchant merchant, Xml document) throws UnreadableMessageException {
        // Status 2 means paid for a payment and failed for a refund, so the type is never guessed.
        String type = document.id("tradeType");
        if (type.equals(Gateway.REFUND)) {
            return new CallbackOutcome.TransferNotice(document.id("tradeNum"));
        }
        if (!type.equals(Gateway.PAYMENT)) {
            return new CallbackOutcome.Ignored("Trade type " + type + " moves no payment");
        }
        String status = document.id("status");
        return status.equals(PAID) && document.text("result", "code").equals(Gateway.OK)
                ? new CallbackOutcome.Reported(receipt(merchant, document))
                : new CallbackOutcome.Ignored("The callback, with status " + status + ", reports no success");
    }

    QueryOutcome query(Merchant merchant, QueryRequest request) {
        // Read before asking: only an answer given after the end is final.
        Instant now = clock.instant();
        Instant lastPosting = request.expiresAt().plus(LATE_POSTING);
        try {
            Gateway.Answer answer =
                    gateway.call(merchant, "query", question(request.attemptNo()), Deadline.ofOneCall());
            if (answer instanceof Gateway.Refusal refusal) {
                return refusal.notFound()
                        ? unpaid(now.isAfter(lastPosting))
                        : new QueryOutcome.Unknown(refusal.cause());
            }
            Xml document = ((Gateway.Signed) answer).document();
            Gateway.requireEcho(document, "tradeNum", request.attemptNo());
            Gateway.requireEcho(document, "tradeType", Gateway.PAYMENT);
            String status = document.id("status");
            if (CREATED_OR_FAILED.contains(status)) {
                return unpaid(
                        now.isAfter(lastPosting.plus(Duration.between(request.createdAt(), request.expiresAt()))));
            }
            return switch (status) {
                case PAID -> new QueryOutcome.Answered(Standing.ENDED, List.of(receipt(merchant, document)));
                case PROCESSING -> new QueryOutcome.Answered(Standing.PROCESSING, List.of());
                case CLOSED -> unpaid(true);
                default -> new QueryOutcome.Unknown("JD Pay answered with the unknown status " + status);
            };
        } catch (NoAnswerException e) {
            return new QueryOutcome.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new QueryOutcome.Unknown(Gateway.unreadable(e));
        }
    }

    private static QueryOutcome unpaid(boolean ended) {
        return new QueryOutcome.Answered(ended ? Standing.ENDED : Standing.OPEN, List.of());
    }

    /** JD gives a payment no id of its own, and takes one payment for each trade number. */
    private static PaidEvent receipt(Merchant merchant, Xml document) throws UnreadableMessageException {
        String tradeNum = document.id("tradeNum");
        List<Xml> parts = document.items("payList", "pay");
        Money total = total(document, parts);
        List<Instant> times = new ArrayList<>();
        for (Xml part : parts.isEmpty() ? List.of(document) : parts) {
            BeijingTime.parse(part.text("tradeTime")).ifPresent(times::add);
        }
        Instant paidAt = times.isEmpty() ? null : Collections.max(times);
        // Only named fields are kept: the rest can hold the cardholder's name, phone, id number and card.
        Map<String, String> evidence = new TreeMap<>(Map.of(
                "merchant",
                merchant.number(),
                "tradeNum",
                tradeNum,
                "tradeType",
                Gateway.PAYMENT,
                "status",
                PAID,
                "amount",
                Long.toString(total.minorUnits()),
                "currency",
                total.currency().code(),
                "tradeTime",
                paidAt == null ? "" : BeijingTime.format(paidAt)));
        return new PaidEvent(
                merchant.account().id(),
                tradeNum,
                tradeNum,
                tradeNum,
                PaidEvent.Status.SUCCEEDED,
                total,
                paidAt,
                null,
                Xml.write(evidence));
    }

    /** The order's total. Where that is left out, the parts add up to it, a coupon being one of them. */
    private static Money total(Xml document, List<Xml> parts) throws UnreadableMessageException {
        Currency currency =
                (parts.isEmpty() || !document.text("currency").isEmpty() ? document : parts.getFirst()).currency();
        if (parts.isEmpty() || !document.text("amount").isEmpty()) {
            return new Money(document.minorUnits("amount"), currency);
        }
        long sum = 0;
        for (Xml part : parts) {
            sum += part.minorUnits("amount");
            if (!part.currency().equals(currency) || sum > Money.MAX_MINOR_UNITS) {
                throw new UnreadableMessageException("payList", "does not add up to one amount");
            }
        }
        return new Money(sum, currency);
    }
}
