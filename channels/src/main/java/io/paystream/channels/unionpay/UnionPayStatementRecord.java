package io.paystream.channels.unionpay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.paystream.channels.statement.Cell;
import io.paystream.channels.statement.Checks;
import io.paystream.channels.statement.StatementFile;
import io.paystream.channels.statement.Times;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.StatementRow;
import io.paystream.provider.statement.StatementRow.Status;
import io.paystream.provider.statement.UnreadableStatementException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** One line of a ZM file: 41 fields, each a fixed number of bytes wide, with a space between them. */
final class UnionPayStatementRecord {
    private static final int[] WIDTHS = {
        3, 11, 11, 6, 10, 19, 12, 4, 2, 21, 2, 32, 2, 6, 10, 13, 13, 4, 15, 2, 2, 6, 2, 4, 32, 1, 21, 15, 1, 15, 32, 13,
        13, 8, 32, 13, 13, 12, 2, 1, 131
    };
    private static final int RECORD_BYTES = 607;
    private static final Currency CNY = Currency.of("CNY");

    private record Field(String name, int offset, int width) {}

    private static final Field CODE = new Field("the transaction code", 0, 3);
    private static final Field TIME = new Field("the time", 35, 10);
    private static final Field AMOUNT = new Field("the amount", 66, 12);
    private static final Field QUERY_ID = new Field("queryId", 87, 21);
    private static final Field ORDER_ID = new Field("orderId", 112, 32);
    private static final Field FEE = new Field("the fee", 166, 13);
    private static final Field SETTLEMENT = new Field("the settlement amount", 180, 13);
    private static final Field TYPE = new Field("txnType", 215, 2);
    private static final Field MERCHANT = new Field("merId", 293, 15);

    private final int line;
    /** One character for each byte of the line in GBK. */
    private final String bytes;

    UnionPayStatementRecord(int line, String text) {
        this.line = line;
        this.bytes = isAscii(text) ? text : new String(text.getBytes(StatementFile.GBK), ISO_8859_1);
        if (bytes.length() < RECORD_BYTES) {
            throw new UnreadableStatementException(
                    line,
                    "it has " + bytes.length() + " bytes and a record of UnionPay's ZM file has " + RECORD_BYTES
                            + ", so the file is cut off, was edited or is another file");
        }
        int end = 0;
        for (int field = 0; field < WIDTHS.length - 1; field++) {
            end += WIDTHS[field];
            if (bytes.charAt(end++) != ' ') {
                throw new UnreadableStatementException(
                        line, "field " + (field + 1) + " does not end where it does in UnionPay's ZM file");
            }
        }
    }

    void checkMerchant(ReadOptions options) {
        String merchant = cell(MERCHANT).text();
        if (options.owner() != null && !merchant.equals(options.owner())) {
            Checks.owner(Checks.line(line), merchant, options);
        }
    }

    /** The transaction code differs between products, so the type goes by txnType. */
    StatementRow toRow(@Nullable LocalDate clearingDay) {
        String txnType = cell(TYPE).text();
        StatementRow.Type type = switch (txnType) {
            case "01" -> StatementRow.Type.PAYMENT;
            case "04", "31" -> StatementRow.Type.REFUND;
            case "12" -> StatementRow.Type.PAYOUT;
            default -> StatementRow.Type.OTHER;
        };
        String queryId = id(QUERY_ID);
        return new StatementRow(
                line,
                type,
                Status.SUCCEEDED,
                type == StatementRow.Type.OTHER && cell(ORDER_ID).isEmpty() ? null : id(ORDER_ID),
                queryId,
                new Money(digits(AMOUNT, 0), CNY),
                new Money(-signed(FEE), CNY),
                time(queryId, clearingDay),
                cell(CODE).text() + "/" + txnType);
    }

    /** 1 if the merchant is credited with the amount, -1 if debited, and 0 if no money moves. */
    int direction(StatementRow row) {
        return switch (row.type()) {
            case PAYMENT -> 1;
            case REFUND, PAYOUT -> -1;
            case DISPUTE, DISPUTE_REVERSAL, OTHER ->
                Long.signum(signed(SETTLEMENT) + row.fee().minorUnits());
        };
    }

    /** All that can be checked without the summary. */
    void checkSettlement(StatementRow row) {
        long expected = direction(row) * row.amount().minorUnits() - row.fee().minorUnits();
        if (row.type() != StatementRow.Type.OTHER && signed(SETTLEMENT) != expected) {
            throw cell(SETTLEMENT).refusal("is not what the amount and the fee come to, " + new Money(expected, CNY));
        }
    }

    private Instant time(String queryId, @Nullable LocalDate clearingDay) {
        long time = digits(TIME, 0);
        int month = (int) (time / 100_000_000);
        try {
            return LocalDateTime.of(
                            year(queryId, month, clearingDay),
                            month,
                            (int) (time / 1_000_000 % 100),
                            (int) (time / 10_000 % 100),
                            (int) (time / 100 % 100),
                            (int) (time % 100))
                    .toInstant(Times.CHINA);
        } catch (DateTimeException _) {
            throw cell(TIME).refusal("is not a month, day and time");
        }
    }

    /** The time has none. A queryId has the same time behind its third and fourth digits, which are the year's. */
    private int year(String queryId, int month, @Nullable LocalDate clearingDay) {
        if (queryId.regionMatches(4, bytes, TIME.offset(), 4) && isDigits(queryId, 2, 4)) {
            return 2000 + Integer.parseInt(queryId, 2, 4, 10);
        }
        if (clearingDay == null) {
            throw cell(TIME).refusal("has no year. Give the whole zip, or the statement's day");
        }
        return clearingDay.getYear() + Math.round((clearingDay.getMonthValue() - month) / 12f);
    }

    private long signed(Field field) {
        long fen = digits(field, 1);
        char sign = bytes.charAt(field.offset());
        if (sign != 'C' && sign != 'D' && fen != 0) {
            throw cell(field).refusal("does not start with C or D");
        }
        return sign == 'D' ? -fen : fen;
    }

    private long digits(Field field, int skipped) {
        int start = field.offset() + skipped;
        int end = field.offset() + field.width();
        if (!isDigits(bytes, start, end)) {
            throw cell(field).refusal("is not " + (end - start) + " digits");
        }
        return Long.parseLong(bytes, start, end, 10);
    }

    private String id(Field field) {
        Cell cell = cell(field);
        if (cell.isEmpty() || !cell.text().chars().allMatch(character -> character > ' ' && character <= '~')) {
            throw cell.refusal("is not an id");
        }
        return cell.text();
    }

    private Cell cell(Field field) {
        return Cell.of(line, field.name(), bytes.substring(field.offset(), field.offset() + field.width()));
    }

    private static boolean isDigits(String text, int start, int end) {
        for (int i = start; i < end; i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }
}
