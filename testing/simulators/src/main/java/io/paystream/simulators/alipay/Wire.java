package io.paystream.simulators.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How Alipay writes forms, times and amounts. */
final class Wire {
    static final ZoneId BEIJING = ZoneId.of("Asia/Shanghai");
    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(BEIJING);
    static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("yyyyMMdd", Locale.ROOT).withZone(BEIJING);

    private Wire() {}

    static Map<String, String> readForm(@Nullable String form, Charset charset) {
        Map<String, String> fields = new HashMap<>();
        for (String pair : Objects.requireNonNullElse(form, "").split("&", -1)) {
            int split = pair.indexOf('=');
            if (split > 0) {
                try {
                    fields.put(pair.substring(0, split), URLDecoder.decode(pair.substring(split + 1), charset));
                } catch (IllegalArgumentException _) {
                    throw new Rejection("40002", "isv.invalid-encoding");
                }
            }
        }
        return fields;
    }

    static String textToSign(Map<String, String> fields) {
        var text = new StringJoiner("&");
        new TreeMap<>(fields).forEach((name, value) -> {
            if (!name.equals("sign") && !value.isEmpty()) {
                text.add(name + "=" + value);
            }
        });
        return text.toString();
    }

    /** Unlike a request's, the signature of what Alipay sends leaves out {@code sign_type}. */
    static String signedForm(Map<String, String> fields) {
        var form = new StringJoiner("&");
        fields.forEach((name, value) -> form.add(name + "=" + URLEncoder.encode(value, UTF_8)));
        String sign = Keys.sign(textToSign(fields).getBytes(UTF_8));
        return form + "&sign_type=RSA2&sign=" + URLEncoder.encode(sign, UTF_8);
    }

    static Optional<Instant> time(String text) {
        try {
            return Optional.of(TIME.parse(text, Instant::from));
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }

    static String yuan(long fen) {
        return BigDecimal.valueOf(fen, 2).toPlainString();
    }
}
