package io.paystream.system.console;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.money.Documents.assertHas;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Order;
import io.paystream.system.harness.Deployment;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class FormsIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private static final Desk admin = Desk.admin(gateway);
    private static final Visitor visitor = Visitor.signedIn(gateway, admin.hire("admin"));

    private final Trader trader = new Trader(gateway, 0);
    private final String merchant = "/console/test/merchants/" + trader.id();

    @Test
    void aFormSentManyTimesAtOnceActsOnce() {
        Map<String, String> form = visitor.get(merchant + "/app").form();
        form.put("name", "Twice");

        assertThat(together(
                        4,
                        _ -> visitor.post(merchant + "/app", form)
                                .html()
                                .select(".secret code")
                                .text()))
                .allMatch(key -> key.startsWith("ps_test_"));
        assertThat(admin.list("/apps?merchant_id=" + trader.id()))
                .filteredOn(app -> app.get("name").asString().equals("Twice"))
                .hasSize(1);
    }

    @Test
    void amountsAreTypedInMajorUnitsAndNeverRounded() {
        Order yen = trader.collect(trader.order(500, "JPY", "fake"));
        String refund = "/console/test/orders/" + yen.orderNo() + "/refund";

        assertThat(visitor.get(refund).form()).containsEntry("amount_minor", "500");
        assertThat(visitor.submit(refund, Map.of("amount_minor", "0.5"))
                        .html()
                        .select(".error")
                        .text())
                .contains("JPY");
        visitor.submit(merchant + "/top-up", Map.of("currency", "kwd", "amount_minor", "1.25", "reference", "wire"));

        assertThat(admin.list("/refunds?order_no=" + yen.orderNo())).isEmpty();
        assertThat(admin.balanceOf("test:KWD:merchant_available:" + trader.id()))
                .isEqualTo(1250);
    }

    @Test
    void aRefusalMarksItsInputAndKeepsWhatWasTyped() {
        Visitor.Page refused = visitor.submit(
                merchant + "/fee-plan",
                Map.of(
                        "rules[1].currency",
                        "USD",
                        "rules[1].rate_bps",
                        "2.9",
                        "rules[1].minimum_minor",
                        "0.30",
                        "rules[1].cap_minor",
                        "0.10"));

        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.html().select("[aria-invalid=true]").eachAttr("name"))
                .containsExactly("rules[0].cap_minor");
        Map<String, String> form = refused.form();
        form.put("rules[0].cap_minor", "25");
        assertThat(visitor.post(merchant + "/fee-plan", form).status()).isEqualTo(303);
        assertHas(
                admin.get("/merchants/" + trader.id()).at("/fee_plan/rules/0"),
                "{'rate_bps': 290, 'minimum_minor': 30, 'cap_minor': 2500}");
    }

    @Test
    void settingsThatAreSentBackAsShownStayAsTheyWere() {
        String account = "/channel-accounts/" + trader.useOwnAccount().channel().accountId();
        admin.send(
                        "PATCH",
                        account,
                        "{'routing': {'limits': [{'currency': 'KWD', 'daily_cap_minor': 1001}]}, 'reconciliation': {'fee_bps': 55}}")
                .requireSuccess();
        trader.setTerms("{'reserve_bps': 125, 'reserve_days': 9, 'limits': [{'currency': 'JPY', 'keep_minor': 7}]}");
        trader.setFeeRules("[{'method': 'fake', 'currency': 'USDT', 'fixed_minor': 1}]");
        List<String> objects = List.of(
                account, "/merchants/" + trader.id(), "/apps/" + trader.shop().appId());
        List<JsonNode> before = objects.stream().map(admin::get).toList();

        for (String form : List.of(
                account + "/settings",
                objects.get(1) + "/terms",
                objects.get(1) + "/fee-plan",
                objects.get(2) + "/settings")) {
            assertThat(visitor.submit("/console/test" + form, Map.of()).status())
                    .as(form)
                    .isEqualTo(303);
        }
        assertThat(objects).map(admin::get).isEqualTo(before);
    }

    @Test
    void liveMoneyWaitsForASecondOperator() {
        Visitor.Page asked = visitor.submit(
                "/console/live/merchants/" + trader.id() + "/destination",
                Map.of(
                        "destination.method",
                        "bank",
                        "destination.account_name",
                        "Tea",
                        "destination.account_number",
                        "4711"));
        String approve = asked.location().replaceFirst("\\?.*", "/approve");

        assertThat(visitor.get(asked.location()).text()).contains("Another operator must approve this", "4711");
        assertThat(visitor.submit(approve, Map.of()).status()).isEqualTo(403);
        Visitor.signedIn(gateway, admin.hire("finance")).submit(approve, Map.of());
        assertThat(admin.get("/merchants/" + trader.id())
                        .at("/payout_destinations/live/account_number")
                        .asString())
                .isEqualTo("4711");
    }

    @Test
    void anAccountsFormComesFromItsMethodAndTakesFiles() {
        String path = visitor.get("/console/test/channel-accounts/do/new")
                .html()
                .expectFirst("td a:contains(Alipay)")
                .attr("href");
        Map<String, String> form = visitor.get(path).form();
        form.putAll(Map.of("name", "Alipay", "credentials.app_id", "not a number"));
        form.remove("credentials.private_key.file");
        String parts = form.entrySet().stream()
                .map(field -> "--b\r\nContent-Disposition: form-data; name=\"" + field.getKey() + "\"\r\n\r\n"
                        + field.getValue() + "\r\n")
                .collect(Collectors.joining());
        String file =
                "--b\r\nContent-Disposition: form-data; name=\"credentials.private_key.file\"; filename=\"key.p12\"\r\n\r\n\0\1\2\r\n--b--\r\n";

        Visitor.Page refused = visitor.post(path, "multipart/form-data; boundary=b", parts + file);
        Visitor.Page made = visitor.submit(
                "/console/test/channel-accounts/do/new?method=fake",
                Map.of("name", "Own", "merchant_id", trader.id(), "credentials.secret", "sixteen characters"));

        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.form()).containsEntry("credentials.private_key", "AAEC");
        assertThat(visitor.get(made.location()).text()).contains("Own").doesNotContain("sixteen characters");
        assertThat(visitor.submit(made.location().replaceFirst("\\?.*", "/test"), Map.of())
                        .text())
                .contains("The channel accepts this account");
    }

    @Test
    void aPostWithoutItsOwnCsrfTokenDoesNothing() {
        Map<String, String> form = visitor.get(merchant + "/suspend").form();
        form.put("reason", "Forged");
        form.put(
                "_csrf",
                new Visitor(gateway.variable("PAYSTREAM_PUBLIC_URL"))
                        .get("/console/sign-in")
                        .form()
                        .get("_csrf"));

        assertThat(visitor.post(merchant + "/suspend", form).status()).isEqualTo(403);
        form.remove("_csrf");
        assertThat(visitor.post(merchant + "/suspend", form).status()).isEqualTo(403);
        assertHas(admin.get("/merchants/" + trader.id()), "{'status': 'approved'}");
    }

    @Test
    void oddAddressesGetAPageThatSaysSo() {
        assertThat(List.of(
                        "/console/nothing",
                        "/console/test/orders/none",
                        "/console/test/ledger/x",
                        "/console/static/none"))
                .allSatisfy(path -> assertThat(visitor.get(path).status()).isEqualTo(404));
        assertThat(List.of(
                        "overview?days=0",
                        "orders?status=x",
                        "search?q=%00",
                        "months?month=x",
                        "ledger/x?from=x",
                        "merchants?app_id=x"))
                .allSatisfy(
                        path -> assertThat(visitor.get("/console/test/" + path).status())
                                .isEqualTo(400));
    }
}
