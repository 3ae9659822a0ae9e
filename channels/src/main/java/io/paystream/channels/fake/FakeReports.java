package io.paystream.channels.fake;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.DisputeEvent;
import io.paystream.provider.PaidEvent;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Reads the body that callbacks and query results share. */
final class FakeReports {
    private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

    private FakeReports() {}

    static byte[] write(String providerRef, PaidEvent.Status status, Money amount) {
        String statusName = status.name().toLowerCase(Locale.ROOT);
        return JsonMapper.shared()
                .writeValueAsBytes(new TreeMap<>(Map.of(
                        "provider_ref",
                        providerRef,
                        "txn_id",
                        providerRef + "_" + statusName + "_" + amount.minorUnits(),
                        "status",
                        statusName,
                        "amount_minor",
                        amount.minorUnits(),
                        "currency",
                        amount.currency().code())));
    }

    static PaidEvent read(String accountId, String body) throws UnreadableMessageException {
        return read(accountId, JsonFields.parse(body), body);
    }

    /** A payment's report stays one whatever other fields it has. */
    static CallbackOutcome readCallback(String accountId, String body, Instant now) throws UnreadableMessageException {
        JsonFields message = JsonFields.parse(body);
        if (!message.has("provider_ref")) {
            if (message.has("transfer_no")) {
                return new CallbackOutcome.TransferNotice(message.text("transfer_no"));
            }
            if (message.has("dispute_id")) {
                return new CallbackOutcome.Disputed(dispute(message, now));
            }
            if (message.has("withdrawn")) {
                return new CallbackOutcome.MethodWithdrawn(message.text("withdrawn"));
            }
        }
        return new CallbackOutcome.Reported(read(accountId, message, body));
    }

    private static DisputeEvent dispute(JsonFields notice, Instant now) throws UnreadableMessageException {
        DisputeEvent.Status status = switch (notice.text("status")) {
            case "open" -> DisputeEvent.Status.OPEN;
            case "lost" -> DisputeEvent.Status.LOST;
            case "won" -> DisputeEvent.Status.WON;
            default -> throw notice.invalid("status", "must be open, lost or won");
        };
        var fee = new Money(
                notice.has("fee_minor") ? notice.wholeNumber("fee_minor", 0, Money.MAX_MINOR_UNITS) : 0,
                currency(notice, notice.has("fee_currency") ? "fee_currency" : "currency"));
        return new DisputeEvent(
                notice.text("dispute_id"),
                notice.text("txn_id"),
                status,
                amount(notice),
                fee,
                notice.optionalText("reason").orElse(null),
                now,
                time(notice, "respond_by"));
    }

    private static PaidEvent read(String accountId, JsonFields report, String body) throws UnreadableMessageException {
        String ref = report.text("provider_ref");
        return new PaidEvent(
                accountId,
                FakeRefs.attemptNoOf(ref),
                ref,
                report.optionalText("txn_id").orElse(ref),
                status(report),
                amount(report),
                time(report, "paid_at"),
                report.optionalText("failure_code").orElse(null),
                body);
    }

    private static PaidEvent.Status status(JsonFields report) throws UnreadableMessageException {
        return switch (report.text("status")) {
            case "pending" -> PaidEvent.Status.PENDING;
            case "succeeded" -> PaidEvent.Status.SUCCEEDED;
            case "failed" -> PaidEvent.Status.FAILED;
            default -> throw report.invalid("status", "must be pending, succeeded or failed");
        };
    }

    private static Money amount(JsonFields report) throws UnreadableMessageException {
        return new Money(report.wholeNumber("amount_minor", 1, Money.MAX_MINOR_UNITS), currency(report, "currency"));
    }

    private static Currency currency(JsonFields report, String field) throws UnreadableMessageException {
        return Currency.find(report.text(field))
                .orElseThrow(() -> report.invalid(field, "must be a known code in upper case"));
    }

    private static @Nullable Instant time(JsonFields report, String field) throws UnreadableMessageException {
        Optional<String> text = report.optionalText(field);
        if (text.isEmpty()) {
            return null;
        }
        Instant time;
        try {
            time = OffsetDateTime.parse(text.get()).toInstant();
        } catch (DateTimeParseException _) {
            throw report.invalid(field, "must be an RFC 3339 time");
        }
        if (time.isBefore(Instant.EPOCH) || !time.isBefore(YEAR_10000)) {
            throw report.invalid(field, "must be in the years 1970 to 9999");
        }
        return time;
    }
}
