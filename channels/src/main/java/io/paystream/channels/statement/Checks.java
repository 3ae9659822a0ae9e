package io.paystream.channels.statement;

import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.UnreadableStatementException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;

/**
 * Holds what a file says of itself against what was expected and what was read. {@code where} starts the message, as
 * "Line 2" or a file's name does.
 */
public final class Checks {
    private Checks() {}

    public static String line(int number) {
        return "Line " + number;
    }

    public static void owner(String where, String stated, ReadOptions options) {
        String expected = options.owner();
        if (expected != null && !expected.equals(stated)) {
            throw new UnreadableStatementException(where + ": this is the statement of another account, "
                    + Cell.quote(stated) + ", and not of " + Cell.quote(expected));
        }
    }

    public static void day(String where, LocalDate stated, ReadOptions options) {
        LocalDate expected = options.day();
        if (expected != null && !expected.equals(stated)) {
            throw new UnreadableStatementException(
                    where + ": this is the statement of another day, " + stated + ", and not of " + expected);
        }
    }

    /** Checks and gives a day that is written as 20240131, as in a file's name. */
    public static LocalDate compactDay(String where, String stated, ReadOptions options) {
        LocalDate day;
        try {
            day = LocalDate.parse(stated, DateTimeFormatter.BASIC_ISO_DATE);
        } catch (DateTimeParseException _) {
            throw new UnreadableStatementException(where + ": " + Cell.quote(stated) + " is not a date");
        }
        day(where, day, options);
        return day;
    }

    public static void count(String where, String what, long stated, long read) {
        if (stated != read) {
            throw mismatch(where, what + " is " + stated + ", but the rows number " + read);
        }
    }

    /** For a file that does not count its own rows. */
    public static void expectedRows(Hints hints, long read) {
        hints.parsed(Hints.EXPECTED_ROWS, Long::valueOf, "a whole number")
                .ifPresent(expected -> count("The hints", Hints.EXPECTED_ROWS, expected, read));
    }

    public static void total(String where, String what, long statedMinor, long readMinor, Currency currency) {
        if (statedMinor != readMinor) {
            throw mismatch(
                    where,
                    what + " is " + new Money(statedMinor, currency) + ", but the rows add up to "
                            + new Money(readMinor, currency));
        }
    }

    static UnreadableStatementException mismatch(String where, String difference) {
        return new UnreadableStatementException(
                where + ": " + difference + ". The file is cut off, or rows were removed, added or changed");
    }
}
