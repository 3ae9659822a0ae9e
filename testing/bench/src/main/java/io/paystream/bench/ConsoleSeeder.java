package io.paystream.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Writes a month of ended orders by SQL, with their attempts, receipts, events and some refunds, but no postings. */
final class ConsoleSeeder implements AutoCloseable {
    private static final int BATCH = 50_000;

    // One in twenty has expired. The numbers sort before real ones, and their channel's references do not hold them.
    private static final String SEED = """
            with made as (
              select n, 'PS' || lpad(n::text, 22, '0') as order_no, a.id as app_id, a.merchant_id, ?::text as account_id,
                now() - interval '29 days' * (1 - n::float / ?) as at, n % 20 <> 0 as paid, 100 + n * 7919::bigint % 99900 as amount,
                'receipt-' || md5(n::text) as receipt
              from generate_series(?, ?) n
              join (select *, row_number() over () - 1 as place, count(*) over () as apps from apps where merchant_id = any(?)) a
                on a.place = n % 97 % a.apps),
            orders as (
              insert into orders (order_no, app_id, merchant_id, mode, biz_ref, subject, amount_minor, currency, metadata,
                lifetime_seconds, created_at, status, expires_at, sequence, paid_at, channel_ref)
              select order_no, app_id, merchant_id, 'test', 'seeded-' || n, 'Benchmark', amount, 'CNY', '{}', 1800, at,
                case when paid then 'paid' else 'expired' end, at, 1, case when paid then at end, case when paid then receipt end
              from made),
            attempts as (
              insert into attempts (order_no, ordinal, account_id, method, routing, created_at, expires_at, status, caller_waits, provider_ref,
                render_type, payload, session_expires_at)
              select order_no, 1, account_id, 'fake', 'only', at, at, case when paid then 'succeeded' else 'closed' end, false, 'session-' || n,
                'qr', '{"content":"seeded"}', at
              from made),
            receipts as (
              insert into receipts (account_id, receipt_id, report_id, provider_ref, attempt_no, amount_minor, currency, paid_at)
              select account_id, receipt, 'none', 'session-' || n, order_no || '001', amount, 'CNY', at from made where paid),
            refunds as (
              insert into refunds (refund_no, refund_ref, order_no, merchant_id, mode, account_id, receipt_id, amount_minor, currency,
                fee_returned_minor, traceparent, created_at, status, succeeded_at)
              select 'RF' || lpad(n::text, 26, '0'), 'return-' || n, order_no, merchant_id, 'test', account_id, receipt, 1, 'CNY', 0, '',
                at, 'succeeded', at
              from made where n % 20 = 1),
            refs as (insert into attempt_refs select hashtextextended('session-' || n, 0), order_no from made)
            insert into daily_figures as f
            select 'test', at::date, merchant_id, account_id, 'CNY', count(*), count(*) filter (where paid),
              coalesce(sum(amount) filter (where paid), 0), 0
            from made group by 2, 3, 4
            on conflict (mode, day, merchant_id, account_id, currency) do update set attempts = f.attempts + excluded.attempts,
              payments = f.payments + excluded.payments, amount_minor = f.amount_minor + excluded.amount_minor""";

    private final Connection connection;

    ConsoleSeeder(Target target) throws SQLException {
        connection = target.connect();
    }

    void seed(int orders, List<String> merchantIds, String accountId) throws SQLException {
        try (PreparedStatement sql = connection.prepareStatement(SEED);
                Statement plain = connection.createStatement()) {
            sql.setString(1, accountId);
            sql.setInt(2, orders);
            sql.setObject(5, merchantIds.toArray(String[]::new));
            for (int first = 1; first <= orders; first += BATCH) {
                sql.setInt(3, first);
                sql.setInt(4, Math.min(first + BATCH - 1, orders));
                sql.executeUpdate();
            }
            plain.execute("vacuum (analyze) orders, attempts, receipts, refunds, attempt_refs, daily_figures");
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
