package io.paystream.core.ledger;

import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Page;
import io.paystream.core.db.Sql;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An account's entries, oldest first, each with the balance after it. */
public final class Statements {
    private static final Pattern CURSOR = Pattern.compile("([0-9]{1,17})-([0-9]{1,18})");

    /** Amounts are positive where they raise the balance. */
    public record Line(
            Instant at,
            long position,
            String kind,
            String subject,
            String step,
            long amountMinor,
            long balanceMinor,
            @Nullable String memo) {}

    private record Place(Instant at, long position) {
        static Place parse(String cursor) {
            Matcher parts = CURSOR.matcher(cursor);
            if (!parts.matches()) {
                throw Refusal.invalid("cursor", "must be a next_cursor from this call");
            }
            return new Place(
                    Instant.EPOCH.plus(Long.parseLong(parts.group(1)), ChronoUnit.MICROS),
                    Long.parseLong(parts.group(2)));
        }

        static String after(Line line) {
            return ChronoUnit.MICROS.between(Instant.EPOCH, line.at()) + "-" + line.position();
        }
    }

    private final Database database;
    private final Balances balances;

    public Statements(Database database, Balances balances) {
        this.database = database;
        this.balances = balances;
    }

    /** Each page works out its own opening balance, so it is right even if an entry has committed behind the cursor. */
    public Page<Line> page(LedgerAccount account, Instant from, Instant before, Page.Request request) {
        Place start = request.cursor() == null ? new Place(from, 0) : Place.parse(request.cursor());
        return database.inSnapshot(() -> {
            long opening =
                    Math.addExact(balances.of(account, start.at()).balance(account), atSameInstant(account, start));
            List<Line> lines = new ArrayList<>();
            database.sql("""
                    select * from ledger_entries where account = ? and (at, position) > (?, ?) and at < ?
                    order by at, position limit ?""")
                    .params(account.name(), Sql.at(start.at()), start.position(), Sql.at(before), request.rowsToFetch())
                    .query(row -> {
                        long amount = account.type().shown(row.getLong("amount"));
                        long previous =
                                lines.isEmpty() ? opening : lines.getLast().balanceMinor();
                        lines.add(new Line(
                                Sql.instant(row, "at"),
                                row.getLong("position"),
                                row.getString("kind"),
                                row.getString("subject"),
                                row.getString("step"),
                                amount,
                                Math.addExact(previous, amount),
                                row.getString("memo")));
                    });
            return request.page(lines, Place::after);
        });
    }

    private long atSameInstant(LedgerAccount account, Place upTo) {
        return account.type()
                .shown(database.sql(
                                "select coalesce(sum(amount), 0)::bigint from ledger_entries where account = ? and at = ? and position <= ?")
                        .params(account.name(), Sql.at(upTo.at()), upTo.position())
                        .query(Long.class)
                        .single());
    }
}
