package io.paystream.api.order;

import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.order.Order;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.util.RawValue;

/** Everything that has happened to an order, oldest first. */
@Component
final class Timelines {
    record Entry(Instant at, String kind, Object detail) {}

    // The rank orders what happens within one millisecond. A report that names this order from another account is not
    // part of its story. Raw messages stay in the database: they can hold the platform's own details.
    private static final String STORY = """
            with own_reports as (
              select * from reports r where order_no = :order
                and exists (select from attempts a where a.order_no = :order and a.account_id = r.account_id)),
            events as (select * from outbox where key = :order and sequence is not null),
            subjects (subject) as (
              select :order union all select refund_no from refunds where order_no = :order
              union all select payout_no from payouts where reference in (select refund_no from refunds where order_no = :order)
              union all select id from surpluses where order_no = :order
              union all select id from disputes where order_no = :order)
            select received_at as at, 1 as rank, id, source as kind,
              json_build_object('report_id', id, 'attempt_no', attempt_no, 'status', status, 'channel_ref', receipt_id,
                'amount_minor', amount_minor, 'currency', currency, 'failure_code', failure_code) as detail
            from own_reports
            union all
            select s.settled_at, 2, r.id, 'settle_result', json_build_object('report_id', r.id, 'result', s.result)
            from own_reports r join settle_results s on s.report_id = r.id
            union all
            select s.created_at, 3, s.id, 'surplus',
              json_build_object('surplus_id', s.id, 'reason', s.reason, 'channel_ref', s.receipt_id,
                'amount_minor', r.amount_minor, 'currency', r.currency)
            from surpluses s join receipts r using (account_id, receipt_id) where s.order_no = :order or s.assigned_order_no = :order
            union all
            select created_at, 3, refund_no, 'refund',
              json_build_object('refund_no', refund_no, 'refund_ref', refund_ref, 'surplus_id', surplus_id, 'status', status,
                'amount_minor', amount_minor, 'currency', currency, 'failure_code', failure_code, 'payout_no', payout_no)
            from refunds where order_no = :order
            union all
            select min(at), 4, subject, 'posting',
              json_build_object('subject', subject, 'step', step, 'entries', json_agg(json_build_object(
                'account_type', split_part(account, ':', 3), 'kind', kind,
                'debit_minor', greatest(amount, 0), 'credit_minor', greatest(-amount, 0)) order by leg))
            from ledger_entries where subject = any(array(select subject from subjects)) group by subject, step
            union all
            select s.created_at, 4, s.id, 'settlement',
              json_build_object('settlement_id', s.id, 'net_minor', i.net_minor, 'payout_no', s.payout_no,
                'payout_status', (select status from payouts where payout_no = s.payout_no))
            from settlement_items i join settlements s on s.id = i.settlement_id where i.order_no = :order
            union all
            select created_at, 3 + 2 * sequence, id, 'event',
              json_build_object('event_id', id, 'event_type', topic, 'sequence', sequence)
            from events
            union all
            select coalesce((last.try ->> 'at')::timestamptz, e.created_at), 4 + 2 * e.sequence, d.endpoint_id, 'delivery',
              json_build_object('event_id', e.id, 'event_type', e.topic, 'endpoint_id', d.endpoint_id,
                'status', d.status, 'tries', cardinality(d.history), 'http_status', last.try -> 'http_status',
                'error', last.try -> 'error', 'retry_at', rfc3339(d.retry_at))
            from events e join webhook_endpoints w on w.app_id = e.audience
            join deliveries d on d.endpoint_id = w.id and d.event_id = e.id,
            lateral (select d.history[cardinality(d.history)]::json as try) last
            order by at, rank, id""";

    private final Database database;

    Timelines(Database database) {
        this.database = database;
    }

    List<Entry> of(Order order) {
        List<Entry> entries = new ArrayList<>();
        order.attempts()
                .forEach(attempt ->
                        entries.add(new Entry(attempt.createdAt(), "attempt", OrderView.AttemptView.of(attempt))));
        entries.addAll(database.sql(STORY)
                .param("order", order.orderNo())
                .query((row, _) ->
                        new Entry(Sql.instant(row, "at"), row.getString("kind"), new RawValue(row.getString("detail"))))
                .list());
        entries.sort(Comparator.comparing(Entry::at));
        return entries;
    }
}
