package io.paystream.simulators.jd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.simulators.ChannelSimulator;
import io.paystream.simulators.wire.Callback;
import io.paystream.simulators.wire.SimulatorServer;
import io.paystream.simulators.wire.SimulatorServer.Request;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** JD Pay's cashiers, services and statements for one merchant, on a loopback port. */
public final class JdSimulator implements ChannelSimulator {
    public static final String NOT_FOUND_CODE = "SIM005";

    private static final String PAGE_CASHIER = "/page/jdpay/saveOrder";
    private static final String H5_CASHIER = "/h5/jdpay/saveOrder";
    private static final String PAY = "/pay";

    private final Trades trades = new Trades();
    private final Clock clock;
    private final JdApi api;
    private final SimulatorServer server;
    private volatile boolean sendsCallbacks = true;

    private JdSimulator(Clock clock) {
        this.clock = clock;
        api = new JdApi(trades, clock, this::announce);
        server = new SimulatorServer(this::serve);
    }

    public static JdSimulator start(Clock clock) {
        return new JdSimulator(clock);
    }

    @Override
    public String method() {
        return "jd";
    }

    @Override
    public Map<String, String> variables() {
        return Map.of(
                "PAYSTREAM_CHANNELS_JD_TEST_API_BASE",
                server.url(),
                "PAYSTREAM_CHANNELS_JD_TEST_PAGE_BASE",
                server.url() + "/page",
                "PAYSTREAM_CHANNELS_JD_TEST_H5_BASE",
                server.url() + "/h5",
                "PAYSTREAM_CHANNELS_JD_TEST_FILE_BASE",
                server.url());
    }

    @Override
    public Map<String, String> credentials() {
        Base64.Encoder base64 = Base64.getEncoder();
        return Map.of(
                "merchant", Wire.MERCHANT,
                "private_key",
                        base64.encodeToString(Wire.MERCHANT_KEYS.getPrivate().getEncoded()),
                "jd_public_key", base64.encodeToString(Wire.JD_KEYS.getPublic().getEncoded()),
                "des_key", base64.encodeToString(Wire.DES_KEY),
                "statement_key", Wire.STATEMENT_KEY);
    }

    /** For outages, and for losing or holding replies. */
    public SimulatorServer server() {
        return server;
    }

    public Trades trades() {
        return trades;
    }

    /** While off, no callback leaves by itself. */
    public void setSendsCallbacks(boolean sends) {
        sendsCallbacks = sends;
    }

    /** Turns the next refund down, and books nothing. */
    public void refuseNextRefund(String code, String description) {
        api.refuseNextRefund(new Refusal(code, description));
    }

    public void startRefundsAs(Trade.State state) {
        api.startRefundsAs(state);
    }

    /** Gives a payment or refund another state, and gives the callback about it, unsent. */
    public Callback finish(String tradeNum, Trade.State state) {
        return callback(trades.change(tradeNum, state));
    }

    @Override
    public void pay(JsonNode session) {
        JsonNode payload = session.path("payload");
        if (!session.path("render_type").asString("").equals("form")
                || !List.of(server.url() + PAGE_CASHIER, server.url() + H5_CASHIER)
                        .contains(payload.path("action").asString(""))) {
            throw new IllegalStateException("The session is not a form for this cashier");
        }
        Map<String, String> form = new HashMap<>();
        payload.path("fields")
                .properties()
                .forEach(field -> form.put(field.getKey(), field.getValue().asString()));
        announce(book(checkForm(form), null, Trade.State.SUCCEEDED));
    }

    /** Pays the form, and gives the callback unsent. */
    public Callback payQuietly(Map<String, String> form) {
        return callback(book(checkForm(form), null, Trade.State.SUCCEEDED));
    }

    /** The same, but books another amount. */
    public Callback payQuietly(Map<String, String> form, long fen) {
        return callback(book(checkForm(form), fen, Trade.State.SUCCEEDED));
    }

    /** Plays a payer who gets only this far. */
    public void tryToPay(Map<String, String> form, Trade.State state) {
        book(checkForm(form), null, state);
    }

    private Trade book(Call call, @Nullable Long fen, Trade.State state) {
        return trades.pay(new Trade(
                call.number("tradeNum"),
                "",
                call.fields().apply("tradeName"),
                fen == null ? call.amount() : fen,
                state,
                clock.instant(),
                call.url("notifyUrl")));
    }

    /** The lifetime is counted from the form's own time. JD may count it from the posting. */
    private Call checkForm(Map<String, String> form) {
        Call call = Call.ofForm(form);
        if (call.require("tradeName", "\\P{Cc}+").getBytes(UTF_8).length > 128) {
            throw new Refusal("SIM004", "参数错误: tradeName");
        }
        call.require("orderType", "0|1");
        call.require("userId", ".{1,64}");
        call.require("ip", ".{0,16}");
        call.url("callbackUrl");
        if (clock.instant()
                .isAfter(call.tradeTime().plusSeconds(Long.parseLong(call.require("expireTime", "[1-9]\\d{0,6}"))))) {
            throw new Refusal("SIM009", "The order has expired");
        }
        return call;
    }

    private Response serve(Request request) {
        try {
            return switch (request.method().equals("POST") ? request.uri().getPath() : "") {
                case "/service/query" -> JdApi.answer(request, api::query);
                case "/service/refund" -> JdApi.answer(request, api::refund);
                case "/service/queryRefund" -> JdApi.answer(request, api::listRefunds);
                case "/api/download.do" -> OrderFiles.download(Browser.form(request), trades, clock.instant());
                case PAGE_CASHIER, H5_CASHIER -> {
                    Map<String, String> form = Browser.form(request);
                    yield Browser.page(
                            "CNY " + BigDecimal.valueOf(checkForm(form).amount(), 2), PAY, form, "Pay");
                }
                case PAY -> payInBrowser(checkForm(Browser.form(request)));
                default -> Response.of(404, "text/plain", "Not found");
            };
        } catch (Refusal | IllegalArgumentException e) {
            return Response.of(400, "text/plain; charset=utf-8", String.valueOf(e.getMessage()));
        }
    }

    private Response payInBrowser(Call call) {
        Trade paid = book(call, null, Trade.State.SUCCEEDED);
        announce(paid);
        // On the way back to the merchant, and only there, 0 means paid.
        Map<String, String> result = new TreeMap<>(Map.of(
                "tradeNum", paid.tradeNum(),
                "amount", Long.toString(paid.fen()),
                "currency", "CNY",
                "tradeTime", Call.TIME.format(paid.time()),
                "status", "0"));
        String sign = Wire.sign(Call.signedText(result));
        result.replaceAll((_, value) -> Wire.encrypt(value));
        result.put("sign", sign);
        return Browser.page("Paid", call.url("callbackUrl"), result, "Return to the merchant");
    }

    private void announce(Trade trade) {
        if (sendsCallbacks) {
            callback(trade).sendInBackground();
        }
    }

    private static Callback callback(Trade trade) {
        return new Callback(
                trade.notifyUrl(),
                Map.of("Content-Type", "application/xml"),
                JdApi.message(trade.elements()).getBytes(UTF_8));
    }

    @Override
    public void close() {
        server.close();
    }
}
