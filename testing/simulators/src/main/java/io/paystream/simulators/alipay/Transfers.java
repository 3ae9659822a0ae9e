package io.paystream.simulators.alipay;

import io.paystream.simulators.alipay.AlipaySimulator.Payout;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** Payouts to Alipay accounts, from a balance that never runs out. */
final class Transfers {
    private static final String INVALID = "INVALID_PARAMETER";
    private static final long REMARK_FROM_FEN = 5_000_000;
    private static final Map<String, String> IDENTITY_PATTERNS = Map.of(
            "ALIPAY_USER_ID", "2088\\d{12}",
            "ALIPAY_LOGON_ID", ".+@.+|[\\d-]{8,17}",
            "ALIPAY_OPEN_ID", "[\\w-]{40,}");

    private final Map<String, Payout> payouts = new LinkedHashMap<>();
    private final Clock clock;

    Transfers(Clock clock) {
        this.clock = clock;
    }

    synchronized Map<String, String> send(Call call) {
        if (!call.merchant().certified()) {
            throw new Rejection("40001", "isv.missing-app-cert-sn");
        }
        String number = numberIn(call);
        long fen = call.fen("trans_amount", 10, INVALID);
        JsonNode payee = call.content().path("payee_info");
        String type = payee.path("identity_type").asString("");
        Rejection.unless(!call.text("order_title").isBlank() && IDENTITY_PATTERNS.containsKey(type), INVALID);
        Rejection.unless(
                !type.equals("ALIPAY_LOGON_ID")
                        || !payee.path("name").asString("").isBlank(),
                INVALID);
        Rejection.unless(
                payee.path("identity").asString("").matches(IDENTITY_PATTERNS.getOrDefault(type, "")),
                "PAYEE_NOT_EXIST");
        Rejection.unless(fen < REMARK_FROM_FEN || !call.text("remark").isBlank(), "MEMO_REQUIRED_IN_TRANSFER_ERROR");
        String orderId = Wire.DAY.format(clock.instant()) + "1100700%017d".formatted(payouts.size() + 1);
        Payout payout = payouts.computeIfAbsent(
                number, _ -> new Payout(call.merchant().sellerId(), number, orderId, fen, "SUCCESS", call.content()));
        Rejection.unless(
                payout.fen() == fen && payout.request().path("payee_info").equals(payee), "PAYMENT_INFO_INCONSISTENCY");
        return describe(payout);
    }

    synchronized Map<String, String> query(Call call) {
        Payout payout = payouts.get(numberIn(call));
        if (payout == null || !payout.sellerId().equals(call.merchant().sellerId())) {
            throw Rejection.business("ORDER_NOT_EXIST");
        }
        Map<String, String> reply = describe(payout);
        if (payout.status().equals("SUCCESS")) {
            reply.put("trans_amount", Wire.yuan(payout.fen()));
        } else if (!payout.status().equals("DEALING")) {
            reply.put("error_code", "PAYEE_ACCOUNT_STATUS_ERROR");
        }
        return reply;
    }

    synchronized Payout change(String outBizNo, String status) {
        Payout old = Objects.requireNonNull(payouts.get(outBizNo), "No such payout");
        var changed = new Payout(old.sellerId(), outBizNo, old.orderId(), old.fen(), status, old.request());
        payouts.put(outBizNo, changed);
        return changed;
    }

    synchronized List<Payout> all() {
        return List.copyOf(payouts.values());
    }

    static Map<String, String> describe(Payout payout) {
        return new HashMap<>(
                Map.of("out_biz_no", payout.outBizNo(), "order_id", payout.orderId(), "status", payout.status()));
    }

    private static String numberIn(Call call) {
        Rejection.unless(
                call.text("product_code").equals("TRANS_ACCOUNT_NO_PWD")
                        && call.text("biz_scene").equals("DIRECT_TRANSFER"),
                INVALID);
        return call.number("out_biz_no", INVALID);
    }
}
