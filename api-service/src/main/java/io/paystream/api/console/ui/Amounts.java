package io.paystream.api.console.ui;

import io.paystream.money.Currency;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Decimals as people read and type them. Nothing is ever rounded. */
public final class Amounts {
    // No grouping marks, since "1,000" is one in some countries and a thousand in others.
    private static final Pattern TYPED = Pattern.compile("[0-9]{1,18}(\\.[0-9]{1,18})?");

    private Amounts() {}

    /** Such as {@code 1,234.50}. */
    public static String shown(long units, int decimals) {
        return String.format(Locale.ROOT, "%,." + decimals + "f", BigDecimal.valueOf(units, decimals));
    }

    public static String shown(long minorUnits, String currency) {
        return shown(minorUnits, Currency.of(currency).exponent());
    }

    static String typed(long units, int decimals) {
        return BigDecimal.valueOf(units, decimals).toPlainString();
    }

    /** Empty unless it is a whole number of units. */
    static OptionalLong parse(String typed, int decimals) {
        try {
            return TYPED.matcher(typed).matches()
                    ? OptionalLong.of(
                            new BigDecimal(typed).movePointRight(decimals).longValueExact())
                    : OptionalLong.empty();
        } catch (ArithmeticException _) {
            return OptionalLong.empty();
        }
    }
}
