package io.paystream.channels.jd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.time.BeijingTime;
import io.paystream.money.Currency;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.Payload;
import io.paystream.provider.Session;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** The form that a payer's browser posts. JD hears of the attempt only then. */
final class PaymentForm {
    /** JD's own default. Whether it allows more is unknown. */
    private static final Duration LONGEST_LIFE = Duration.ofDays(7);

    private static final int MAX_NAME_BYTES = 128;
    private static final int MAX_URL_CHARACTERS = 256;
    private static final int MAX_IP_CHARACTERS = 16;
    /** Physical goods would need a delivery address, which an order does not have. */
    private static final String VIRTUAL_GOODS = "1";

    private PaymentForm() {}

    static boolean takes(Currency currency) {
        return currency.code().equals("CNY");
    }

    static CreateOutcome open(Merchant merchant, String action, CreateRequest request) {
        if (!takes(request.amount().currency())) {
            return new CreateOutcome.Refused("unsupported_currency", "JD Pay takes only CNY");
        }
        HttpUrl returnUrl = request.returnUrl() == null
                ? HttpUrl.get(request.callbackUrl()).resolve("/")
                : HttpUrl.parse(request.returnUrl());
        if (returnUrl == null || returnUrl.toString().length() > MAX_URL_CHARACTERS) {
            return new CreateOutcome.Refused(
                    "unsupported_return_url", "JD Pay takes an http or https return URL of up to 256 characters");
        }
        Duration wanted = Duration.between(request.createdAt(), request.expiresAt());
        long seconds = Math.clamp(wanted.plusNanos(999_999_999).toSeconds(), 1, LONGEST_LIFE.toSeconds());
        String name = tradeName(request.subject());
        SortedMap<String, String> fields = new TreeMap<>();
        fields.put("tradeNum", request.attemptNo());
        fields.put("tradeName", name.isEmpty() ? request.attemptNo() : name);
        fields.put("tradeTime", BeijingTime.format(request.createdAt()));
        fields.put("amount", Long.toString(request.amount().minorUnits()));
        fields.put("currency", "CNY");
        fields.put("orderType", VIRTUAL_GOODS);
        // JD remembers who paid under a user id and skips their login next time, so two payers must never share one.
        fields.put("userId", request.attemptNo());
        fields.put("callbackUrl", returnUrl.toString());
        fields.put("notifyUrl", request.callbackUrl());
        fields.put("expireTime", Long.toString(seconds));
        String ip = request.payer().ip();
        if (ip != null && !ip.isBlank() && ip.length() <= MAX_IP_CHARACTERS) {
            fields.put("ip", ip);
        }
        return new CreateOutcome.Opened(new Session(
                request.attemptNo(),
                new Payload.Form(action, seal(merchant, fields)),
                request.createdAt().plusSeconds(seconds)));
    }

    /** The signature covers the values in the clear, and those that stay in the clear. */
    private static Map<String, String> seal(Merchant merchant, SortedMap<String, String> secret) {
        SortedMap<String, String> form = new TreeMap<>(secret);
        form.put("version", Envelope.VERSION);
        form.put("merchant", merchant.number());
        String signed = form.entrySet().stream()
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(Collectors.joining("&"));
        secret.forEach((name, value) -> form.put(name, Cryptography.encrypt(value, merchant.desKey())));
        form.put("sign", Cryptography.sign(signed, merchant.privateKey()));
        return form;
    }

    /** JD's limit may count bytes or characters, so bytes are counted. An encoder stops at a whole character. */
    static String tradeName(String subject) {
        String line = subject.replaceAll("[\\p{Cc}\\p{Cs}]", " ").strip();
        CharBuffer unread = CharBuffer.wrap(line);
        UTF_8.newEncoder().encode(unread, ByteBuffer.allocate(MAX_NAME_BYTES), true);
        return line.substring(0, unread.position()).strip();
    }
}
