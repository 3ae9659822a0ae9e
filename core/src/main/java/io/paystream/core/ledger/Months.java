package io.paystream.core.ledger;

import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Optional;

/** The books' months. A closed one keeps its bounds even if the time zone is changed, and takes no further entry. */
public final class Months {
    public record Month(YearMonth name, Instant startsAt, Instant endsAt, boolean closed) {}

    private final Database database;
    private final ZoneId zone;

    public Months(Database database, ZoneId zone) {
        this.database = database;
        this.zone = zone;
    }

    public ZoneId zone() {
        return zone;
    }

    public Month get(YearMonth name) {
        return closed(name)
                .orElseGet(() -> new Month(
                        name,
                        closed(name.minusMonths(1)).map(Month::endsAt).orElseGet(() -> startOf(name)),
                        closed(name.plusMonths(1)).map(Month::startsAt).orElseGet(() -> startOf(name.plusMonths(1))),
                        false));
    }

    public Optional<Month> lastClosed() {
        return database.sql("select * from closed_months order by month desc limit 1")
                .query(Months::read)
                .optional();
    }

    /** The first month is that of the first merchant. */
    public Month firstOpen(Instant now) {
        return get(lastClosed().map(last -> last.name().plusMonths(1)).orElseGet(() -> {
            Instant first = database.sql("select least(min(created_at), ?) as first from merchants")
                    .param(Sql.at(now))
                    .query((row, _) -> Sql.instant(row, "first"))
                    .single();
            return YearMonth.from(first.atZone(zone));
        }));
    }

    public void close(Month month) {
        database.run(() -> {
            // Postings under way commit first, and later ones see the month closed. Payments wait meanwhile.
            database.sql("set local lock_timeout = '2s'").update();
            database.sql("lock table ledger_entries in share mode").update();
            database.sql(
                            "insert into closed_months (month, starts_at, ends_at) values (?, ?, ?) on conflict do nothing")
                    .params(month.name().toString(), Sql.at(month.startsAt()), Sql.at(month.endsAt()))
                    .update();
        });
    }

    private Optional<Month> closed(YearMonth name) {
        return database.sql("select * from closed_months where month = ?")
                .param(name.toString())
                .query(Months::read)
                .optional();
    }

    private Instant startOf(YearMonth name) {
        return name.atDay(1).atStartOfDay(zone).toInstant();
    }

    private static Month read(ResultSet row, int index) throws SQLException {
        return new Month(
                YearMonth.parse(row.getString("month")),
                Sql.instant(row, "starts_at"),
                Sql.instant(row, "ends_at"),
                true);
    }
}
