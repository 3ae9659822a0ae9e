package io.paystream.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.stream.IntStream;

/** Books payments by SQL as the gateway would, through the ledger's triggers, but with no orders behind them. */
final class LedgerSeeder implements AutoCloseable {
    /** Each batch is folded into the totals before the next, since the gateway never has days to fold at once. */
    private static final Duration BATCH_SPAN = Duration.ofMinutes(30);

    // The order numbers are as long as real ones, and like them they grow with time.
    private static final String BOOK = """
            with paid as (
              select 'BN' || right(?, 12) || lpad((? + n - 1)::text, 10, '0') as order_no, amount, fee,
                ?::timestamptz + (n - 1) * ? * interval '1 microsecond' as at
              from unnest(?::bigint[], ?::bigint[]) with ordinality as given (amount, fee, n)),
            pending as (
              insert into pending_funds (order_no, account, paid_at, amount_minor, fee_minor, remaining_minor)
              select order_no, ?, at, amount, fee, amount - fee from paid)
            insert into ledger_entries (subject, step, leg, account, kind, amount, at)
            select order_no, 'paid', leg, account, kind, signed, at from paid, lateral (values
              (1, ?, 'receipt', amount), (2, ?, 'receipt', -amount), (3, ?, 'fee', fee), (4, ?, 'fee', -fee)
            ) legs (leg, account, kind, signed)""";

    private final Connection connection;
    private final String receivable;

    LedgerSeeder(Target target, String channelAccountId) throws SQLException {
        connection = target.connect();
        receivable = "test:" + Api.CURRENCY + ":channel_receivable:" + channelAccountId;
    }

    /** The gateway would otherwise spend these measurements asking the channel about earlier, unpaid orders. */
    void postponeFollowUps() throws SQLException {
        try (Statement sql = connection.createStatement()) {
            // Skipping locked rows avoids a deadlock with the worker. Each pass takes what the last one missed.
            for (int pass = 0; pass < 3; pass++) {
                sql.execute("""
                        update jobs set due_at = now() + interval '1 day' where ctid = any(array(
                          select ctid from jobs where kind = 'follow_up' and due_at < now() + interval '1 hour'
                          for update skip locked))""");
            }
        }
    }

    /** Books the payments numbered from {@code from} up to, but without, {@code to}. */
    void book(History history, int from, int to) throws SQLException {
        String pending = history.account("merchant_pending");
        int batch = (int) Math.max(1, BATCH_SPAN.dividedBy(history.step()));
        try (PreparedStatement sql = connection.prepareStatement(BOOK);
                Statement fold = connection.createStatement()) {
            sql.setString(1, history.merchant().id());
            sql.setLong(4, history.step().toNanos() / 1000);
            sql.setString(7, pending);
            sql.setString(8, receivable);
            sql.setString(9, pending);
            sql.setString(10, pending);
            sql.setString(11, history.account("fee_income"));
            for (int first = from; first < to; first += batch) {
                int end = Math.min(first + batch, to);
                sql.setInt(2, first);
                sql.setObject(3, history.paidAt(first).atOffset(ZoneOffset.UTC));
                sql.setObject(
                        5,
                        IntStream.range(first, end)
                                .mapToLong(History::amountMinor)
                                .toArray());
                sql.setObject(
                        6,
                        IntStream.range(first, end).mapToLong(History::feeMinor).toArray());
                sql.executeUpdate();
                fold.execute("select fold_ledger_totals()");
            }
        }
    }

    /** Does what autovacuum would have done long ago, had the payments come over days. */
    void vacuum() throws SQLException {
        try (Statement sql = connection.createStatement()) {
            sql.execute("vacuum (analyze) ledger_entries, ledger_recent, ledger_totals, pending_funds");
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
