package io.paystream.channels.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** WeChat's ways with money, time and text. */
final class WechatValues {
    static final Currency YUAN = Currency.of("CNY");
    static final ZoneOffset CHINA = ZoneOffset.ofHours(8);

    private static final DateTimeFormatter TO_THE_SECOND =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(CHINA);
    private static final Pattern CODE = Pattern.compile("\\w{1,64}");
    private static final int LAST_YEAR = 9998;

    private WechatValues() {}

    /** Fen are our minor units. WeChat leaves the currency out where it can only be yuan. */
    static Money money(JsonFields fields, String name) throws UnreadableMessageException {
        Currency currency = Currency.find(fields.optionalText("currency").orElse(YUAN.code()))
                .orElseThrow(() -> fields.invalid("currency", "is unknown"));
        return new Money(fields.wholeNumber(name, 1, Money.MAX_MINOR_UNITS), currency);
    }

    static String format(Instant time) {
        return TO_THE_SECOND.format(time);
    }

    static @Nullable Instant optionalTime(JsonFields fields, String name) throws UnreadableMessageException {
        if (!fields.has(name)) {
            return null;
        }
        try {
            OffsetDateTime time = OffsetDateTime.parse(fields.text(name));
            if (time.toEpochSecond() < 0 || time.getYear() > LAST_YEAR) {
                throw fields.invalid(name, "is out of range");
            }
            return time.toInstant();
        } catch (DateTimeParseException _) {
            throw fields.invalid(name, "must be an RFC 3339 time");
        }
    }

    /** For a field that WeChat may leave out or leave empty. */
    static String textOrEmpty(JsonFields fields, String name) throws UnreadableMessageException {
        return fields.has(name) ? fields.longText(name) : "";
    }

    static String code(JsonFields fields, String name) throws UnreadableMessageException {
        String code = fields.text(name);
        if (!CODE.matcher(code).matches()) {
            throw fields.invalid(name, "must be one word");
        }
        return code;
    }

    /** A signature does not cover the request, so a reply must name what was asked about. */
    static void requireEcho(JsonFields reply, String name, String asked) throws UnreadableMessageException {
        if (!reply.text(name).equals(asked)) {
            throw reply.invalid(name, "is not the one that was asked about");
        }
    }

    /** WeChat counts bytes, and takes no character of four, such as an emoji. Those and controls become spaces. */
    static String fit(String text, int maxBytes) {
        StringBuilder fitted = new StringBuilder();
        int bytes = 0;
        for (int codePoint : text.codePoints().toArray()) {
            boolean taken = Character.isBmpCodePoint(codePoint)
                    && !Character.isSurrogate((char) codePoint)
                    && !Character.isISOControl(codePoint);
            String next = taken ? Character.toString(codePoint) : " ";
            bytes += next.getBytes(UTF_8).length;
            if (bytes > maxBytes) {
                break;
            }
            fitted.append(next);
        }
        return fitted.toString().strip();
    }
}
