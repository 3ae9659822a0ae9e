package io.paystream.system.idempotency;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Attempt;
import io.paystream.client.AttemptStatus;
import io.paystream.client.NewProduct;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.Response;
import io.paystream.simulators.stripe.HeldReply;
import io.paystream.simulators.stripe.Operation;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeChannel;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.StripeChannel;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class IdempotencyKeyIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();
    private final Map<String, Object> tea = Shop.teaFields();
    private final Map<String, String> key = Map.of("Idempotency-Key", Shop.newRef());

    @Test
    void sameRequestGetsTheFirstAnswerAfterTheOrderHasChanged() {
        Response first = shop.api().post("/orders", tea, key);
        shop.client().cancelOrder(first.json().get("order_no").asString());

        String respelt = JsonMapper.shared()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(new TreeMap<>(tea).descendingMap());
        Response again = shop.api().post("/orders", respelt, key);

        assertThat(again.status()).isEqualTo(201);
        assertThat(again.json()).isEqualTo(first.json());
    }

    @Test
    void concurrentTwinsAllGetTheFirstAnswer() {
        assertAllAlike(together(20, _ -> shop.api().post("/orders", tea, key)), 201);
        assertThat(shop.client().orders()).hasSize(1);
    }

    @Test
    void twinsOfARequestThatWaitsForItsChannelGetItsSession() throws InterruptedException {
        shop.addStripeAccount();
        tea.put("method", "stripe");
        int sessionsBefore = deployment.stripe().sessionCount();

        CompletableFuture<List<Response>> answers;
        try (HeldReply held = deployment.stripe().faults().holdNextReply(Operation.CREATE)) {
            answers = inBackground(() -> together(20, _ -> shop.api().post("/orders", tea, key)));
            held.awaitExecuted();
            // By the time a later request is done, the twins are past the writer that it shares with them.
            shop.order();
            assertThat(answers).isNotDone();
        }

        assertAllAlike(answers.join(), 201);
        assertThat(answers.join().get(0).json().at("/session/render_type").asString())
                .isEqualTo("redirect");
        assertThat(shop.api().post("/orders", tea, key).json())
                .isEqualTo(answers.join().get(0).json());
        assertThat(deployment.stripe().sessionCount()).isEqualTo(sessionsBefore + 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fake", "stripe"})
    void twinRetriesOpenOneAttempt(String method) {
        shop.addStripeAccount();
        Order order = shop.order(Shop.tea(method));

        List<Response> answers = together(10, _ -> shop.api().post("/orders/" + order.orderNo() + "/retry", null, key));

        assertAllAlike(answers, 200);
        assertThat(answers.get(0).json().get("session").isObject()).isTrue();
        assertThat(shop.read(order).attempts())
                .map(Attempt::status)
                .containsExactly(AttemptStatus.CLOSED, AttemptStatus.PENDING);
    }

    @Test
    void anotherRequestUnderTheKeyIsRefusedAndDoesNothing() {
        Order order = shop.order(Shop.tea("fake").idempotencyKey(key.get("Idempotency-Key")));

        for (Response reuse : List.of(
                shop.api().post("/orders", tea, key),
                shop.api().post("/orders", "not JSON", key),
                shop.api().post("/orders/" + order.orderNo() + "/cancel", null, key))) {
            assertRefused(reuse, 422, "idempotency_key_reused", "Idempotency-Key");
        }
        assertThat(shop.client().orders()).containsExactly(order);
    }

    @Test
    void ofRivalsForOneKeyOneWins() {
        List<Response> answers = together(20, _ -> shop.api().post("/orders", Shop.teaFields(), key));

        assertThat(answers).map(Response::status).containsOnly(201, 422).containsOnlyOnce(201);
        assertThat(shop.client().orders()).hasSize(1);
    }

    @Test
    void eachCallerHasItsOwnKeys() {
        Shop sibling = deployment.newShop(shop.merchantId(), "test");
        JsonNode own = shop.api().post("/orders", tea, key).requireSuccess().json();

        assertThat(sibling.api()
                        .post("/orders", tea, key)
                        .requireSuccess()
                        .json()
                        .get("order_no"))
                .isNotEqualTo(own.get("order_no"));
        assertThat(deployment
                        .admin()
                        .post("/admin/merchants", Map.of("name", "Tea house"), key)
                        .status())
                .isEqualTo(201);
    }

    @Test
    void refusalIsAFirstAnswerLikeAnyOther() {
        Map<String, String> order = Map.of("biz_ref", "cart-1", "sku", "tea");
        assertRefused(shop.api().post("/orders", order, key), 400, "unknown_sku", "sku");

        shop.client().putProduct(NewProduct.of("tea", 1000, "USD", "Tea"));

        assertRefused(shop.api().post("/orders", order, key), 400, "unknown_sku", "sku");
        assertThat(shop.api().post("/orders", order).status()).isEqualTo(201);
    }

    @Test
    void adminCallsHappenOnceAndReplayTheirSecret() {
        Map<String, String> app = Map.of("merchant_id", shop.merchantId(), "name", "Second shop", "mode", "test");

        assertAllAlike(together(10, _ -> deployment.admin().post("/admin/apps", app, key)), 201);

        assertThat(deployment.count("select count(*) from apps where merchant_id = ?", shop.merchantId()))
                .isEqualTo(2);
    }

    @Test
    void noTableHoldsASecretInTheClear() {
        String webhookSecret = shop.listen().endpoint().secret();
        FakeChannel fake = shop.addFakeAccount();
        StripeChannel stripe = shop.addStripeAccount();
        Order order = shop.order(Shop.tea("stripe"));
        stripe.pay(order);
        shop.awaitStatus(order, OrderStatus.PAID);

        assertThat(tablesHolding(order.orderNo()))
                .as("The search finds text and bytes")
                .contains("public.orders", "public.reports");
        assertThat(List.of(
                        shop.key(),
                        deployment.adminKey(),
                        webhookSecret,
                        fake.secret(),
                        deployment.stripe().secretKey(),
                        deployment.stripe().webhookSecret()))
                .allSatisfy(secret -> assertThat(tablesHolding(secret)).isEmpty());
    }

    private static List<String> tablesHolding(String text) {
        List<String> tables = deployment.sql("""
                        select schemaname || '.' || tablename from pg_tables
                        where schemaname not in ('pg_catalog', 'information_schema')""").query(String.class).list();
        String search = tables.stream()
                .map(table -> "select '" + table + "' from " + table
                        + " t where strpos(t::text, :text) + strpos(t::text, :hex) > 0")
                .collect(Collectors.joining(" union "));
        return deployment
                .sql(search)
                .param("text", text)
                .param("hex", HexFormat.of().formatHex(text.getBytes(UTF_8)))
                .query(String.class)
                .list();
    }

    private static void assertAllAlike(List<Response> answers, int status) {
        assertThat(answers).map(Response::status).containsOnly(status);
        assertThat(answers).map(Response::json).containsOnly(answers.get(0).json());
    }
}
