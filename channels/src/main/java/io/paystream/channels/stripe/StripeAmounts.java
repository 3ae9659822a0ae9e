package io.paystream.channels.stripe;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Converts between our minor units and Stripe's, which are not always those of ISO 4217. */
final class StripeAmounts {
    // Stripe describes UGX both with and without decimals, and gives no unit for IQD or LYD. A wrong guess would
    // charge a multiple of the price.
    private static final Set<String> UNSUPPORTED = Set.of("USDT", "UGX", "IQD", "LYD");

    private StripeAmounts() {}

    static boolean supports(Currency currency) {
        return !UNSUPPORTED.contains(currency.code());
    }

    /** Empty if Stripe cannot charge exactly this amount. */
    static OptionalLong toStripe(Money amount) {
        if (!supports(amount.currency())) {
            return OptionalLong.empty();
        }
        int exponent = exponent(amount.currency());
        long units;
        try {
            units = amount.toUnits(exponent);
        } catch (ArithmeticException _) {
            return OptionalLong.empty();
        }
        // Card networks carry two decimals, so Stripe wants a third one to be 0.
        return exponent == 3 && units % 10 != 0 ? OptionalLong.empty() : OptionalLong.of(units);
    }

    /** Empty if it is not a whole number of our minor units, or is more than one payment can be. */
    static Optional<Money> fromStripe(long units, Currency currency) {
        try {
            return Optional.of(Money.fromUnits(units, exponent(currency), currency))
                    .filter(amount -> Math.absExact(amount.minorUnits()) <= Money.MAX_MINOR_UNITS);
        } catch (ArithmeticException _) {
            return Optional.empty();
        }
    }

    /** Reads a field in the currency of its object. */
    static Money positive(JsonFields object, String field) throws UnreadableMessageException {
        return read(object, field, object.wholeNumber(field, 1, Long.MAX_VALUE));
    }

    /** Reads a field that may be zero or negative, as those of a balance transaction are. */
    static Money signed(JsonFields object, String field) throws UnreadableMessageException {
        return read(object, field, units(object, field));
    }

    static long units(JsonFields object, String field) throws UnreadableMessageException {
        return object.wholeNumber(field, -Money.MAX_MINOR_UNITS, Money.MAX_MINOR_UNITS);
    }

    /** Reads units that were taken from this field, in the currency of its object. */
    static Money read(JsonFields object, String field, long units) throws UnreadableMessageException {
        Currency currency =
                currency(object.text("currency")).orElseThrow(() -> object.invalid("currency", "is not supported"));
        return fromStripe(units, currency).orElseThrow(() -> object.invalid(field, "is not an amount in " + currency));
    }

    static String code(Currency currency) {
        return currency.code().toLowerCase(Locale.ROOT);
    }

    static Optional<Currency> currency(String stripeCode) {
        return Currency.find(stripeCode.toUpperCase(Locale.ROOT)).filter(StripeAmounts::supports);
    }

    private static int exponent(Currency currency) {
        return switch (currency.code()) {
            case "ISK" -> 2;
            case "MGA" -> 0;
            default -> currency.exponent();
        };
    }
}
