package io.paystream.core.settle;

import io.paystream.core.common.Ids;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.dispute.DisputeNotices;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.mandate.Mandates;
import io.paystream.core.order.OrderNumbers;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.OutboxRecord;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.PaidEvent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stores what channels report, and how settling each report ended. */
public final class Reports {
    public static final String ID_PREFIX = "rep_";

    private static final String SELECT = """
            select id, account_id, order_no, attempt_no, provider_ref, receipt_id, status, amount_minor, currency,
              coalesce(paid_at, received_at) as paid_at, failure_code, traceparent
            from reports r where status is not null
            """;

    private record Row(String id, @Nullable String orderNo, NewReport report) {
        static Row of(NewReport report) {
            String attemptNo = report.event == null ? null : report.event.attemptNo();
            return new Row(Ids.next(ID_PREFIX), OrderNumbers.orderOf(attemptNo).orElse(null), report);
        }

        <V> @Nullable V event(Function<PaidEvent, @Nullable V> part) {
            return report.event == null ? null : part.apply(report.event);
        }

        OutboxRecord announcement() {
            String key = Objects.requireNonNullElse(orderNo, id);
            return OutboxRecord.internal(id, ReportStored.TOPIC, key, new ReportStored(id), report.stamp);
        }
    }

    record Settled(String reportId, SettleResult result) {}

    private final Database database;
    private final Outbox outbox;
    private final Jobs jobs;
    private final DisputeNotices disputes;
    private final Mandates mandates;

    public Reports(Database database, Outbox outbox, Jobs jobs, DisputeNotices disputes, Mandates mandates) {
        this.disputes = disputes;
        this.mandates = mandates;
        this.jobs = jobs;
        this.database = database;
        this.outbox = outbox;
    }

    /** Stores reports together with the outbox rows that will have them settled. Gives their ids. */
    public List<String> store(List<NewReport> reports) {
        List<Row> rows = reports.stream().map(Row::of).toList();
        return database.transact(() -> {
            insert(rows);
            reports.forEach(this::noteStanding);
            jobs.schedule(reports.stream()
                    .flatMap(report ->
                            report
                                    .transferQuery()
                                    .filter(query -> isOwnTransfer(report.accountId, query.subject()))
                                    .stream())
                    .collect(Collectors.toMap(Job::subject, job -> job, (first, _) -> first))
                    .values());
            outbox.append(rows.stream()
                    .filter(row -> row.report().event != null)
                    .map(Row::announcement)
                    .toList());
            return rows.stream().map(Row::id).toList();
        });
    }

    /** In the order of their arrival. */
    List<Report> withIds(Collection<String> ids) {
        return database.sql(SELECT + "and id = any(?::text[]) order by id")
                .param(Sql.array(ids))
                .query(Reports::read)
                .list();
    }

    List<Report> unsettledFor(Collection<String> orderNos) {
        return database.sql(SELECT + """
                and order_no = any(?::text[])
                and not exists (select from settle_results where report_id = r.id and result <> 'failed')
                order by id""")
                .param(Sql.array(orderNos))
                .query(Reports::read)
                .list();
    }

    /** A report's first result stands, unless it was a failure. */
    void record(List<Settled> results, Instant now) {
        database.write(
                """
                insert into settle_results as earlier (report_id, result, settled_at)
                {rows}
                on conflict (report_id) do update set result = excluded.result, settled_at = excluded.settled_at
                  where earlier.result = 'failed'""",
                Columns.of(results)
                        .text(Settled::reportId)
                        .name(Settled::result)
                        .time(_ -> now));
    }

    private void noteStanding(NewReport report) {
        switch (report.outcome) {
            case CallbackOutcome.Disputed notice ->
                disputes.note(report.accountId, notice.dispute(), report.stamp.at());
            case CallbackOutcome.MethodWithdrawn notice ->
                mandates.withdrawn(report.accountId, notice.token(), report.stamp);
            case CallbackOutcome.Reported _,
                    CallbackOutcome.TransferNotice _,
                    CallbackOutcome.Ignored _,
                    CallbackOutcome.Malformed _,
                    CallbackOutcome.BadSignature _,
                    CallbackOutcome.Unverifiable _ -> {}
        }
    }

    /** A notice counts only for the account that signed it. */
    private boolean isOwnTransfer(String accountId, String number) {
        return database.sql("""
        select exists (select from refunds where refund_no = :number and account_id = :account)
          or exists (select from payouts where payout_no = :number and account_id = :account)""")
                .param("number", number)
                .param("account", accountId)
                .query(Boolean.class)
                .single();
    }

    private void insert(List<Row> rows) {
        database.write(
                """
                insert into reports (id, account_id, source, received_at, traceparent, raw_headers, raw_body, note,
                  order_no, attempt_no, provider_ref, receipt_id, status, amount_minor, currency, paid_at, failure_code)
                {rows}""",
                Columns.of(rows)
                        .text(Row::id)
                        .text(row -> row.report().accountId)
                        .name(row -> row.report().source)
                        .time(row -> row.report().stamp.at())
                        .text(row -> row.report().stamp.traceparent())
                        .text(row -> row.report().rawHeaders)
                        .bytes(row -> row.report().rawBody)
                        .text(row -> row.report().note())
                        .text(Row::orderNo)
                        .text(row -> row.event(PaidEvent::attemptNo))
                        .text(row -> row.event(PaidEvent::providerRef))
                        .text(row -> row.event(PaidEvent::receiptId))
                        .name(row -> row.event(PaidEvent::status))
                        .bigint(row -> row.event(event -> event.amount().minorUnits()))
                        .text(row ->
                                row.event(event -> event.amount().currency().code()))
                        .time(row -> row.event(PaidEvent::paidAt))
                        .text(row -> row.event(PaidEvent::failureCode)));
    }

    private static Report read(ResultSet row, int index) throws SQLException {
        return new Report(
                row.getString("id"),
                row.getString("account_id"),
                row.getString("order_no"),
                row.getString("attempt_no"),
                row.getString("provider_ref"),
                row.getString("receipt_id"),
                Names.parse(PaidEvent.Status.class, row.getString("status")),
                Sql.money(row),
                Sql.instant(row, "paid_at"),
                row.getString("failure_code"),
                row.getString("traceparent"));
    }
}
