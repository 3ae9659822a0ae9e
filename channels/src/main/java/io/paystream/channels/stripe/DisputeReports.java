package io.paystream.channels.stripe;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.DisputeEvent;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a dispute. Every event about one carries all of it, so the event's type does not matter. */
final class DisputeReports {
    static final String EVENT_PREFIX = "charge.dispute.";

    private DisputeReports() {}

    static CallbackOutcome read(JsonFields dispute) throws UnreadableMessageException {
        String status = dispute.text("status");
        List<JsonFields> movements = dispute.objects("balance_transactions");
        if (status.startsWith("warning_") || movements.isEmpty()) {
            return new CallbackOutcome.Ignored("This dispute or inquiry has moved no money");
        }
        if (StripeAmounts.currency(dispute.text("currency")).isEmpty()) {
            return new CallbackOutcome.Ignored("Another system took this payment, in a currency that we do not");
        }
        DisputeEvent.Status standing = switch (status) {
            case "needs_response", "under_review" -> DisputeEvent.Status.OPEN;
            // The amount stays withdrawn until the appeal is decided.
            case "appeal_needs_response", "appeal_under_review" -> DisputeEvent.Status.OPEN;
            // One that was prevented after money moved was ended by giving the payer that money.
            case "lost", "prevented" -> DisputeEvent.Status.LOST;
            case "won" -> DisputeEvent.Status.WON;
            default -> throw dispute.invalid("status", "is not a dispute's status that we know");
        };
        return new CallbackOutcome.Disputed(new DisputeEvent(
                dispute.text("id"),
                dispute.text(dispute.has("payment_intent") ? "payment_intent" : "charge"),
                standing,
                StripeAmounts.positive(dispute, "amount"),
                fee(movements),
                dispute.optionalText("reason").orElse(null),
                SessionReport.createdAt(dispute),
                respondBy(dispute)));
    }

    /** In the settlement currency. A fee that is given back is a negative one. */
    private static Money fee(List<JsonFields> movements) throws UnreadableMessageException {
        Currency currency = StripeAmounts.signed(movements.get(0), "fee").currency();
        long total = 0;
        for (JsonFields movement : movements) {
            Money fee = StripeAmounts.signed(movement, "fee");
            if (!fee.currency().equals(currency)) {
                throw movement.invalid("currency", "differs from that of the dispute's first transaction");
            }
            total += fee.minorUnits();
        }
        return new Money(Math.max(0, total), currency);
    }

    /** Stripe gives 0 if the bank takes no evidence. */
    private static @Nullable Instant respondBy(JsonFields dispute) throws UnreadableMessageException {
        if (!dispute.hasObject("evidence_details")
                || !dispute.object("evidence_details").has("due_by")) {
            return null;
        }
        long seconds = dispute.object("evidence_details").wholeNumber("due_by", 0, SessionReport.LAST_SECOND_OF_9999);
        return seconds == 0 ? null : Instant.ofEpochSecond(seconds);
    }
}
