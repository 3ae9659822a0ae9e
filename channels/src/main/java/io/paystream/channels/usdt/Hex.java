package io.paystream.channels.usdt;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hex in a node's replies. Ethereum writes {@code 0x} before it and TRON does not. */
final class Hex {
    static final int ADDRESS_DIGITS = 40;
    static final int WORD_DIGITS = 64;

    private static final Pattern DIGITS = Pattern.compile("(?:0x)?([0-9a-fA-F]+)");

    private Hex() {}

    /** The digits in lower case and with no prefix, or empty unless the text is exactly so many of them. */
    static Optional<String> digits(String text, int count) {
        return digits(text).filter(digits -> digits.length() == count);
    }

    static Optional<String> digits(String text) {
        Matcher matcher = DIGITS.matcher(text);
        return matcher.matches() ? Optional.of(matcher.group(1).toLowerCase(Locale.ROOT)) : Optional.empty();
    }

    /** A field of 32 bytes, such as a hash. */
    static String word(JsonFields object, String name) throws UnreadableMessageException {
        return digits(object.text(name), WORD_DIGITS)
                .orElseThrow(() -> object.invalid(name, "must be 32 bytes in hex"));
    }

    static long quantity(JsonFields object, String name, long max) throws UnreadableMessageException {
        String text = object.text(name);
        return digits(text)
                .filter(_ -> text.startsWith("0x"))
                .map(digits -> new BigInteger(digits, 16))
                .filter(number -> number.compareTo(BigInteger.valueOf(max)) <= 0)
                .orElseThrow(() -> object.invalid(name, "must be a hex number up to " + max))
                .longValue();
    }

    /** The low 20 bytes, whatever stands before them: a topic's padding, TRON's 41, or too few zeros. */
    static String address(String digits) {
        return ("0".repeat(ADDRESS_DIGITS) + digits).substring(digits.length());
    }
}
