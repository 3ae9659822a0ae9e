package io.paystream.channels.alipay;

import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.PaidEvent;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** The plain fields of a reply or a notice. Those asked for are checked, and the others are left alone. */
record Message(Map<String, String> fields, String raw) {
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private static final Pattern WORD = Pattern.compile("[!-~]{1,64}");
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,12}(\\.\\d{1,2})?");
    private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    /** A number keeps its own digits, since Alipay writes an amount now as a string and now as a number. */
    static Message ofJson(String json) throws UnreadableMessageException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser parser = JSON.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new UnreadableMessageException("body", "must be a JSON object");
            }
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonToken value = parser.nextToken();
                if (value.isScalarValue() && value != JsonToken.VALUE_NULL) {
                    fields.put(name, parser.getString());
                }
                parser.skipChildren();
            }
        } catch (JacksonException _) {
            throw new UnreadableMessageException("body", "is not valid JSON, or repeats a field");
        }
        return new Message(fields, json);
    }

    /** Empty if the field is absent. */
    String text(String name) {
        return fields.getOrDefault(name, "");
    }

    boolean has(String name) {
        return !text(name).isBlank();
    }

    /** An id or a code, which is safe to store and to log. */
    String word(String name) throws UnreadableMessageException {
        return optionalWord(name)
                .orElseThrow(() -> new UnreadableMessageException(name, "must be 1 to 64 ASCII characters"));
    }

    Optional<String> optionalWord(String name) {
        return Optional.of(text(name)).filter(text -> WORD.matcher(text).matches());
    }

    /** Binds a reply to the request that it answers. */
    void require(String name, String asked) throws UnreadableMessageException {
        if (!text(name).equals(asked)) {
            throw new UnreadableMessageException(name, "is not the one that was asked about");
        }
    }

    Money amount(String name, Currency currency) throws UnreadableMessageException {
        if (AMOUNT.matcher(text(name)).matches()) {
            BigDecimal units = new BigDecimal(text(name))
                    .movePointRight(currency.exponent())
                    .stripTrailingZeros();
            if (units.scale() <= 0 && units.signum() > 0 && units.longValue() <= Money.MAX_MINOR_UNITS) {
                return new Money(units.longValueExact(), currency);
            }
        }
        throw new UnreadableMessageException(name, "must be a positive amount of " + currency);
    }

    /** The payment that this message tells of. Its total is the order's price, whatever coupons the payer used. */
    PaidEvent receipt(App app, String paidAtName) throws UnreadableMessageException {
        Currency currency = has("trans_currency")
                ? Currency.find(text("trans_currency"))
                        .orElseThrow(() -> new UnreadableMessageException("trans_currency", "is not a known currency"))
                : Yuan.CURRENCY;
        String attemptNo = word("out_trade_no");
        return new PaidEvent(
                app.account().id(),
                attemptNo,
                attemptNo,
                word("trade_no"),
                PaidEvent.Status.SUCCEEDED,
                amount("total_amount", currency),
                has(paidAtName) ? time(paidAtName) : null,
                null,
                raw);
    }

    private Instant time(String name) throws UnreadableMessageException {
        Instant time;
        try {
            time = ChinaTime.parse(text(name));
        } catch (DateTimeException _) {
            throw new UnreadableMessageException(name, "must be a time such as 2024-02-29 08:30:00");
        }
        if (time.isBefore(Instant.EPOCH) || time.isAfter(END_OF_TIME)) {
            throw new UnreadableMessageException(name, "is out of range");
        }
        return time;
    }
}
