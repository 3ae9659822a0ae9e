package io.paystream.channels.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.Deadline;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.Mode;
import io.paystream.provider.Payload;
import io.paystream.provider.Scene;
import io.paystream.provider.Session;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Opens payments. Only a QR code is asked of Alipay; in the other scenes the payer carries our signed request there. */
final class Checkout {
    // Alipay takes 1 minute to 15 days, counted from when the request reaches it and by its own clock.
    private static final Duration MIN_LIFE = Duration.ofMinutes(2);
    private static final Duration MAX_LIFE = Duration.ofDays(15).minusMinutes(10);
    private static final Duration MAX_QR_LIFE = Duration.ofHours(2);
    private static final int MAX_SUBJECT_BYTES = 256;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");

    /** Failures of Alipay's own, and signs that a trade under this number exists. */
    private static final Pattern UNDECIDED =
            Pattern.compile("|isp\\..*|.*SYSTEM_ERROR|.*-call-limited|ACQ\\.(TRADE_HAS_SUCCESS|CONTEXT_INCONSISTENT)");

    private static final Set<String> SELLER_FAULTS = Set.of(
            "isv.insufficient-isv-permissions",
            "isv.insufficient-user-permissions",
            "isv.illegal-client-ip",
            "ACQ.ACCESS_FORBIDDEN",
            "ACQ.PARTNER_ERROR",
            "ACQ.SELLER_BEEN_BLOCKED",
            "ACQ.SELLER_NOT_EXIST",
            "ACQ.MERCHANT_STATUS_NOT_NORMAL");

    private final Gateway gateway;

    Checkout(Gateway gateway) {
        this.gateway = gateway;
    }

    /** An app's order string names no gateway, so with a real app's keys a test account would take real money. */
    static boolean offers(App app, Scene scene) {
        return switch (scene) {
            case PAGE, H5, QR -> true;
            case APP -> app.account().mode() == Mode.LIVE || app.isSandboxApp();
            case JSAPI -> false;
        };
    }

    CreateOutcome open(App app, CreateRequest request) {
        if (!offers(app, request.scene())) {
            return new CreateOutcome.Refused("unsupported_scene", "This Alipay account does not offer the scene");
        }
        Yuan.Objection objection = Yuan.objectionTo(request.amount(), 1).orElse(null);
        if (objection != null) {
            return new CreateOutcome.Refused(objection.code(), objection.message());
        }
        Instant expiresAt = expiry(request);
        Map<String, String> order = new HashMap<>(Map.of(
                "out_trade_no", request.attemptNo(),
                "total_amount", request.amount().toDecimal(),
                "subject", subject(request.subject(), request.attemptNo()),
                "time_expire", ChinaTime.format(expiresAt)));
        if (request.scene() == Scene.QR) {
            app.qrProductCode().ifPresent(code -> order.put("product_code", code));
            return precreate(app, request, order, expiresAt);
        }
        return new CreateOutcome.Opened(new Session(request.attemptNo(), carried(app, request, order), expiresAt));
    }

    private Payload carried(App app, CreateRequest request, Map<String, String> order) {
        Map<String, String> addresses = new HashMap<>(Map.of("notify_url", request.callbackUrl()));
        if (request.scene() == Scene.APP) {
            order.put("product_code", "QUICK_MSECURITY_PAY");
            String form = Gateway.signedForm(app, "alipay.trade.app.pay", request.createdAt(), addresses, order);
            return new Payload.Sdk(Map.of("order_string", form));
        }
        boolean onPhone = request.scene() == Scene.H5;
        order.put("product_code", onPhone ? "QUICK_WAP_WAY" : "FAST_INSTANT_TRADE_PAY");
        String returnUrl = request.returnUrl();
        if (returnUrl != null) {
            addresses.put("return_url", returnUrl);
            if (onPhone) {
                order.put("quit_url", returnUrl);
            }
        }
        String method = onPhone ? "alipay.trade.wap.pay" : "alipay.trade.page.pay";
        return new Payload.Redirect(
                gateway.url(app) + "?" + Gateway.signedForm(app, method, request.createdAt(), addresses, order));
    }

    private CreateOutcome precreate(App app, CreateRequest request, Map<String, String> order, Instant expiresAt) {
        Answer answer = gateway.call(
                app,
                "alipay.trade.precreate",
                Map.of("notify_url", request.callbackUrl()),
                order,
                Deadline.ofOneCall());
        return switch (answer) {
            case Answer.Accepted accepted -> {
                Message reply = accepted.message();
                if (!reply.text("out_trade_no").equals(request.attemptNo()) || !reply.has("qr_code")) {
                    yield new CreateOutcome.Unknown("Alipay's reply has no code for this attempt");
                }
                yield new CreateOutcome.Opened(
                        new Session(request.attemptNo(), new Payload.Qr(reply.text("qr_code")), expiresAt));
            }
            case Answer.Declined declined
            when isFinal(declined) -> {
                boolean accountAtFault = SELLER_FAULTS.contains(declined.subCode())
                        || AccountProbe.credentialBehind(declined.subCode()).isPresent();
                yield new CreateOutcome.Refused(declined.subCode(), declined.cause(), accountAtFault);
            }
            case Answer.Declined _, Answer.Unverified _, Answer.Missing _ -> new CreateOutcome.Unknown(answer.cause());
        };
    }

    private static boolean isFinal(Answer.Declined declined) {
        return declined.code().startsWith("4")
                && !UNDECIDED.matcher(declined.subCode()).matches();
    }

    /** Never from the clock, so that a repeated request opens the same session. */
    private static Instant expiry(CreateRequest request) {
        Instant earliest = request.createdAt().plus(MIN_LIFE);
        Instant latest = request.createdAt().plus(request.scene() == Scene.QR ? MAX_QR_LIFE : MAX_LIFE);
        Instant wanted = request.expiresAt().isBefore(earliest) ? earliest : request.expiresAt();
        return (wanted.isAfter(latest) ? latest : wanted).truncatedTo(ChronoUnit.SECONDS);
    }

    /** Alipay forbids three characters, whose full-width forms read the same to a payer. */
    static String subject(String given, String ifBlank) {
        String allowed = UNPRINTABLE
                .matcher(given)
                .replaceAll(" ")
                .replace('/', '／')
                .replace('=', '＝')
                .replace('&', '＆')
                .strip();
        // The encoder stops before the first character that does not fit whole.
        CharBuffer characters = CharBuffer.wrap(allowed);
        UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(MAX_SUBJECT_BYTES), true);
        return allowed.isEmpty() ? ifBlank : allowed.substring(0, characters.position());
    }
}
