package io.paystream.system.channels;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.RefundStatus;
import io.paystream.client.Response;
import io.paystream.simulators.wechat.KeyMode;
import io.paystream.simulators.wechat.SimulatedMerchant;
import io.paystream.simulators.wire.Callback;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Documents;
import io.paystream.system.money.Trader;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Callbacks that are lost, repeated, reordered, wrong or somebody else's, in each channel's own protocol. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChannelCallbackIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.withSimulators();

    private static final List<String> METHODS = List.of("alipay", "wechat", "unionpay", "jd", "stripe");
    private static final Payers payers = new Payers(gateway);

    private final Desk admin = Desk.admin(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final Shop shop = trader.shop();

    @BeforeAll
    static void addPlatformAccounts() {
        METHODS.forEach(method -> payers.addAccount(method, null));
    }

    @Test
    void aLostCallbackLeavesTheOrderPaidAndNotExpired() {
        List<Order> orders = METHODS.stream().map(this::order).toList();
        orders.forEach(order -> payers.payQuietly(order, 1000));

        gateway.advance(Duration.ofMinutes(31));

        for (Order order : orders) {
            shop.awaitStatus(order, OrderStatus.PAID);
            assertThat(shop.eventTypes(order)).containsExactly("order.created", "payment.succeeded");
        }
    }

    @ParameterizedTest
    @FieldSource("METHODS")
    void repeatsThatRaceWithAQueryAreAllAcknowledgedAndBookedOnce(String method) {
        Order order = order(method);
        Callback paid = payers.payQuietly(order, 1000);

        CompletableFuture<Response> cancel =
                inBackground(() -> shop.api().post("/orders/" + order.orderNo() + "/cancel", null));
        assertThat(together(6, _ -> paid.send().statusCode())).allMatch(status -> status / 100 == 2);

        assertRefused(cancel.join(), 409, "order_paid");
        assertThat(shop.awaitSettled(order, 6)).containsOnlyOnce("processed").containsOnly("processed", "duplicate");
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "payment.succeeded");
    }

    @ParameterizedTest
    @FieldSource("METHODS")
    void aSignedCallbackForOneFenPaysNothing(String method) {
        Order order = order(method);

        deliver(payers.payQuietly(order, 1));

        assertThat(shop.awaitSettled(order, 1)).contains("amount_mismatch");
        assertThat(shop.read(order).status()).isEqualTo(OrderStatus.PENDING);
        assertHas(admin.only("/surpluses?order_no=" + order.orderNo()), "{'amount_minor': 1, 'status': 'open'}");
    }

    @ParameterizedTest
    @FieldSource("METHODS")
    void aCallbackWithoutItsSignatureIsRefused(String method) {
        Order order = order(method);
        Callback paid = payers.payQuietly(order, 1000);
        String body = new String(paid.body(), StandardCharsets.UTF_8)
                .replaceAll("(^|&)(sign|signature)=[^&]*|(?s)<encrypt>.*</encrypt>", "");

        int status = new Callback(paid.url(), Map.of(), body.getBytes(StandardCharsets.UTF_8))
                .send()
                .statusCode();

        assertThat(status).isEqualTo(401);
        assertThat(shop.timeline(order, "callback")).isEmpty();
    }

    @Test
    void aMerchantsOwnCredentialsCannotPayAnothersOrder() {
        Order order = order("wechat");
        SimulatedMerchant other = payers.wechat().addMerchant(KeyMode.PUBLIC_KEY);
        JsonNode account = payers.save("wechat", gateway.newShop().merchantId(), other.credentials())
                .requireSuccess()
                .json();

        deliver(wechatNotice(other, account.get("callback_url").asString(), order));
        Callback atThePlatform = wechatNotice(
                other, payers.callbackUrl("wechat", order.attempts().get(0).accountId()), order);

        assertThat(atThePlatform.send().statusCode()).isGreaterThanOrEqualTo(400);
        assertHas(
                atLeast(
                                1,
                                () -> admin.list("/surpluses?account_id="
                                        + account.get("id").asString()))
                        .get(0),
                "{'reason': 'unknown_reference', 'order_no': null}");
        assertThat(shop.read(order).status()).isEqualTo(OrderStatus.PENDING);
    }

    @Test
    void alipaysOneKeyDoesNotMakeOneSellersNoticeCountForAnother() {
        String platform = order("alipay").attempts().get(0).accountId();
        payers.save("alipay", trader.id(), payers.alipay().keyModeCredentials()).requireSuccess();
        Callback own = payers.payQuietly(order("alipay"), 1000);

        assertThat(new Callback(payers.callbackUrl("alipay", platform), own.headers(), own.body())
                        .send()
                        .statusCode())
                .isEqualTo(401);
        deliver(own);
    }

    @Test
    void aFieldNeverSeenBeforeAndANewPlatformCertificateChangeNothing() {
        Order order = order("wechat");
        SimulatedMerchant merchant = payers.wechat().merchant();
        merchant.platform().rotateCertificate();
        gateway.advance(Duration.ofMinutes(2));

        deliver(wechatNotice(
                merchant, payers.callbackUrl("wechat", order.attempts().get(0).accountId()), order));

        shop.awaitStatus(order, OrderStatus.PAID);
    }

    @Test
    void failedAfterSucceededLeavesTheOrderPaid() {
        Order order = paid("unionpay");

        deliver(payers.unionPay().finish(order.attempts().get(0).attemptNo(), "51"));

        assertThat(shop.read(order).status()).isEqualTo(OrderStatus.PAID);
        assertThat(shop.eventTypes(order)).doesNotContain("payment.failed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"alipay", "unionpay", "jd"})
    void theOldPageStillPaysAfterARetryAndASecondPaymentGoesBack(String method) {
        Order first = order(method);
        Order second = shop.retry(first);
        Callback again = payers.payQuietly(second, 1000);

        deliver(payers.payQuietly(first, 1000));
        shop.awaitStatus(first, OrderStatus.PAID);
        deliver(again);

        JsonNode surplus = eventually(
                        () -> admin.list("/surpluses?status=refunded&order_no=" + first.orderNo()),
                        found -> assertThat(found).hasSize(1))
                .get(0);
        assertThat(payers.sentUnder(method, surplus.get("refund_no").asString()))
                .containsExactly(1000L);
        assertThat(shop.eventTypes(first)).containsOnlyOnce("payment.succeeded");
        assertThat(shop.read(first).refundedMinor()).isZero();
    }

    @Test
    void aRefundThatTheChannelRefusesCanBeMadeAgain() {
        Order order = paid("alipay");
        payers.alipay().refuseNext("alipay.trade.refund", "40004", "ACQ.SELLER_BALANCE_NOT_ENOUGH");

        trader.awaitRefund(trader.beginRefund(order, 1000), RefundStatus.FAILED);

        assertThat(trader.refund(order, 1000).amountMinor()).isEqualTo(1000);
    }

    @Test
    void aRefundWhoseReplyIsLostIsSentOnce() {
        Order order = paid("wechat");
        payers.wechat()
                .server()
                .loseNextReply(request -> request.uri().getPath().endsWith("/refunds"));

        String refundNo = trader.refund(order, 400).refundNo();

        assertThat(payers.sentUnder("wechat", refundNo)).containsExactly(400L);
        assertThat(shop.eventTypes(order)).containsOnlyOnce("refund.succeeded");
    }

    @Test
    void alipaysTradeClosedAfterAFullRefundLeavesTheOrderPaidInEitherOrder() {
        Order order = order("alipay");
        Callback success = payers.payQuietly(order, 1000);
        deliver(success);
        Callback closed = payers.alipay()
                .refundNotice(trader.refund(shop.awaitStatus(order, OrderStatus.PAID), 1000)
                        .refundNo());

        List.of(closed, success, closed).forEach(ChannelCallbackIT::deliver);

        assertThat(closed.body()).asString(StandardCharsets.UTF_8).contains("TRADE_CLOSED");
        assertThat(shop.awaitSettled(order, 2)).containsOnlyOnce("processed");
        assertThat(shop.read(order)).returns(OrderStatus.PAID, Order::status).returns(1000L, Order::refundedMinor);
    }

    @Test
    @org.junit.jupiter.api.Order(Integer.MAX_VALUE)
    void alipaysTradeFinishedAYearLaterIsTheSameReceipt() {
        Order order = paid("alipay");
        gateway.advance(Duration.ofDays(367));
        Callback finished = payers.alipay().tradeNotice(order.attempts().get(0).attemptNo());

        deliver(finished);

        assertThat(finished.body()).asString(StandardCharsets.UTF_8).contains("TRADE_FINISHED");
        assertThat(shop.awaitSettled(order, 2)).containsExactlyInAnyOrder("processed", "duplicate");
        assertThat(shop.read(order)).isEqualTo(order);
    }

    private Order order(String method) {
        return trader.order(1000, "CNY", method);
    }

    private Order paid(String method) {
        Order order = order(method);
        deliver(payers.payQuietly(order, 1000));
        return shop.awaitStatus(order, OrderStatus.PAID);
    }

    /** Says that the order is paid, signed for this merchant, with a field that WeChat does not have today. */
    private static Callback wechatNotice(SimulatedMerchant signer, String url, Order order) {
        String attemptNo = order.attempts().get(0).attemptNo();
        return signer.platform()
                .notification(
                        url,
                        "TRANSACTION.SUCCESS",
                        Documents.json(
                                """
                {'mchid': ?, 'appid': ?, 'out_trade_no': ?, 'transaction_id': ?, 'trade_state': 'SUCCESS',
                 'success_time': ?, 'amount': {'total': 1000, 'currency': 'CNY'}, 'novelty': {'since': 2040}}""",
                                signer.credentials().get("mch_id"),
                                signer.credentials().get("app_id"),
                                attemptNo,
                                "42" + attemptNo,
                                gateway.now().atOffset(ZoneOffset.ofHours(8)).toString()));
    }

    private static void deliver(Callback callback) {
        HttpResponse<String> answer = callback.send();
        assertThat(answer.statusCode() / 100).as("%s", answer.body()).isEqualTo(2);
    }

    @Test
    void anAccountWithPaymentsCannotBecomeAnotherContract() {
        String accountId = order("wechat").attempts().get(0).accountId();
        SimulatedMerchant other = payers.wechat().addMerchant(KeyMode.PUBLIC_KEY);

        assertRefused(
                admin.send(
                        "PUT",
                        "/channel-accounts/" + accountId + "/credentials",
                        "{'credentials': ?}",
                        other.credentials()),
                409,
                "account_in_use",
                "credentials");
    }
}
