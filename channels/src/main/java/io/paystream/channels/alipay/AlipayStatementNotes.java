package io.paystream.channels.alipay;

import io.paystream.channels.statement.Cell;
import io.paystream.channels.statement.Checks;
import io.paystream.channels.statement.Row;
import io.paystream.channels.statement.Table;
import io.paystream.money.Currency;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.UnreadableStatementException;
import java.io.IOException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines that start with #: the account and the days above the table, and the totals below it. */
final class AlipayStatementNotes {
    /** An account's number is its partner id followed by the currency's code. */
    private static final String YUAN_ACCOUNT = "0156";

    private static final int MAX_NOTE_CELLS = 4;
    private static final String DATE = "\\[(\\d{4})年(\\d{1,2})月(\\d{1,2})日[^]]*]";
    private static final Pattern ACCOUNT = Pattern.compile("#账号:\\[([^]]+)]");
    private static final Pattern DAYS = Pattern.compile("#起始日期:" + DATE + "终止日期:" + DATE);
    private static final String TOTALS = ":(\\d{1,10})笔,商家实收(?:退款)?共-?(\\d{1,15}(?:\\.\\d{1,2})?)元";
    private static final Pattern PAYMENTS = Pattern.compile("#交易合计" + TOTALS);
    private static final Pattern REFUNDS = Pattern.compile("#退款合计" + TOTALS);

    private record Note(String where, Matcher parts) {
        int number(int group) {
            return Integer.parseInt(parts.group(group));
        }
    }

    private AlipayStatementNotes() {}

    /** A remark can start with # too, but its row has more in it. */
    static boolean isNote(Row row) {
        return row.first().startsWith("#") && row.filled().size() <= MAX_NOTE_CELLS;
    }

    /** Gives the statement's day, unless it is of several or does not say. */
    static @Nullable LocalDate checkTitles(Table table, ReadOptions options) {
        Note account = find(table.titles(), ACCOUNT);
        Note days = find(table.titles(), DAYS);
        if ((account == null && options.owner() != null) || (days == null && options.day() != null)) {
            throw new UnreadableStatementException(
                    table.header().line(),
                    "the lines #账号 and #起始日期 are not above the header, so the account and the day cannot be checked");
        }
        if (account != null && !account.parts().group(1).equals(options.owner() + YUAN_ACCOUNT)) {
            Checks.owner(account.where(), account.parts().group(1), options);
        }
        return days == null ? null : checkDays(days, options);
    }

    private static @Nullable LocalDate checkDays(Note days, ReadOptions options) {
        LocalDate first;
        LocalDate end;
        try {
            first = LocalDate.of(days.number(1), days.number(2), days.number(3));
            end = LocalDate.of(days.number(4), days.number(5), days.number(6));
        } catch (DateTimeException _) {
            throw new UnreadableStatementException(days.where() + ": 起始日期 or 终止日期 is not a date");
        }
        boolean oneDay = !end.isAfter(first.plusDays(1));
        if (!oneDay && options.day() != null) {
            throw new UnreadableStatementException(days.where() + ": this statement runs from " + first + " to " + end
                    + ". Give that of " + options.day() + " alone");
        }
        Checks.day(days.where(), first, options);
        return oneDay ? first : null;
    }

    /** Reads to the end of the file, from the first note below the rows. */
    static void checkFooter(Table table, @Nullable Row first, AlipayStatementRows rows) throws IOException {
        boolean paymentsChecked = false;
        boolean refundsChecked = false;
        for (Row row = first; row != null; row = table.next()) {
            if (!isNote(row)) {
                throw new UnreadableStatementException(
                        row.line(),
                        Cell.quote(row.first()) + " follows the end of the table, where only # lines should");
            }
            paymentsChecked |= check(find(List.of(row), PAYMENTS), "交易合计", rows.payments(), rows.firstOtherKind());
            refundsChecked |= check(find(List.of(row), REFUNDS), "退款合计", rows.refunds(), rows.firstOtherKind());
        }
        if (!paymentsChecked || !refundsChecked) {
            throw table.cutOff("its totals, #交易合计 and #退款合计");
        }
    }

    private static boolean check(
            @Nullable Note note, String name, AlipayStatementRows.Totals read, @Nullable Cell otherKind) {
        if (note == null) {
            return false;
        }
        long count = Long.parseLong(note.parts().group(1));
        if (count > read.rows && otherKind != null) {
            throw otherKind.refusal("is not 交易 or 退款, and " + name + " counts a row that was not found");
        }
        long received = new BigDecimal(note.parts().group(2)).movePointRight(2).longValueExact();
        Checks.count(note.where(), "the count in " + name, count, read.rows);
        Checks.total(note.where(), "商家实收 in " + name, received, read.received, Currency.of("CNY"));
        return true;
    }

    private static @Nullable Note find(List<Row> rows, Pattern pattern) {
        for (Row row : rows) {
            String text = Normalizer.normalize(String.join(",", row.filled()), Normalizer.Form.NFKC);
            Matcher parts = pattern.matcher(text.replaceAll("\\s", ""));
            if (parts.lookingAt()) {
                return new Note(Checks.line(row.line()), parts);
            }
        }
        return null;
    }
}
