package io.paystream.channels.unionpay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import java.net.URLDecoder;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A callback or a reply, not yet verified. Its values hold one character for each byte received, so the signature is
 * checked on exactly those bytes, and a statement file takes no more memory than it must.
 */
final class Message {
    static final String YUAN = "156";

    private static final Pattern NAME = Pattern.compile("[^&=]+");
    private static final Pattern ID = Pattern.compile("[\\w-]{1,64}");
    private static final Pattern CODE = Pattern.compile("[0-9A-Z]{2}");
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,12}");

    private final SortedMap<String, String> fields = new TreeMap<>();

    private Message() {}

    static Message ofCallback(byte[] body) throws UnreadableMessageException {
        var message = new Message();
        for (String pair : new String(body, ISO_8859_1).split("&", -1)) {
            message.add(pair, text -> URLDecoder.decode(text, ISO_8859_1));
        }
        return message;
    }

    /** A reply is not URL-encoded. An ampersand between brackets or braces belongs to its value. */
    static Message ofReply(byte[] body) throws UnreadableMessageException {
        var message = new Message();
        int start = 0;
        int closer = -1;
        for (int at = 0; at <= body.length; at++) {
            if (at == body.length || (closer < 0 && body[at] == '&')) {
                message.add(new String(body, start, at - start, ISO_8859_1), UnaryOperator.identity());
                start = at + 1;
            } else if (closer < 0 && (body[at] == '{' || body[at] == '[')) {
                closer = body[at] == '{' ? '}' : ']';
            } else if (body[at] == closer) {
                closer = -1;
            }
        }
        return message;
    }

    private void add(String pair, UnaryOperator<String> decoder) throws UnreadableMessageException {
        int equals = pair.indexOf('=');
        try {
            String name = decoder.apply(pair.substring(0, Math.max(equals, 0)));
            if (!NAME.matcher(name).matches() || fields.put(name, decoder.apply(pair.substring(equals + 1))) != null) {
                throw new UnreadableMessageException("body", "has a field with no name, or repeats one");
            }
        } catch (IllegalArgumentException _) {
            throw new UnreadableMessageException("body", "is not URL-encoded");
        }
    }

    SortedMap<String, String> fields() {
        return fields;
    }

    /** Empty if the field is absent. */
    String get(String name) {
        return fields.getOrDefault(name, "");
    }

    String id(String name) throws UnreadableMessageException {
        return matching(name, ID);
    }

    String code(String name) throws UnreadableMessageException {
        return matching(name, CODE);
    }

    /** UnionPay's own words, which end with the seven-digit code that its support asks for. */
    String words(String name) {
        String words = text(get(name)).replaceAll("\\p{Cc}", " ");
        return words.isBlank() || words.length() > 200 ? "no explanation" : words;
    }

    /** A refund's messages name no currency. */
    Money amount() throws UnreadableMessageException {
        long units = Long.parseLong(matching("txnAmt", AMOUNT));
        String number = fields.getOrDefault("currencyCode", YUAN);
        if (number.equals(YUAN)) {
            return Money.of(units, "CNY");
        }
        return java.util.Currency.getAvailableCurrencies().stream()
                .filter(currency -> currency.getNumericCodeAsString().equals(number))
                .flatMap(currency -> Currency.find(currency.getCurrencyCode()).stream())
                .findFirst()
                .map(currency -> new Money(units, currency))
                .orElseThrow(() -> new UnreadableMessageException("currencyCode", "is not a known currency"));
    }

    /** The whole message as a reply would carry it, so that its signature can be checked again. */
    String evidence() {
        return text(fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(Collectors.joining("&")));
    }

    private String matching(String name, Pattern form) throws UnreadableMessageException {
        if (!form.matcher(get(name)).matches()) {
            throw new UnreadableMessageException(name, "is missing or malformed");
        }
        return get(name);
    }

    private static String text(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
