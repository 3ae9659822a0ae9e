package io.paystream.channels.unionpay;

import io.paystream.channels.statement.Checks;
import io.paystream.channels.statement.Lines;
import io.paystream.channels.statement.StatementFile;
import io.paystream.channels.statement.StatementFile.Part;
import io.paystream.money.Currency;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.StatementRow;
import io.paystream.provider.statement.UnreadableStatementException;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The printed report, RD, and the sums of the rows that it is held against. */
final class UnionPayStatementSummary {
    private static final Currency CNY = Currency.of("CNY");
    private static final Pattern MERCHANT = Pattern.compile("商户代码[:：]\\s*([0-9A-Za-z]+)");
    private static final Pattern DAY = Pattern.compile("清算日期[:：]\\s*(\\d{8})");
    /** The count, and then debit and credit of the amounts, of the fees and of what is cleared. */
    private static final Pattern TOTALS =
            Pattern.compile("\\s*总计\\s+(\\d{1,10})" + "\\s+(\\d{1,15}\\.\\d{2})".repeat(6));

    private final String where;
    private final LocalDate day;
    private final MatchResult totals;
    private long rows;
    private long debited;
    private long credited;
    private long fees;

    private UnionPayStatementSummary(String where, LocalDate day, MatchResult totals) {
        this.where = where;
        this.day = day;
        this.totals = totals;
    }

    /** Null if the statement came without one. */
    static @Nullable UnionPayStatementSummary find(StatementFile statement, ReadOptions options) throws IOException {
        List<Part> reports = statement.named(name -> name.startsWith("RD"));
        if (reports.isEmpty()) {
            return null;
        }
        Part report = reports.size() == 1
                ? reports.getFirst()
                : statement.only(name -> name.startsWith("RD2010"), "RD2010 file");
        return read(report, options);
    }

    private static UnionPayStatementSummary read(Part report, ReadOptions options) throws IOException {
        Lines lines = report.lines(StatementFile.GBK);
        LocalDate day = null;
        UnionPayStatementSummary summary = null;
        for (String line = lines.next(); line != null; line = lines.next()) {
            String where = Checks.line(lines.number()) + " of " + report.name();
            Matcher merchant = MERCHANT.matcher(line);
            if (merchant.find()) {
                Checks.owner(where, merchant.group(1), options);
            }
            Matcher date = DAY.matcher(line);
            if (date.find()) {
                day = Checks.compactDay(where, date.group(1), options);
            }
            Matcher totals = TOTALS.matcher(line);
            if (summary == null && day != null && totals.lookingAt()) {
                summary = new UnionPayStatementSummary(where, day, totals.toMatchResult());
            }
        }
        if (summary == null) {
            throw new UnreadableStatementException(report.name() + " has no 清算日期 followed by a line of totals, 总计."
                    + " To read the statement without this check, give the ZM file alone");
        }
        return summary;
    }

    LocalDate day() {
        return day;
    }

    boolean isOfAnIdleDay() {
        return stated(1) == 0;
    }

    void add(StatementRow row, int direction) {
        rows++;
        fees += row.fee().minorUnits();
        if (direction > 0) {
            credited += row.amount().minorUnits();
        } else if (direction < 0) {
            debited += row.amount().minorUnits();
        }
    }

    void check() {
        Checks.count(where, "交易笔数", stated(1), rows);
        Checks.total(where, "the debit of 交易金额", stated(2), debited, CNY);
        Checks.total(where, "the credit of 交易金额", stated(3), credited, CNY);
        Checks.total(where, "the net of 费用", stated(4) - stated(5), fees, CNY);
    }

    /** The count, or an amount in fen. */
    private long stated(int group) {
        return Long.parseLong(totals.group(group).replace(".", ""));
    }
}
