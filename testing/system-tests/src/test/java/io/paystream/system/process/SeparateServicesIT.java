package io.paystream.system.process;

import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.process.Topology.API;
import static io.paystream.system.process.Topology.NOTIFIER;
import static io.paystream.system.process.Topology.RELAY;
import static io.paystream.system.process.Topology.SERVICES;
import static io.paystream.system.process.Topology.SETTLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.NewOrder;
import io.paystream.client.OrderStatus;
import io.paystream.client.PaystreamClient;
import io.paystream.core.secret.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A deployment set up as the docs tell an operator to. The tests that end services come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SeparateServicesIT {
    private static final String CHANNEL_SECRET = "known-only-to-the-channel";

    private static Distribution distribution;
    private static Topology topology;
    private static String adminKey;
    private static String apiKey;
    private static PaystreamClient app;
    private static Storefront shop;

    @BeforeAll
    static void deploy() throws IOException {
        distribution = Distribution.copy();
        installTheDocumentedPlugin();
        topology = new Topology(distribution);
        topology.start(SERVICES);
        adminKey =
                distribution.paystream(topology.variables(), "admin", "create").result();

        String merchant = asAdmin("/merchants", Map.of("name", "Tea house"))
                .required("id")
                .asString();
        asAdmin("/merchants/" + merchant + "/approve", Map.of());
        for (String method : List.of("fake", "voucher")) {
            asAdmin(
                    "/channel-accounts",
                    Map.of("method", method, "mode", "test", "credentials", Map.of("secret", CHANNEL_SECRET)));
        }
        apiKey = asAdmin(
                        "/apps",
                        Map.of(
                                "merchant_id",
                                merchant,
                                "name",
                                "Shop",
                                "mode",
                                "test",
                                "webhook_allowed_networks",
                                List.of("127.0.0.1")))
                .required("api_key")
                .asString();
        app = PaystreamClient.builder(topology.baseUrl(), apiKey).build();
        shop = new Storefront(app, CHANNEL_SECRET);
    }

    @AfterAll
    static void remove() {
        try (var _ = distribution;
                var _ = topology;
                var _ = shop) {
            // Closes those that were made.
        }
    }

    @Test
    void anOrderEndsAsAVerifiedWebhook() throws Exception {
        String orderNo = shop.orderAndPay();

        shop.awaitWebhook(orderNo);
        assertThat(app.order(orderNo).status()).isEqualTo(OrderStatus.PAID);
    }

    @Test
    void eachServiceNamesItsHealthChecks() throws Exception {
        for (String service : SERVICES) {
            assertThat(topology.health(service).body().lines())
                    .contains("databaseHealth ok")
                    .allMatch(line -> line.endsWith(" ok"));
        }
    }

    @Test
    void aChannelFromAPluginTakesAPayment() throws Exception {
        var order = app.createOrder(
                NewOrder.forAmount("by-voucher", 500, "EUR", "Tea").method("voucher"));
        assertThat(order.session().renderType()).isEqualTo("qr");

        String callback = order.attempts().get(0).attemptNo() + " receipt-1 500 EUR";
        app.send("POST", "/callback/voucher", callback, Map.of("X-Sign", Storefront.hmac(CHANNEL_SECRET, callback)))
                .requireSuccess();

        shop.awaitWebhook(order.orderNo());
    }

    @Test
    void logsAreJsonAndNameTheOrder() throws Exception {
        String orderNo = shop.orderAndPay();

        for (String service : List.of(SETTLE, NOTIFIER)) {
            eventually(() -> assertThat(topology.service(service).err().lines())
                    .allMatch(line -> line.startsWith("{"))
                    .filteredOn(line -> line.contains(orderNo) && line.endsWith("}"))
                    .map(JsonMapper.shared()::readTree)
                    .anySatisfy(line -> {
                        assertThat(line.path("order_no").asString()).isEqualTo(orderNo);
                        assertThat(line.propertyNames()).contains("@timestamp", "level", "logger_name", "message");
                    }));
        }
    }

    @Test
    void theCommandHoldsMoneyUntilAnOperatorReleasesIt() {
        distribution
                .paystream(topology.variables(), "admin", "hold", "--reason", "Restored last night's copy")
                .result();

        JsonNode status = PaystreamClient.builder(topology.baseUrl(), adminKey)
                .build()
                .send("GET", "/admin/pipeline", null, Map.of())
                .json();
        assertThat(status.at("/money_hold/reason").asString()).isEqualTo("Restored last night's copy");
        assertThat(asAdmin("/money-hold/release", Map.of("reason", "Compared"))
                        .get("money_hold")
                        .isNull())
                .isTrue();
    }

    @Test
    void aServiceRefusesAnotherMasterKey() {
        Map<String, String> variables = topology.variables();
        variables.put("PAYSTREAM_MASTER_KEY", Vault.newMasterKey());

        assertThat(distribution.paystream(variables, NOTIFIER).refusal())
                .endsWith("PAYSTREAM_MASTER_KEY is not the key that encrypted this database.");
    }

    @Test
    void aSecondApiOnTheSamePortSaysSo() {
        assertThat(distribution.paystream(topology.variables(), API).refusal()).contains("in use", "PAYSTREAM_PORT");
    }

    @Test
    void aServiceRefusesToRunWithoutItsSecrets() {
        Map<String, String> variables = topology.variables();
        variables.remove("PAYSTREAM_MASTER_KEY");
        variables.put("PAYSTREAM_DATABASE_PASSWORD", "");

        for (String service : List.of(API, SETTLE, NOTIFIER)) {
            assertThat(distribution.paystream(variables, service).refusal())
                    .contains(service, "PAYSTREAM_DATABASE_PASSWORD and PAYSTREAM_MASTER_KEY must be set");
        }
        assertThat(distribution.paystream(variables, RELAY).refusal())
                .endsWith(": PAYSTREAM_DATABASE_PASSWORD must be set.");
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void webhooksOutliveKillingTheNotifierAndTheRelay() throws Exception {
        shop.setAnswering(false);
        String beingSent = shop.orderAndPay();
        shop.awaitHangingWebhook(beingSent);
        // Frozen, the relay has this payment's rows in its socket. Cancel settles the callback without Kafka.
        topology.service(RELAY).signalGroup("STOP");
        String unpublished = shop.orderAndPay();
        assertThat(app.send("POST", "/orders/" + unpublished + "/cancel", null, Map.of())
                        .status())
                .isEqualTo(409);
        assertThat(app.order(unpublished).status()).isEqualTo(OrderStatus.PAID);

        topology.service(NOTIFIER).kill();
        topology.service(RELAY).kill();
        shop.setAnswering(true);
        topology.start(List.of(NOTIFIER, RELAY));

        shop.awaitWebhook(unpublished);
        shop.awaitWebhook(beingSent);
        assertThat(distribution
                        .paystream(Map.of("PAYSTREAM_ADMIN_KEY", adminKey), "verify", "--url", topology.baseUrl())
                        .result())
                .contains("ok      paid_orders_have_one_success_event");
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void servicesStopWhenToldAndHaveLoggedNoSecret() {
        SERVICES.forEach(service -> topology.service(service).terminate());

        for (String service : SERVICES) {
            Program stopped = topology.service(service);
            assertThat(stopped.exitStatus()).as("the status after SIGTERM").isEqualTo(143);
            assertThat(stopped.out()).isEmpty();
        }
        Map<String, String> variables = topology.variables();
        for (Program program : distribution.started()) {
            assertThat(program.err())
                    .doesNotContain(adminKey, apiKey, CHANNEL_SECRET, shop.webhookSecret())
                    .doesNotContain(variables.get("PAYSTREAM_MASTER_KEY"));
            // Testcontainers' password is a word that any log may hold.
            String password = variables.get("PAYSTREAM_DATABASE_PASSWORD");
            assertThat(password.length() > 8 && program.err().contains(password))
                    .isFalse();
        }
    }

    private static JsonNode asAdmin(String path, Map<String, ?> body) {
        return PaystreamClient.builder(topology.baseUrl(), adminKey)
                .build()
                .send("POST", "/admin" + path, body, Map.of())
                .requireSuccess()
                .json();
    }

    private static void installTheDocumentedPlugin() throws IOException {
        String page = Files.readString(distribution.home().resolve("docs/channels/custom.md"));
        Files.writeString(distribution.folder().resolve("Voucher.java"), firstBlock(page, "java"));
        distribution.shell("DIST=paystream\n" + firstBlock(page, "sh")).result();
    }

    private static String firstBlock(String page, String language) {
        int start = page.indexOf('\n', page.indexOf("```" + language));
        return page.substring(start, page.indexOf("```", start));
    }
}
