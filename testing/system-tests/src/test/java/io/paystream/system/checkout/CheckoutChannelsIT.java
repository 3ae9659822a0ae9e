package io.paystream.system.checkout;

import static io.paystream.system.checkout.Channels.tea;
import static io.paystream.system.checkout.Visitor.DESKTOP;
import static io.paystream.system.checkout.Visitor.IN_WECHAT;
import static io.paystream.system.checkout.Visitor.PHONE;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.api.ApiService;
import io.paystream.client.Attempt;
import io.paystream.client.NewAttempt;
import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.simulators.wechat.KeyMode;
import io.paystream.system.checkout.Visitor.Screen;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What needs other channels' simulators, or a clock that moves. */
class CheckoutChannelsIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.withSimulators();

    private static final Channels channels = new Channels(deployment);

    private final Shop shop = deployment.newShop();
    private final Order order = shop.order(tea("CNY"));

    @Test
    void sceneFollowsTheBrowser() {
        addWechat();

        assertThat(DESKTOP.choose(order, "wechat").type()).isEqualTo("qr");
        Screen onPhone = PHONE.choose(order, "wechat");

        assertThat(onPhone.href("#leave"))
                .isEqualTo(shop.read(order).session().payload().get("url").asString());
        assertThat(onPhone.header("Referrer-Policy")).isEqualTo("strict-origin");
        assertThat(shop.read(order).attempts()).extracting(Attempt::scene).containsExactly("qr", "h5");
        assertThat(IN_WECHAT.open(order).methods()).startsWith("wechat");
    }

    @Test
    void alipayIsNeitherOfferedNorContinuedInsideWechat() {
        addWechat();
        channels.add(shop, "alipay");

        assertThat(PHONE.choose(order, "alipay").stage()).isEqualTo("session");

        assertThat(IN_WECHAT.open(order).methods()).contains("wechat").doesNotContain("alipay");
    }

    @Test
    void insideWechatTheOpenidComesByOauthAndStaysOnItsAccount() {
        String asked = addWechat();
        String other = channels.add(
                shop,
                "wechat",
                channels.wechat().addMerchant(KeyMode.CERTIFICATES).credentials());
        setPriority(other, 1000);
        String authorize = IN_WECHAT.choose(order, "wechat").href("#leave");
        setPriority(asked, 2000);

        Screen cashier = IN_WECHAT.open(authorize);

        Order opened = shop.read(order);
        assertThat(opened.attempts()).extracting(Attempt::accountId).containsExactly(asked);
        assertThat(IN_WECHAT.open(authorize).type()).isEqualTo("sdk");
        assertThat(DESKTOP.open(order).stage()).isEqualTo("choose");
        channels.wechat()
                .pay(JsonMapper.shared()
                        .readTree("{\"render_type\":\"sdk\",\"payload\":{\"parameters\":"
                                + cashier.html().expectFirst("#sdk").attr("data-parameters") + "}}"));
        assertThat(shop.awaitStatus(order, OrderStatus.PAID).attempts()).hasSize(1);
    }

    @Test
    void oauthStateOfAnotherOrderOpensNothing() {
        addWechat();
        Order other = shop.order(tea("CNY"));
        String authorize = IN_WECHAT.choose(order, "wechat").href("#leave");

        Screen refused = IN_WECHAT.open(authorize.replace(linkOf(order), linkOf(other)));

        assertThat(refused.text("#notice")).contains("authorization");
        assertThat(shop.read(other).attempts()).isEmpty();
    }

    @Test
    void onlyATrustedProxyIsBelievedAboutThePayersAddress() throws IOException {
        addWechat();
        assertThat(addressSeenThrough("127.0.0.2")).isEqualTo("127.0.0.2");

        deployment.restartWith("PAYSTREAM_PROXY_NETWORKS", "10.0.0.0/8, 127.0.0.2", ApiService.SERVICE);

        assertThat(addressSeenThrough("127.0.0.2")).isEqualTo("203.0.113.9");
        assertThat(addressSeenThrough("127.0.0.1")).isEqualTo("127.0.0.1");
    }

    @Test
    void chosenBankGoesIntoTheChannelsForm() {
        channels.addUnionPayWithBanks(shop);
        Screen chooser = DESKTOP.open(order);
        assertThat(chooser.html().select("option").eachText()).contains("Agricultural Bank of China", "XYZ");
        assertThat(PHONE.open(order).html().select("select")).isEmpty();
        assertThat(DESKTOP.submit(chooser, "#choose", Map.of("method", "unionpay", "bank-unionpay", "CCB"))
                        .stage())
                .isEqualTo("choose");

        Screen form = DESKTOP.submit(chooser, "#choose", Map.of("method", "unionpay", "bank-unionpay", "ABC"));

        assertThat(form.html().expectFirst("#leave input[name=issInsCode]").val())
                .isEqualTo("ABC");
        assertThat(form.header("Content-Security-Policy"))
                .contains(URI.create(form.html().expectFirst("#leave").attr("action"))
                        .getAuthority());
    }

    @Test
    void mandateOffersOnlyMethodsThatCanBeSaved() {
        addWechat();
        JsonNode saving = shop.api()
                .create(
                        "/orders",
                        Map.of(
                                "biz_ref",
                                "club",
                                "amount_minor",
                                1000,
                                "currency",
                                "CNY",
                                "subject",
                                "Tea",
                                "mandate",
                                Map.of("description", "Monthly")));

        assertThat(DESKTOP.open(saving.get("checkout_url").asString()).methods())
                .containsExactly("fake");
    }

    @Test
    void partPaymentLeavesTheRestDue() {
        channels.addTron(shop);
        Order inTokens = shop.order(
                NewOrder.forAmount("tokens", 12_500_000, "USDT", "Tea").expiresIn(Duration.ofHours(2)));
        Screen whole = DESKTOP.choose(inTokens, "usdt_tron");
        assertThat(whole.text("#due")).isEqualTo("12.50 USDT");

        channels.tron().transfer(channels.tron().newAddress(), whole.text("#address"), 10_000_001);
        deployment.advance(channels.tron().timeToFinality());
        deployment.advanceUntil(() -> assertThat(shop.eventTypes(inTokens)).contains("payment.surplus"));

        Screen rest = DESKTOP.open(inTokens);
        assertThat(rest.text("#received")).contains("10.000001 USDT");
        assertThat(rest.html().select("[data-copy]").eachAttr("data-copy"))
                .containsExactly("2.499999", whole.text("#address"));
    }

    @Test
    void endedSessionIsStartedAgainAndAnExpiredOrderIsNot() {
        addWechat();
        PHONE.choose(order, "wechat");
        Order brief = shop.order(tea("CNY").expiresIn(Duration.ofMinutes(5)));
        Screen oldTab = DESKTOP.open(brief);
        String token = shop.client().createPaymentToken(brief.orderNo()).paymentToken();

        deployment.advance(Duration.ofMinutes(11));

        assertThat(PHONE.open(order).text("#notice")).contains("has ended");
        assertThat(DESKTOP.submit(oldTab, "#choose", Map.of("method", "fake")).stage())
                .isEqualTo("expired");
        assertRefused(
                () -> shop.client().redeemPaymentToken(brief.orderNo(), token, NewAttempt.withMethod("fake")),
                409,
                "order_expired");
    }

    private String addWechat() {
        return channels.add(shop, "wechat");
    }

    private static void setPriority(String accountId, int priority) {
        deployment
                .admin()
                .send("PATCH", "/admin/channel-accounts/" + accountId, Map.of("routing", Map.of("priority", priority)))
                .requireSuccess();
    }

    private static String linkOf(Order order) {
        return order.checkoutUrl().replaceFirst(".*/", "");
    }

    /** Chooses H5 from one of this machine's addresses, with a header that the payer began and a proxy ended. */
    private String addressSeenThrough(String source) throws IOException {
        Order paid = shop.order(tea("CNY"));
        URI link = URI.create(paid.checkoutUrl());
        String body = "method=wechat&token="
                + shop.client().createPaymentToken(paid.orderNo()).paymentToken();
        try (var socket = new Socket(link.getHost(), link.getPort(), InetAddress.getByName(source), 0)) {
            socket.getOutputStream()
                    .write(String.join(
                                    "\r\n",
                                    "POST " + link.getPath() + "/pay HTTP/1.0",
                                    "User-Agent: " + PHONE.userAgent(),
                                    "X-Forwarded-For: 198.51.100.1, 203.0.113.9",
                                    "Content-Type: application/x-www-form-urlencoded",
                                    "Content-Length: " + body.length(),
                                    "",
                                    body)
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 303");
        }
        return deployment
                .sql("select payer::json ->> 'ip' from attempts where order_no = ?")
                .param(paid.orderNo())
                .query(String.class)
                .single();
    }
}
