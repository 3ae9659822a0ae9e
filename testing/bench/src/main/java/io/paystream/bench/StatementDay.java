package io.paystream.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.stream.IntStream;

/** One account's made-up day: its receipts, booked by SQL with no orders behind them, and a statement that nearly agrees. */
record StatementDay(String accountId, LocalDate day, int payments) {
    /** One payment in so many has another amount on the statement, and as many are left out of it. */
    static final int ONE_WRONG_IN = 1000;

    private static final int BATCH = 20_000;
    private static final long MILLIS_A_DAY = Duration.ofDays(1).toMillis();

    private static final String BOOK = """
            insert into receipts (account_id, receipt_id, report_id, provider_ref, attempt_no, amount_minor, currency, paid_at, booked_at)
            select ?, receipt_id, attempt_no, 'fake_' || attempt_no, attempt_no, amount, ?, at, at
            from unnest(?::text[], ?::text[], ?::bigint[], ?::bigint[]) as given (receipt_id, attempt_no, amount, millis), to_timestamp(millis / 1000) at""";

    void book(Target target) throws SQLException {
        try (Connection connection = target.connect();
                PreparedStatement insert = connection.prepareStatement(BOOK);
                Statement sql = connection.createStatement()) {
            insert.setString(1, accountId);
            insert.setString(2, Api.CURRENCY);
            for (int first = 0; first < payments; first += BATCH) {
                int end = Math.min(first + BATCH, payments);
                insert.setObject(
                        3, IntStream.range(first, end).mapToObj(this::receiptId).toArray(String[]::new));
                insert.setObject(
                        4,
                        IntStream.range(first, end)
                                .mapToObj(StatementDay::attemptNo)
                                .toArray(String[]::new));
                insert.setObject(
                        5,
                        IntStream.range(first, end)
                                .mapToLong(History::amountMinor)
                                .toArray());
                insert.setObject(
                        6,
                        IntStream.range(first, end)
                                .mapToLong(this::paidAtMillis)
                                .toArray());
                insert.executeUpdate();
            }
            // Autovacuum and the checkpointer would have had all day.
            sql.execute("vacuum (analyze) receipts");
            sql.execute("checkpoint");
        }
    }

    void writeStatement(Path file) throws IOException {
        try (Writer csv = Files.newBufferedWriter(file)) {
            csv.write(
                    "statement," + accountId + "," + day + "\ntype,status,ref,channel_ref,amount,fee,currency,time\n");
            for (int payment = 0; payment < payments; payment++) {
                // The row in place of one that is left out is a stranger's, so there are as many rows as payments.
                boolean stranger = isWrong(payment + ONE_WRONG_IN / 2);
                csv.write(String.join(
                        ",",
                        "payment",
                        "succeeded",
                        stranger ? "" : attemptNo(payment),
                        receiptId(payment) + (stranger ? "x" : ""),
                        decimal(History.amountMinor(payment) + (isWrong(payment) ? 1 : 0)),
                        decimal(History.feeMinor(payment)),
                        Api.CURRENCY,
                        Instant.ofEpochSecond(paidAtMillis(payment) / 1000) + "\n"));
            }
            csv.write("rows," + payments + "\n");
        }
    }

    private static boolean isWrong(int payment) {
        return payment % ONE_WRONG_IN == ONE_WRONG_IN - 1;
    }

    /** As long as a real channel's, and in no order, which is the hardest case for an index. */
    private String receiptId(int payment) {
        return "txn_" + HexFormat.of().toHexDigits(payment * 0x9E3779B97F4A7C15L)
                + HexFormat.of().toHexDigits(accountId.hashCode());
    }

    private static String attemptNo(int payment) {
        return "PS000" + (1_000_000_000_000_000_000L + payment) + "001";
    }

    /** Between 01:00 and 23:00, where nothing is carried over. */
    private long paidAtMillis(int payment) {
        return day.atTime(1, 0).toInstant(ZoneOffset.UTC).toEpochMilli() + MILLIS_A_DAY * 22 / 24 * payment / payments;
    }

    private static String decimal(long minor) {
        return BigDecimal.valueOf(minor, 2).toPlainString();
    }
}
