package io.paystream.simulators.wechat;

import io.paystream.simulators.wire.Callback;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A merchant's orders, by their out_trade_no. */
public final class Orders {
    /** Named as WeChat's trade_type is. */
    public enum Product {
        NATIVE,
        MWEB,
        JSAPI,
        APP
    }

    /** An order, with the request that placed it. */
    public record Order(
            String number,
            Product product,
            String prepayId,
            JsonNode request,
            Instant linkExpiresAt,
            Instant expiresAt,
            String state,
            @Nullable Payment payment) {
        public long total() {
            return request.path("amount").path("total").longValue();
        }

        String appId() {
            return request.path("appid").stringValue();
        }

        private Order with(String nextState, @Nullable Payment paid) {
            return new Order(number, product, prepayId, request, linkExpiresAt, expiresAt, nextState, paid);
        }
    }

    public record Payment(String transactionId, String number, long total, String openid, Instant paidAt) {}

    private static final Pattern NUMBER = Pattern.compile("[0-9A-Za-z_|*-]{6,32}");
    private static final Pattern ADDRESS = Pattern.compile("[0-9.]{7,15}|[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+");
    private static final Pattern H5_TYPE = Pattern.compile("Wap|iOS|Android");

    private final Contract contract;
    private final Platform platform;
    private final String baseUrl;
    private final Clock clock;
    private final Map<String, Order> byNumber = new ConcurrentHashMap<>();
    private final Map<String, String> numbersByPrepayId = new ConcurrentHashMap<>();
    private final Map<String, Payment> payments = new ConcurrentHashMap<>();

    Orders(Contract contract, Platform platform, String baseUrl, Clock clock) {
        this.contract = contract;
        this.platform = platform;
        this.baseUrl = baseUrl;
        this.clock = clock;
    }

    public Optional<Order> find(String number) {
        return Optional.ofNullable(byNumber.get(number));
    }

    public List<Payment> payments() {
        return List.copyOf(payments.values());
    }

    /** Pays an order whose cashier is already open, as this many fen whatever it asked for. */
    public Callback pay(String number, long total) {
        Order paid;
        synchronized (this) {
            Order order = byNumber.get(number);
            if (order == null
                    || !order.state().equals("NOTPAY")
                    || !clock.instant().isBefore(order.expiresAt())) {
                throw new IllegalStateException("The order is unknown, paid, closed or past its time");
            }
            String openid = order.request().path("payer").path("openid").asString(WebAuthorization.OPENID);
            var payment = new Payment(Wire.id("4200000001"), number, total, openid, clock.instant());
            payments.put(payment.transactionId(), payment);
            paid = order.with("SUCCESS", payment);
            byNumber.put(number, paid);
        }
        String notifyUrl = paid.request().path("notify_url").stringValue();
        return platform.notification(
                notifyUrl, "TRANSACTION.SUCCESS", describe(paid).toString());
    }

    /** Empty if this merchant has no such link, or it has run out. */
    Optional<Order> openedBy(String prepayId) {
        return Optional.ofNullable(numbersByPrepayId.get(prepayId))
                .flatMap(this::find)
                .filter(order -> clock.instant().isBefore(order.linkExpiresAt()));
    }

    Optional<Payment> payment(String transactionId) {
        return Optional.ofNullable(payments.get(transactionId));
    }

    synchronized void markRefunded(String number) {
        byNumber.computeIfPresent(number, (_, order) -> order.with("REFUND", order.payment()));
    }

    ObjectNode place(Product product, Fields request) {
        String prepayId = store(checked(product, request)).prepayId();
        return switch (product) {
            case NATIVE -> Wire.object().put("code_url", Cashier.CODE_PREFIX + prepayId);
            case MWEB -> Wire.object().put("h5_url", baseUrl + Cashier.PAGE + "?prepay_id=" + prepayId);
            case JSAPI, APP -> Wire.object().put("prepay_id", prepayId);
        };
    }

    private Order checked(Product product, Fields request) {
        contract.requireMerchant(request.text("mchid", 32));
        contract.boundApp(request);
        request.text("description", 127);
        request.notifyUrl();
        Fields amount = request.object("amount");
        amount.fen("total");
        if (amount.has("currency")) {
            amount.requireYuan();
        }
        if (product == Product.JSAPI) {
            request.object("payer").text("openid", 128);
        } else if (product == Product.MWEB) {
            request.object("scene_info").matching("payer_client_ip", ADDRESS);
            request.object("scene_info").object("h5_info").matching("type", H5_TYPE);
        }
        Instant now = clock.instant();
        Instant asked = request.has("time_expire") ? request.time("time_expire") : now.plus(Duration.ofDays(7));
        return new Order(
                request.matching("out_trade_no", NUMBER),
                product,
                "wx" + Crypto.randomHex(16),
                request.json(),
                now.plus(product == Product.MWEB ? Duration.ofMinutes(5) : Duration.ofHours(2)),
                asked.isBefore(now.plusSeconds(60)) ? now.plusSeconds(60) : asked,
                "NOTPAY",
                null);
    }

    private synchronized Order store(Order order) {
        Order earlier = byNumber.putIfAbsent(order.number(), order);
        if (earlier == null) {
            numbersByPrepayId.put(order.prepayId(), order.number());
            return order;
        }
        if (!earlier.state().equals("NOTPAY")) {
            throw new ApiError(400, earlier.payment() == null ? "ORDER_CLOSED" : "ORDERPAID", "订单已结束");
        }
        if (earlier.product() != order.product() || !earlier.request().equals(order.request())) {
            throw new ApiError(403, "OUT_TRADE_NO_USED", "商户订单号重复");
        }
        return earlier;
    }

    /** An order that is past its time reads NOTPAY until it is closed. */
    ObjectNode query(String number, Map<String, String> parameters) {
        contract.requireMerchant(parameters.get("mchid"));
        return describe(existing(number));
    }

    synchronized ObjectNode close(String number, Fields request) {
        contract.requireMerchant(request.text("mchid", 32));
        Order order = existing(number);
        if (order.payment() != null) {
            throw new ApiError(400, "ORDERPAID", "订单已支付");
        }
        byNumber.put(number, order.with("CLOSED", null));
        return Wire.object();
    }

    private Order existing(String number) {
        return find(number).orElseThrow(() -> new ApiError(404, "ORDER_NOT_EXIST", "订单不存在"));
    }

    private ObjectNode describe(Order order) {
        ObjectNode json = Wire.object()
                .put("appid", order.appId())
                .put("mchid", contract.mchId())
                .put("out_trade_no", order.number())
                .put("trade_state", order.state());
        Payment payment = order.payment();
        if (payment != null) {
            json.put("transaction_id", payment.transactionId())
                    .put("trade_type", order.product().name())
                    .put("bank_type", "OTHERS")
                    .put("attach", "")
                    .put("success_time", Wire.time(payment.paidAt()));
            json.putObject("payer").put("openid", payment.openid());
            json.putObject("amount")
                    .put("total", payment.total())
                    .put("payer_total", payment.total())
                    .put("currency", "CNY")
                    .put("payer_currency", "CNY");
        }
        return json;
    }
}
