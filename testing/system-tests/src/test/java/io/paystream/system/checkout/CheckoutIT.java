package io.paystream.system.checkout;

import static io.paystream.system.checkout.Channels.tea;
import static io.paystream.system.checkout.Visitor.DESKTOP;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.NewAttempt;
import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.Response;
import io.paystream.simulators.stripe.CheckoutSession;
import io.paystream.system.checkout.Visitor.Screen;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.StripeChannel;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class CheckoutIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private static final String SHOP_URL = "https://shop.example/thanks";

    private final Shop shop = deployment.newShop();
    private final Order order =
            shop.order(tea("USD").returnUrl(SHOP_URL).metadata(Map.of("note", "for the shop alone")));

    @Test
    void payerWithoutScriptsPaysAndIsSentBack() {
        Screen session = DESKTOP.choose(order, "fake");
        assertThat(session.text("#due")).isEqualTo("10.00 USD");
        assertThat(session.text(".banner")).contains("Test mode");
        String later =
                session.html().expectFirst("noscript meta").attr("content").replaceFirst(".*url=", "");

        DESKTOP.submit(session, "#simulate", Map.of("outcome", "pay"));

        shop.awaitStatus(order, OrderStatus.PAID);
        Screen paid = DESKTOP.open(session.response().uri().resolve(later).toString());
        assertThat(paid.stage()).isEqualTo("paid");
        assertThat(paid.header("Refresh")).endsWith("url=" + SHOP_URL);
        assertThat(DESKTOP.open(order).header("Refresh")).isEmpty();
        assertThat(List.of(session, paid))
                .allSatisfy(screen -> assertThat(screen.response().body())
                        .doesNotContain(
                                "for the shop alone",
                                order.bizRef(),
                                deployment.fake().accountId(),
                                shop.appId()));
    }

    @Test
    void failedAttemptOffersAnotherTryWithoutTheChannelsWords() {
        DESKTOP.choose(order, "fake");
        deployment.fake().report(FakeReport.failed(shop.read(order)).with("failure_code", "stolen_card"));

        Screen failed = awaitStage(order, "choose");

        assertThat(failed.text("#notice")).contains("didn’t go through");
        assertThat(failed.response().body()).doesNotContain("stolen_card");
        DESKTOP.submit(
                DESKTOP.submit(failed, "#choose", Map.of("method", "fake")), "#simulate", Map.of("outcome", "fail"));
        awaitStage(order, "choose");
        assertThat(shop.read(order).attempts()).hasSize(2);
    }

    @Test
    void underpaymentIsShownAndPaysNothing() {
        DESKTOP.submit(DESKTOP.choose(order, "fake"), "#simulate", Map.of("outcome", "underpay"));

        assertThat(shop.awaitSettled(order, 1)).contains("amount_mismatch");
        assertThat(DESKTOP.open(order).text("#received")).contains("$5.00", "not paid");
    }

    @Test
    void doubleClicksAndOldTabsOpenOneAttempt() {
        shop.addStripeAccount();
        Screen tab = DESKTOP.open(order);

        List<Screen> results = together(6, _ -> DESKTOP.submit(tab, "#choose", Map.of("method", "stripe")));

        assertThat(results)
                .extracting(Screen::stage)
                .isSubsetOf("opening", "session")
                .contains("session");
        assertThat(DESKTOP.submit(tab, "#choose", Map.of("method", "fake")).type())
                .isEqualTo("redirect");
        assertThat(DESKTOP.choose(order, "stripe").type()).isEqualTo("redirect");
        assertThat(shop.read(order).attempts()).hasSize(1);
    }

    @Test
    void switchingClosesTheFirstSessionAtItsChannel() {
        StripeChannel stripe = shop.addStripeAccount();
        DESKTOP.choose(order, "stripe");
        Order first = shop.read(order);

        Screen second = DESKTOP.choose(order, "fake");

        assertThat(second.type()).isEqualTo("crypto_address");
        assertThat(stripe.session(first).state()).isEqualTo(CheckoutSession.State.EXPIRED);
    }

    @Test
    void paymentUnderWayIsShownAndCannotBeReplaced() {
        StripeChannel stripe = shop.addStripeAccount();
        DESKTOP.choose(order, "stripe");
        Screen otherTab = DESKTOP.open(order.checkoutUrl() + "?step=choose");

        stripe.deliver(deployment
                .stripe()
                .startDelayedPayment(stripe.session(shop.read(order)).id()));

        assertThat(DESKTOP.open(order).stage()).isEqualTo("processing");
        assertThat(DESKTOP.submit(otherTab, "#choose", Map.of("method", "fake")).stage())
                .isEqualTo("processing");
        assertThat(shop.read(order).attempts()).hasSize(1);
    }

    @Test
    void onlyThePaymentElementsPageMayLoadStripesScript() {
        new Channels(deployment).add(shop, "stripe");
        Screen chooser = DESKTOP.open(order);

        Screen embedded = DESKTOP.submit(chooser, "#choose", Map.of("method", "stripe", "scripts", "yes"));

        assertThat(embedded.html().expectFirst("#element-form").attr("data-secret"))
                .isEqualTo(shop.read(order)
                        .session()
                        .payload()
                        .get("client_secret")
                        .asString());
        assertThat(embedded.header("Content-Security-Policy")).contains("https://js.stripe.com");
        assertThat(chooser.header("Content-Security-Policy")).doesNotContain("http");
        assertThat(DESKTOP.submit(embedded, "#hosted", Map.of()).type()).isEqualTo("redirect");
    }

    @Test
    void returningByGetOrPostWaitsForTheChannel() {
        DESKTOP.choose(order, "fake");
        String back = order.checkoutUrl() + "/return";

        assertThat(DESKTOP.open(back + "?status=paid").stage()).isEqualTo("confirming");
        assertThat(DESKTOP.post(back, Map.of("respCode", "00")).stage()).isEqualTo("confirming");
        assertThat(shop.read(order).status()).isEqualTo(OrderStatus.PENDING);
    }

    @Test
    void statusChangesWithThePageAndOnlyThen() {
        String shown = DESKTOP.choose(order, "fake").html().body().attr("data-version");
        assertThat(DESKTOP.open(order.checkoutUrl() + "/status").response().body())
                .isEqualTo(shown);

        shop.cancel(order);

        assertThat(DESKTOP.open(order.checkoutUrl() + "/status").response().body())
                .isNotEqualTo(shown);
        assertThat(DESKTOP.open(order).stage()).isEqualTo("canceled");
    }

    @Test
    void onlyMethodsThatCanTakeTheOrderAreOffered() {
        shop.addStripeAccount();
        Order inTokens = shop.order(tea("USDT"));
        Order live = deployment.newShop(shop.merchantId(), "live").order(tea("USDT"));

        assertThat(DESKTOP.open(order).methods()).contains("fake", "stripe");
        assertThat(DESKTOP.open(inTokens).methods()).contains("fake").doesNotContain("stripe");
        assertThat(DESKTOP.choose(inTokens, "stripe").text("#notice")).contains("isn’t available");
        assertThat(DESKTOP.open(live).stage()).isEqualTo("unavailable");
        assertThat(DESKTOP.open(live).text(".banner")).isEmpty();
    }

    @Test
    void testButtonsCannotPayAnotherChannelsAttempt() {
        shop.addStripeAccount();
        assertThat(DESKTOP.choose(order, "stripe").html().select("#simulate")).isEmpty();
        String token = shop.client().createPaymentToken(order.orderNo()).paymentToken();

        Screen refused = DESKTOP.post(order.checkoutUrl() + "/simulate", Map.of("token", token, "outcome", "pay"));

        assertThat(refused.response().statusCode()).isEqualTo(404);
    }

    @Test
    void wrongLinksAllGetTheSamePage() {
        String link = order.checkoutUrl();
        String wrongSecret = link.substring(0, link.length() - 32) + "0".repeat(32);
        String root = link.substring(0, link.lastIndexOf('/') + 1);

        assertThat(List.of(
                        DESKTOP.open(wrongSecret),
                        DESKTOP.open(wrongSecret + "/status"),
                        DESKTOP.open(wrongSecret + "/return"),
                        DESKTOP.post(wrongSecret + "/pay", Map.of()),
                        DESKTOP.post(wrongSecret + "/revoke", Map.of()),
                        DESKTOP.open(root + order.orderNo()),
                        DESKTOP.open(root),
                        DESKTOP.open(link + "/more"),
                        DESKTOP.open(root + "assets/none.js")))
                .allSatisfy(screen -> {
                    assertThat(screen.response().statusCode()).isEqualTo(404);
                    assertThat(screen.stage()).isEqualTo("wrong_link");
                    assertThat(screen.response().body()).doesNotContain("Tea");
                });
    }

    @Test
    void pagesAreNotFramedCachedIndexedOrReferredFrom() {
        assertThat(List.of(DESKTOP.open(order), DESKTOP.choose(order, "fake"), DESKTOP.open(order.checkoutUrl() + "0")))
                .allSatisfy(screen -> {
                    assertThat(screen.header("Content-Security-Policy"))
                            .contains("default-src 'none'", "form-action 'self';", "frame-ancestors 'none'")
                            .doesNotContain("unsafe");
                    assertThat(screen.header("Referrer-Policy")).isEqualTo("no-referrer");
                    assertThat(screen.header("Cache-Control")).isEqualTo("no-store");
                    assertThat(screen.header("X-Robots-Tag")).contains("noindex");
                    assertThat(screen.header("Set-Cookie")).isEmpty();
                });
    }

    @Test
    void markupInANameOrSubjectStaysText() {
        String markup = "<img src=x>\"'{0} [[${token}]] __${token}__";
        String merchantId = deployment
                .admin()
                .create("/admin/merchants", Map.of("name", markup))
                .get("id")
                .asString();
        deployment.admin().create("/admin/merchants/" + merchantId + "/approve", null);
        Shop marked = deployment.newShop(merchantId, "test");
        Order sale = marked.order(NewOrder.forAmount("ref", 1000, "USD", markup).returnUrl(SHOP_URL));
        Screen open = DESKTOP.open(sale);
        marked.cancel(sale);

        assertThat(List.of(open, DESKTOP.open(sale))).allSatisfy(screen -> {
            assertThat(List.of(screen.text("#merchant"), screen.text("#subject")))
                    .containsOnly(markup);
            assertThat(screen.html().title()).isEqualTo("Pay " + markup);
            assertThat(screen.html().select("img")).isEmpty();
        });
    }

    @Test
    void languageFollowsTheBrowserUntilItIsSwitched() {
        var chinese = new Visitor(DESKTOP.userAgent(), "fr, zh-TW;q=0.8, en;q=0.5");
        Screen first = chinese.open(order);
        assertThat(first.text("#pay")).isEqualTo("支付 US$10.00");

        Screen next = chinese.submit(chinese.open(first.href("#language")), "#choose", Map.of("method", "fake"));

        assertThat(next.text("h2")).isEqualTo("Send exactly 10.00 USD");
    }

    @Test
    void bothLanguagesHaveTheSameMessages() throws IOException {
        assertThat(keysOf("messages_zh")).isNotEmpty().isEqualTo(keysOf("messages"));
    }

    @Test
    void floodOnOneLinkIsTurnedAwayAndOthersAreServed() {
        eventually(() -> assertThat(together(
                        16,
                        _ -> IntStream.range(0, 10)
                                .mapToObj(_ -> DESKTOP.open(order.checkoutUrl() + "/status")
                                        .response()
                                        .statusCode())
                                .toList()))
                .anySatisfy(statuses -> assertThat(statuses).contains(429)));

        assertThat(DESKTOP.open(shop.paidOrder()).stage()).isEqualTo("paid");
    }

    @Test
    void tokenOpensOneAttemptOverRest() {
        String token = shop.client().createPaymentToken(order.orderNo()).paymentToken();
        String path = "/orders/" + order.orderNo() + "/attempts";
        Map<String, String> body = Map.of("payment_token", token, "method", "fake");
        assertRefused(
                shop.api().post("/orders/" + shop.order().orderNo() + "/attempts", body),
                400,
                "invalid_field",
                "payment_token");

        List<Response> answers = together(6, _ -> shop.api().post(path, body));

        assertThat(answers)
                .filteredOn(answer -> answer.status() != 200)
                .hasSize(5)
                .allSatisfy(answer -> assertRefused(answer, 409, "token_used"));
        String next = shop.client().createPaymentToken(order.orderNo()).paymentToken();
        assertThat(shop.client()
                        .redeemPaymentToken(order.orderNo(), next, NewAttempt.withMethod("fake"))
                        .attempts())
                .hasSize(2);
        assertRefused(deployment.newShop().api().post(path, body), 404, "not_found");
    }

    @Test
    void mandateNeedsATickAndIsRevokedAtTheSameLink() {
        JsonNode created = shop.api()
                .create(
                        "/orders",
                        Map.of(
                                "biz_ref",
                                "club",
                                "amount_minor",
                                1000,
                                "currency",
                                "USD",
                                "subject",
                                "Tea",
                                "method",
                                "fake",
                                "mandate",
                                Map.of("description", "A box <b>monthly</b>", "max_amount_minor", 2500)));
        Order first = shop.client().order(created.get("order_no").asString());
        String mandatePath = "/mandates/" + created.get("mandate_id").asString();
        Screen asked = DESKTOP.open(first);
        assertThat(asked.text("#consent")).contains("A box <b>monthly</b>", "$25.00");
        assertThat(DESKTOP.submit(asked, "#choose", Map.of("method", "fake")).text("#notice"))
                .contains("tick");

        DESKTOP.submit(
                DESKTOP.submit(asked, "#choose", Map.of("method", "fake", "agree", "yes")),
                "#simulate",
                Map.of("outcome", "pay"));
        eventually(() -> assertThat(
                        shop.api().get(mandatePath).json().get("status").asString())
                .isEqualTo("active"));
        Screen revoked = DESKTOP.submit(DESKTOP.open(first), "#revoke", Map.of());

        assertThat(revoked.text("#mandate .badge")).isEqualTo("Canceled");
        assertThat(shop.api().get(mandatePath).json().get("revoked_by").asString())
                .isEqualTo("payer");
    }

    private static Screen awaitStage(Order order, String stage) {
        return eventually(
                () -> DESKTOP.open(order), screen -> assertThat(screen.stage()).isEqualTo(stage));
    }

    private static Set<String> keysOf(String bundle) throws IOException {
        var messages = new Properties();
        try (var in = CheckoutIT.class.getResourceAsStream("/checkout/" + bundle + ".properties")) {
            messages.load(new InputStreamReader(in, UTF_8));
        }
        return messages.stringPropertyNames();
    }
}
