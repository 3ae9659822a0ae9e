package io.paystream.simulators.unionpay;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A request whose merchant, signature and common fields are right. */
record Call(Map<String, String> fields) {
    static final ZoneOffset BEIJING = ZoneOffset.ofHours(8);
    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMddHHmmss").withZone(BEIJING);

    private static final String URL = "https?://\\S{1,248}";
    private static final Map<String, Pattern> RULES = new ConcurrentHashMap<>();

    static Call check(Map<String, String> fields) {
        if (!Parties.MER_ID.equals(fields.get("merId"))) {
            throw new Refusal("31", "商户状态不正确");
        }
        if (!Parties.MERCHANT.hasSigned(fields)) {
            throw new Refusal("11", "验证签名失败");
        }
        var call = new Call(fields);
        call.require("version", "5\\.1\\.0");
        call.require("encoding", "(?i)UTF-8");
        call.require("signMethod", "01");
        call.require("accessType", "0");
        call.time("txnTime");
        return call;
    }

    String require(String name, String rule) {
        String value = fields.getOrDefault(name, "");
        if (!RULES.computeIfAbsent(rule, Pattern::compile).matcher(value).matches()) {
            throw new Refusal(value.isEmpty() ? "13" : "10", "报文格式错误: " + name);
        }
        return value;
    }

    void requireKind(String txnType, String txnSubType, String bizType) {
        require("txnType", txnType);
        require("txnSubType", txnSubType);
        require("bizType", bizType);
    }

    Instant time(String name) {
        try {
            return TIME.parse(require(name, "\\d{14}"), Instant::from);
        } catch (DateTimeParseException _) {
            throw new Refusal("10", "报文格式错误: " + name);
        }
    }

    String url(String name) {
        return require(name, URL);
    }

    String orderId() {
        return require("orderId", "[0-9A-Za-z]{8,32}");
    }

    String txnTime() {
        return require("txnTime", "\\d{14}");
    }

    long amount() {
        return Long.parseLong(require("txnAmt", "[1-9]\\d{0,11}"));
    }
}
