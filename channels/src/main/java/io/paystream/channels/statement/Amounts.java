package io.paystream.channels.statement;

import io.paystream.money.Currency;
import io.paystream.money.Money;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads signed amounts exactly, as channels write them and spreadsheets respell them. It never rounds or guesses. */
public final class Amounts {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final int MAX_PLAIN_CHARACTERS = 12;
    private static final int MAX_CHARACTERS = 40;
    private static final Pattern NEGATIVE = Pattern.compile("[-−] ?(.+)|(.+)-|\\((.+)\\)");
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d([.,]\\d+)?[eE][+-]?\\d{1,2}");
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_POINT = Pattern.compile("(\\d+|[1-9]\\d{0,2}([, ']\\d{3})+)(\\.\\d+)?|\\.\\d+");
    private static final Pattern WITH_COMMA = Pattern.compile("(\\d+|[1-9]\\d{0,2}([. ']\\d{3})+)(,\\d+)?");
    private static final Pattern SYMBOL = Pattern.compile("(?<!\\d)\\p{Sc}|\\p{Sc}(?!\\d)");
    private static final Map<String, String> SYMBOLS =
            Map.of("CNY", "¥", "JPY", "¥", "EUR", "€", "GBP", "£", "USD", "$", "CAD", "$", "AUD", "$", "HKD", "$");

    private final @Nullable Boolean decimalComma;
    private final boolean writtenWithPoints;

    private Amounts(Hints hints, boolean writtenWithPoints) {
        this.decimalComma = hints.choice(Hints.DECIMAL_MARK, "point", "comma")
                .map("comma"::equals)
                .orElse(null);
        this.writtenWithPoints = writtenWithPoints;
    }

    /** For a format that is known to write a decimal point, so that 1.250 dinar is no thousand. */
    public static Amounts withPoints(Hints hints) {
        return new Amounts(hints, true);
    }

    public static Amounts ofUnknownStyle(Hints hints) {
        return new Amounts(hints, false);
    }

    /** A row's amount, written in major units. */
    public Money major(Cell cell, Currency currency) {
        return money(cell, read(cell, currency.exponent(), currency), currency);
    }

    /** A row's amount, written in minor units. */
    public Money minor(Cell cell, Currency currency) {
        return money(cell, units(cell, 0), currency);
    }

    /** Any number, such as a total or a count, times ten to the power of {@code decimals}, which is at most 6. */
    public long units(Cell cell, int decimals) {
        return read(cell, decimals, null);
    }

    private static Money money(Cell cell, long minorUnits, Currency currency) {
        if (minorUnits > Money.MAX_MINOR_UNITS || minorUnits < -Money.MAX_MINOR_UNITS) {
            throw cell.refusal("is larger than any payment");
        }
        return new Money(minorUnits, currency);
    }

    private long read(Cell cell, int decimals, @Nullable Currency currency) {
        long plain = plain(cell.text(), decimals);
        if (plain != NOT_PLAIN) {
            return plain;
        }
        if (cell.text().length() > MAX_CHARACTERS) {
            throw cell.refusal("is not an amount");
        }
        String text = withoutSymbol(Normalizer.normalize(cell.text(), Normalizer.Form.NFKC), currency);
        BigDecimal units = signed(cell, text, decimals).movePointRight(decimals);
        if (units.stripTrailingZeros().scale() > 0) {
            throw cell.refusal(decimals == 0 ? "is not a whole number" : "has more than " + decimals + " decimals");
        }
        try {
            return units.longValueExact();
        } catch (ArithmeticException _) {
            throw cell.refusal("is larger than any payment");
        }
    }

    /** Another currency's symbol stays, to be refused, and so does one between digits. */
    private static String withoutSymbol(String text, @Nullable Currency currency) {
        Matcher symbol = SYMBOL.matcher(text);
        return currency != null && symbol.find() && symbol.group().equals(SYMBOLS.get(currency.code()))
                ? symbol.replaceFirst("").strip()
                : text;
    }

    /** What nearly every cell holds: digits, with or without a sign and a point. */
    private long plain(String text, int decimals) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = text.indexOf('.');
        int written = point < 0 ? 0 : text.length() - point - 1;
        boolean doubtful = point >= 0 && (written == 0 || written == 3 || Boolean.TRUE.equals(decimalComma));
        if (doubtful || written > decimals || text.length() == start || text.length() > MAX_PLAIN_CHARACTERS) {
            return NOT_PLAIN;
        }
        long units = 0;
        for (int i = start; i < text.length(); i++) {
            char digit = text.charAt(i);
            if (digit >= '0' && digit <= '9') {
                units = units * 10 + (digit - '0');
            } else if (i != point) {
                return NOT_PLAIN;
            }
        }
        for (int i = written; i < decimals; i++) {
            units *= 10;
        }
        return start == 0 ? units : -units;
    }

    private BigDecimal signed(Cell cell, String text, int decimals) {
        Matcher negative = NEGATIVE.matcher(text);
        if (negative.matches()) {
            return unsigned(cell, negative.replaceFirst("$1$2$3").strip(), decimals)
                    .negate();
        }
        return unsigned(cell, text.startsWith("+") ? text.substring(1) : text, decimals);
    }

    private BigDecimal unsigned(Cell cell, String text, int decimals) {
        if (SCIENTIFIC.matcher(text).matches()) {
            BigDecimal number = new BigDecimal(text.replace(',', '.'));
            if (number.signum() != 0 && number.scale() < decimals) {
                throw cell.refusal("may have been rounded by a spreadsheet. Format the column with all its decimals");
            }
            return number;
        }
        boolean comma = hasDecimalComma(cell, text, decimals);
        if (!(comma ? WITH_COMMA : WITH_POINT).matcher(text).matches()) {
            throw cell.refusal("is not an amount" + (decimalComma == null ? "" : " with that " + Hints.DECIMAL_MARK));
        }
        String ungrouped = text.replace(comma ? "." : ",", "").replace(" ", "").replace("'", "");
        return new BigDecimal(ungrouped.replace(',', '.'));
    }

    private boolean hasDecimalComma(Cell cell, String text, int decimals) {
        if (decimalComma != null) {
            return decimalComma;
        }
        boolean asTheFormatWritesIt = writtenWithPoints && decimals >= 3 && text.contains(".");
        if (!asTheFormatWritesIt && AMBIGUOUS.matcher(text).matches()) {
            throw cell.refusal(
                    "may have decimals or thousands. Set the hint " + Hints.DECIMAL_MARK + " to point or comma");
        }
        int lastComma = text.lastIndexOf(',');
        int lastPoint = text.lastIndexOf('.');
        // The last mark is the decimal one, unless it repeats.
        return lastComma > lastPoint ? text.indexOf(',') == lastComma : text.indexOf('.') != lastPoint;
    }
}
