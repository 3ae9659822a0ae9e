package io.paystream.channels.alipay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.CallbackOutcome;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Callbacks. Payments, refunds and payouts all report to one URL, as signed forms. */
final class Notices {
    private static final String PAYOUT_CHANGED = "alipay.fund.trans.order.changed";

    private Notices() {}

    static CallbackOutcome verify(App app, byte[] body) {
        // A character for each byte: the signature covers bytes in whichever charset the notice names, and all that is
        // read from it is ASCII.
        String raw = new String(body, ISO_8859_1);
        Map<String, String> fields = decode(raw).orElse(null);
        if (fields == null) {
            return new CallbackOutcome.BadSignature("The body is not a URL-encoded form with each field once");
        }
        String sign = fields.remove("sign");
        fields.remove("sign_type");
        if (sign == null) {
            return new CallbackOutcome.BadSignature("The callback has no signature");
        }
        if (!Rsa2.verifies(Rsa2.content(fields).getBytes(ISO_8859_1), sign, app.alipayKey())) {
            return new CallbackOutcome.BadSignature("The signature does not verify with " + app.alipayKeyName());
        }
        // One key of Alipay's may sign for many merchants, so a good signature does not say whose money it is.
        var notice = new Message(fields, raw);
        boolean isAboutTrade = !notice.has("msg_method");
        if (!notice.text("app_id").equals(app.id())) {
            return new CallbackOutcome.BadSignature("The callback is for another app_id");
        }
        if (isAboutTrade && !notice.text("seller_id").equals(app.sellerId())) {
            return new CallbackOutcome.BadSignature("The callback is for another seller_id");
        }
        try {
            return isAboutTrade ? aboutTrade(app, notice) : subscribed(notice);
        } catch (UnreadableMessageException e) {
            return new CallbackOutcome.Malformed(e.reason());
        }
    }

    private static CallbackOutcome aboutTrade(App app, Message notice) throws UnreadableMessageException {
        String status = notice.text("trade_status");
        // A refund's notice still says TRADE_SUCCESS, or TRADE_CLOSED if nothing is left.
        if (!status.equals("TRADE_FINISHED")) {
            if (notice.has("out_biz_no")) {
                return new CallbackOutcome.TransferNotice(notice.word("out_biz_no"));
            }
            if (notice.has("gmt_refund") || !notice.text("refund_fee").matches("[0.]*")) {
                return new CallbackOutcome.Ignored("A refund that has no number of ours");
            }
        }
        return switch (status) {
            case "TRADE_SUCCESS", "TRADE_FINISHED" -> new CallbackOutcome.Reported(notice.receipt(app, "gmt_payment"));
            case "WAIT_BUYER_PAY", "TRADE_CLOSED" -> new CallbackOutcome.Ignored(status + " moves no payment");
            // The signed return of the payer's browser is one such.
            case "" -> new CallbackOutcome.Ignored("A message without a trade_status moves no payment");
            default -> throw new UnreadableMessageException("trade_status", "is not a known one");
        };
    }

    private static CallbackOutcome subscribed(Message notice) throws UnreadableMessageException {
        String method = notice.word("msg_method");
        return method.equals(PAYOUT_CHANGED)
                ? new CallbackOutcome.TransferNotice(
                        Message.ofJson(notice.text("biz_content")).word("out_biz_no"))
                : new CallbackOutcome.Ignored(method + " moves no payment");
    }

    private static Optional<Map<String, String>> decode(String form) {
        if (!form.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            return Optional.empty();
        }
        Map<String, String> fields = new HashMap<>();
        try {
            for (String pair : form.split("&", -1)) {
                // A name is taken as it stands. Decoded, it could hold "&" or "=" and swallow its signed neighbours.
                String[] parts = pair.split("=", 2);
                String value = parts.length == 2 ? URLDecoder.decode(parts[1], ISO_8859_1) : "";
                if (fields.put(parts[0], value) != null) {
                    return Optional.empty();
                }
            }
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
        return Optional.of(fields);
    }
}
