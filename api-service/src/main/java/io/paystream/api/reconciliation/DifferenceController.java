package io.paystream.api.reconciliation;

import io.paystream.api.admin.Changes;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.api.http.OpenTo;
import io.paystream.api.listing.CsvDownload;
import io.paystream.api.listing.Listing;
import io.paystream.api.listing.Listings;
import io.paystream.core.access.Role;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Names;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.reconciliation.Differences;
import io.paystream.core.treasury.Action;
import io.paystream.provider.Mode;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/api/v2/admin")
class DifferenceController {
    private static final Listing DIFFERENCES =
            Listing.of("difference", """
            select d.id, status, kind, type, key as subject, ref, account_id, c.method, c.mode, c.merchant_id, day::text, run_id as reconciliation_id, line, at,
              our_minor, our_currency, our_status, their_minor, their_currency, their_status, confirms as confirms_payment, reason, posting_id, d.created_at, closed_at
            from differences d join channel_accounts c on c.id = d.account_id""", "status", "kind", "account_id", "reconciliation_id", "day", "mode");

    private static final List<String> COLUMNS = List.of(
            "id",
            "day",
            "status",
            "kind",
            "type",
            "subject",
            "ref",
            "line",
            "at",
            "our_amount",
            "our_currency",
            "our_status",
            "their_amount",
            "their_currency",
            "their_status",
            "reason");

    private final Differences differences;
    private final Changes changes;
    private final Listings listings;

    DifferenceController(Differences differences, Changes changes, Listings listings) {
        this.differences = differences;
        this.changes = changes;
        this.listings = listings;
    }

    @GetMapping("/differences")
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        return listings.list(call, DIFFERENCES);
    }

    @GetMapping("/differences/{id}")
    @OpenTo(Role.MERCHANT)
    Answer get(Call call, @PathVariable String id) {
        return listings.get(call, DIFFERENCES, id);
    }

    /** With a posting or a confirmation it moves money, so on a live account it waits for a second operator. */
    @PostMapping("/differences/{id}/resolve")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    Answer resolve(Call call, @PathVariable String id) {
        Fields fields = call.fields("reason", "confirm_payment", "posting");
        String reason = fields.reason();
        boolean confirms = fields.optionalFlag("confirm_payment").orElse(false);
        Mode mode = Names.parse(
                Mode.class, String.valueOf(listings.one(call, DIFFERENCES, id).get("mode")));
        Action.Correction posting = fields.optionalObject("posting", "debit", "credit", "amount_minor")
                .map(given -> new Action.Correction(
                        mode, id, given.text("debit", 200), given.text("credit", 200), given.amount(), reason))
                .orElse(null);
        if (posting == null && !confirms) {
            return changes.commit(call, () -> {
                differences.resolve(id, reason, false, null, call.now());
                return get(call, id);
            });
        }
        if (call.merchantScope().isPresent()) {
            throw new Refusal(403, "forbidden", null, "The merchant role can resolve a difference only with a reason");
        }
        return changes.request(
                call, new Action.ResolveDifference(mode, id, reason, confirms, posting), _ -> get(call, id));
    }

    @GetMapping("/reconciliations/{id}/differences.csv")
    @OpenTo(Role.MERCHANT)
    void export(Call call, @PathVariable String id, HttpServletResponse response) throws IOException {
        Map<String, Object> run = listings.one(call, ReconciliationController.RUNS, id);
        Map<String, String> ofItsDay =
                Map.of("account_id", String.valueOf(run.get("account_id")), "day", String.valueOf(run.get("day")));
        CsvDownload.send(
                response,
                "differences_" + run.get("method") + "_" + run.get("day"),
                COLUMNS,
                page -> listings.page(call, DIFFERENCES, ofItsDay, page),
                row -> COLUMNS.stream().map(column -> cell(row, column)).toList());
    }

    private static @Nullable Object cell(Map<String, Object> row, String column) {
        if (column.endsWith("_amount")) {
            return row.get(column.replace("_amount", "_minor")) instanceof Long minor
                    ? CsvDownload.amount(minor, String.valueOf(row.get(column.replace("_amount", "_currency"))))
                    : null;
        }
        // A spreadsheet would round an id of many digits.
        return row.get(column) instanceof String text && text.matches("[0-9][0-9.eE+]*") ? "'" + text : row.get(column);
    }
}
