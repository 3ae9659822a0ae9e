package io.paystream.api.overview;

import io.paystream.api.http.Call;
import io.paystream.api.http.OpenTo;
import io.paystream.api.http.Query;
import io.paystream.core.access.Role;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.ledger.Months;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Figures by day of the books, from the roll-up. They trail payments by a few seconds. */
@Controller
class OverviewController {
    private static final int MAX_DAYS = 92;
    private static final String CHOSEN = """
            (select * from daily_figures
             where mode = :mode and day between :from and :to and merchant_id = coalesce(:merchant, merchant_id)) f""";

    private record Volume(LocalDate day, String currency, long payments, long amountMinor, long feeMinor) {}

    /** A merchant is not told which account of the platform's took its payments. */
    private record Channel(String method, @Nullable String accountId, long attempts, long payments) {}

    private record View(String timeZone, LocalDate from, LocalDate to, List<Volume> volume, List<Channel> channels) {}

    private final Database database;
    private final ZoneId zone;

    OverviewController(Database database, Months months) {
        this.database = database;
        this.zone = months.zone();
    }

    @GetMapping("/api/v2/admin/overview")
    @OpenTo(Role.MERCHANT)
    Answer figures(Call call) {
        Query query = call.query("mode", "merchant_id", "days");
        String days = query.text("days", 64).orElse("7");
        if (!days.matches("[1-9][0-9]?") || Integer.parseInt(days) > MAX_DAYS) {
            throw Refusal.invalid("days", "must be from 1 to " + MAX_DAYS);
        }
        LocalDate to = LocalDate.ofInstant(call.now(), zone);
        LocalDate from = to.minusDays(Long.parseLong(days) - 1);
        Map<String, @Nullable Object> chosen =
                new HashMap<>(Map.of("mode", Names.of(query.mode()), "from", from, "to", to));
        chosen.put(
                "merchant",
                query.text("merchant_id", 64)
                        .map(call::visibleMerchant)
                        .or(call::merchantScope)
                        .orElse(null));
        chosen.put("scope", call.merchantScope().orElse(null));
        return Answer.of(
                200, database.inSnapshot(() -> new View(zone.getId(), from, to, volume(chosen), channels(chosen))));
    }

    private List<Volume> volume(Map<String, @Nullable Object> chosen) {
        return database.sql("select day, currency, sum(payments), sum(amount_minor), sum(fee_minor) from " + CHOSEN
                        + " group by 1, 2 having sum(payments) > 0 order by 1, 2")
                .params(chosen)
                .query((row, _) -> new Volume(
                        row.getObject(1, LocalDate.class),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5)))
                .list();
    }

    private List<Channel> channels(Map<String, @Nullable Object> chosen) {
        return database.sql("""
                select method, case when :scope::text is null or c.merchant_id = :scope then c.id end,
                  sum(attempts), sum(payments)
                from %s join channel_accounts c on c.id = f.account_id
                group by 1, 2 order by 3 desc, 1, 2""".formatted(CHOSEN))
                .params(chosen)
                .query((row, _) -> new Channel(row.getString(1), row.getString(2), row.getLong(3), row.getLong(4)))
                .list();
    }
}
