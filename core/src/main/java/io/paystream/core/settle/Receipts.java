package io.paystream.core.settle;

import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Money received. */
final class Receipts {
    private final Database database;

    Receipts(Database database) {
        this.database = database;
    }

    /** Books each receipt that is new to its account. Gives the ids of the reports that brought those. */
    Set<String> bookNew(List<Report> reports, Instant now) {
        if (reports.isEmpty()) {
            return Set.of();
        }
        // Sorted against deadlocks. The sort is stable, so the earliest report of a receipt is the one that books it.
        List<Report> sorted = reports.stream()
                .sorted(Comparator.comparing(Report::accountId).thenComparing(Report::receiptId))
                .toList();
        return Set.copyOf(database.sql(
                        """
                insert into receipts (account_id, receipt_id, report_id, amount_minor, currency, paid_at, provider_ref, attempt_no, booked_at)
                select *, ? from ({rows}) given
                on conflict do nothing returning report_id""",
                        Columns.of(sorted)
                                .text(Report::accountId)
                                .text(Report::receiptId)
                                .text(Report::id)
                                .bigint(report -> report.amount().minorUnits())
                                .text(report -> report.amount().currency().code())
                                .time(Report::paidAt)
                                .text(Report::providerRef)
                                .text(Report::attemptNo),
                        Sql.at(now))
                .query((row, _) -> row.getString(1))
                .list());
    }
}
