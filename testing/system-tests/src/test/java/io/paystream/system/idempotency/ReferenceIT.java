package io.paystream.system.idempotency;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.NewOrder;
import io.paystream.client.NewProduct;
import io.paystream.client.Order;
import io.paystream.client.Response;
import io.paystream.simulators.stripe.HeldReply;
import io.paystream.simulators.stripe.Operation;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.RawHttp;
import io.paystream.system.harness.Shop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A {@code biz_ref} names one order for ever, whatever keys the requests carry. */
class ReferenceIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();
    private final Map<String, Object> tea = Shop.teaFields();

    @Test
    void twentyIdenticalCreatesAtOnceMakeOneOrder() {
        List<Response> answers = together(20, _ -> shop.api().post("/orders", tea));

        assertThat(answers).map(Response::status).containsOnly(200, 201).containsOnlyOnce(201);
        assertThat(answers).map(Response::json).containsOnly(answers.get(0).json());
        assertThat(shop.client().orders())
                .singleElement()
                .satisfies(order -> assertThat(shop.eventTypes(order)).containsExactly("order.created"));
    }

    @Test
    void twinsWithoutAnyKeyMakeOneOrderToo() {
        String body = JsonMapper.shared().writeValueAsString(tea);
        List<String> headers = List.of("Authorization: Bearer " + shop.key(), "Content-Length: " + body.length());

        List<RawHttp.Answer> answers =
                together(20, _ -> deployment.rawHttp().send("POST", "/api/v2/orders", headers, body));

        assertThat(answers).map(RawHttp.Answer::status).containsOnly(200, 201).containsOnlyOnce(201);
        assertThat(answers)
                .map(RawHttp.Answer::json)
                .containsOnly(answers.get(0).json());
    }

    @Test
    void twinsWaitForTheFirstToHearFromItsChannel() throws InterruptedException {
        shop.addStripeAccount();
        tea.put("method", "stripe");
        int sessionsBefore = deployment.stripe().sessionCount();

        CompletableFuture<List<Response>> answers;
        try (HeldReply held = deployment.stripe().faults().holdNextReply(Operation.CREATE)) {
            answers = inBackground(() -> together(20, _ -> shop.api().post("/orders", tea)));
            held.awaitExecuted();
            eventually(() -> assertThat(
                            deployment.count("select count(*) from idempotency_keys where caller = ?", shop.appId()))
                    .isEqualTo(20));
            assertThat(answers).isNotDone();
        }

        JsonNode order = answers.join().get(0).json();
        assertThat(order.at("/session/render_type").asString()).isEqualTo("redirect");
        assertThat(answers.join()).map(Response::json).containsOnly(order);
        assertThat(answers.join()).map(Response::status).containsOnly(200, 201).containsOnlyOnce(201);
        assertThat(deployment.stripe().sessionCount()).isEqualTo(sessionsBefore + 1);
    }

    @Test
    void repeatGivesTheOrderAsItIsNow() {
        Order paid = shop.paidOrder();

        assertThat(shop.order(NewOrder.forAmount(paid.bizRef(), 1000, "USD", "Another subject")))
                .isEqualTo(paid);
    }

    @Test
    void otherTermsAreAConflict() {
        Order order = shop.order();
        shop.client().putProduct(NewProduct.of("tea", 1000, "USD", "Tea"));

        assertRefused(
                () -> shop.order(NewOrder.forAmount(order.bizRef(), 1001, "USD", "Tea")), 409, "reference_reused");
        assertRefused(
                () -> shop.order(NewOrder.forAmount(order.bizRef(), 1000, "EUR", "Tea")), 409, "reference_reused");
        assertRefused(() -> shop.order(NewOrder.forProduct(order.bizRef(), "tea")), 409, "reference_reused");
        assertThat(shop.client().orders()).containsExactly(order);
    }

    @Test
    void ofRivalsForOneReferenceOneWins() {
        List<Response> answers = together(
                20,
                i -> shop.api()
                        .post(
                                "/orders",
                                Map.of(
                                        "biz_ref",
                                        "cart-1",
                                        "amount_minor",
                                        1 + i,
                                        "currency",
                                        "USD",
                                        "subject",
                                        "Tea")));

        assertThat(answers).map(Response::status).containsOnly(201, 409).containsOnlyOnce(201);
    }

    @Test
    void eachAppHasItsOwnReferences() {
        Shop sibling = deployment.newShop(shop.merchantId(), "test");

        assertThat(shop.api().post("/orders", tea).status()).isEqualTo(201);
        assertThat(sibling.api().post("/orders", tea).status()).isEqualTo(201);
    }
}
