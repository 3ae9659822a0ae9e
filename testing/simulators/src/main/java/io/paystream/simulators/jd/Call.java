package io.paystream.simulators.jd;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The fields of a form or of a document, decrypted, whose merchant and signature are right. */
record Call(UnaryOperator<String> fields) {
    static final ZoneOffset BEIJING = ZoneOffset.ofHours(8);
    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMddHHmmss").withZone(BEIJING);

    private static final Set<String> IN_THE_CLEAR = Set.of("version", "merchant", "sign");
    private static final Map<String, Pattern> RULES = new ConcurrentHashMap<>();

    static Call ofForm(Map<String, String> form) {
        requireMerchant(form.getOrDefault("merchant", ""));
        Map<String, String> clear = new TreeMap<>();
        form.forEach((name, value) ->
                clear.put(name, IN_THE_CLEAR.contains(name) || value.isEmpty() ? value : Wire.decrypt(value)));
        Wire.requireMerchantSigned(signedText(clear), form.getOrDefault("sign", ""));
        return checked(name -> clear.getOrDefault(name, ""));
    }

    static Call ofMessage(String message) {
        requireMerchant(Wire.text(message, "merchant"));
        String document = Wire.disclose(message);
        String sign = Wire.text(document, "sign");
        Wire.requireMerchantSigned(Wire.withoutSign(document), sign);
        if (!document.startsWith(Wire.DECLARATION + "<jdpay>")) {
            throw new Refusal("SIM004", "报文格式错误");
        }
        return checked(name -> Wire.text(document, name));
    }

    static String signedText(Map<String, String> clear) {
        return new TreeMap<>(clear)
                .entrySet().stream()
                        .filter(field -> !field.getKey().equals("sign")
                                && !field.getValue().isEmpty())
                        .map(field -> field.getKey() + "=" + field.getValue())
                        .collect(Collectors.joining("&"));
    }

    private static Call checked(UnaryOperator<String> fields) {
        var call = new Call(fields);
        requireMerchant(fields.apply("merchant"));
        call.require("version", "V2\\.0");
        return call;
    }

    private static void requireMerchant(String merchant) {
        if (!merchant.equals(Wire.MERCHANT)) {
            throw new Refusal("SIM001", "商户不存在");
        }
    }

    String require(String name, String rule) {
        String value = fields.apply(name);
        if (!RULES.computeIfAbsent(rule, Pattern::compile).matcher(value).matches()) {
            throw new Refusal("SIM004", "参数错误: " + name);
        }
        return value;
    }

    String number(String name) {
        return require(name, "[0-9A-Za-z]{1,32}");
    }

    String url(String name) {
        return require(name, "https?://\\S{1,248}");
    }

    long amount() {
        require("currency", "CNY");
        return Long.parseLong(require("amount", "[1-9]\\d{0,12}"));
    }

    Instant tradeTime() {
        try {
            return TIME.parse(require("tradeTime", "\\d{14}"), Instant::from);
        } catch (DateTimeParseException _) {
            throw new Refusal("SIM004", "参数错误: tradeTime");
        }
    }
}
