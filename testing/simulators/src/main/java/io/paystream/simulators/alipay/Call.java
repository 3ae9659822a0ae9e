package io.paystream.simulators.alipay;

import java.math.BigDecimal;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request that has passed the gateway's checks. */
record Call(Merchant merchant, Map<String, String> fields, JsonNode content) {
    private static final long MAX_FEN = 10_000_000_000L;

    static Call check(Map<String, String> fields) {
        Merchant merchant = Merchant.withApp(fields.getOrDefault("app_id", ""))
                .orElseThrow(() -> new Rejection("40002", "isv.invalid-app-id"));
        demand("RSA2".equals(fields.get("sign_type")), "isv.invalid-signature-type");
        demand("1.0".equals(fields.get("version")), "isv.invalid-version");
        demand(Wire.time(fields.getOrDefault("timestamp", "")).isPresent(), "isv.invalid-timestamp");
        if (merchant.certified()) {
            demand(fields.containsKey("app_cert_sn"), "isv.missing-app-cert-sn");
            demand(Keys.APP_SN.equals(fields.get("app_cert_sn")), "isv.app-cert-not-exist");
            demand(Keys.ROOT_SN.equals(fields.get("alipay_root_cert_sn")), "isv.invalid-alipay-root-cert-sn");
        } else {
            demand(!fields.containsKey("app_cert_sn"), "isv.app-cert-not-exist");
        }
        demand(Keys.isSignedByApp(Wire.textToSign(fields), fields.getOrDefault("sign", "")), "isv.invalid-signature");
        try {
            return new Call(merchant, fields, JsonMapper.shared().readTree(fields.getOrDefault("biz_content", "{}")));
        } catch (JacksonException _) {
            throw new Rejection("40002", "isv.illegal-json");
        }
    }

    private static void demand(boolean holds, String subCode) {
        if (!holds) {
            throw new Rejection("40002", subCode);
        }
    }

    String method() {
        return field("method");
    }

    /** A common field, empty if it is absent. */
    String field(String name) {
        return fields.getOrDefault(name, "");
    }

    /** A field of {@code biz_content}, empty if it is absent. */
    String text(String name) {
        return content.path(name).asString("");
    }

    /** One of the merchant's own numbers. */
    String number(String name, String subCode) {
        Rejection.unless(text(name).matches("\\w{1,64}"), subCode);
        return text(name);
    }

    long fen(String name, long min, String subCode) {
        Rejection.unless(text(name).matches("\\d{1,9}(\\.\\d{1,2})?"), subCode);
        long fen = new BigDecimal(text(name)).movePointRight(2).longValueExact();
        Rejection.unless(fen >= min && fen <= MAX_FEN, subCode);
        return fen;
    }
}
