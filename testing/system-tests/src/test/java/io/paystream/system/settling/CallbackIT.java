package io.paystream.system.settling;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.client.Attempt;
import io.paystream.client.AttemptStatus;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeChannel;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallbackIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();
    private final FakeChannel fake = deployment.fake();
    private final Order order = shop.order();

    @Test
    void callbackPaysTheOrderAndIsKeptAsItCame() {
        String body = " "
                + FakeReport.paid(order)
                        .with("txn_id", "txn-" + order.orderNo())
                        .json() + "\n";

        fake.callback(body).requireSuccess();

        assertThat(shop.awaitSettled(order, 1)).containsExactly("processed");
        assertThat(shop.read(order))
                .extracting(Order::status, Order::channelRef, Order::session)
                .containsExactly(OrderStatus.PAID, "txn-" + order.orderNo(), null);
        Map<String, Object> kept = deployment
                .sql("select raw_body, raw_headers from reports where order_no = ?")
                .param(order.orderNo())
                .query()
                .singleRow();
        assertThat(kept.get("raw_body")).isEqualTo(body.getBytes(UTF_8));
        assertThat((String) kept.get("raw_headers")).contains("x-fake-sign").doesNotContain("authorization");
    }

    @Test
    void repeatedCallbackCreditsOnce() {
        List<Response> answers =
                together(20, _ -> fake.callback(FakeReport.paid(order).json()));

        assertThat(answers).map(Response::status).containsOnly(200);
        assertThat(shop.awaitSettled(order, 20))
                .containsOnly("processed", "duplicate")
                .containsOnlyOnce("processed");
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "payment.succeeded");
    }

    @Test
    void callbacksAndQueriesAtTheSameMomentMakeOneTransition() {
        for (int round = 0; round < 20; round++) {
            Order raced = shop.order();
            FakeReport paid = FakeReport.paid(raced);
            fake.answerQueries(paid);

            // A cancel is a query that the test can time.
            List<Response> answers = together(
                    4,
                    i -> i < 2
                            ? fake.callback(paid.json())
                            : shop.api().post("/orders/" + raced.orderNo() + "/cancel", null));

            assertThat(answers).map(Response::status).containsExactly(200, 200, 409, 409);
            assertThat(shop.awaitSettled(
                            raced, 2 + shop.timeline(raced, "query").size()))
                    .containsOnly("processed", "duplicate")
                    .containsOnlyOnce("processed");
            assertThat(shop.eventTypes(raced)).containsExactly("order.created", "payment.succeeded");
        }
    }

    @Test
    void failedAfterSucceededChangesNothing() {
        fake.pay(order);
        Order paid = shop.awaitStatus(order, OrderStatus.PAID);

        fake.report(FakeReport.failed(order));

        assertThat(shop.awaitSettled(order, 2)).containsExactly("processed", "ignored");
        assertThat(shop.read(order)).isEqualTo(paid);
    }

    @Test
    void failedAttemptLeavesTheOrderPayableEvenOnThatAttempt() {
        fake.report(FakeReport.failed(order).with("failure_code", "card_declined"));

        assertThat(shop.awaitEvent(order, "payment.failed")
                        .data()
                        .get("failure_code")
                        .asString())
                .isEqualTo("card_declined");
        assertThat(shop.read(order).status()).isEqualTo(OrderStatus.PENDING);
        assertThat(shop.read(order).attempts())
                .extracting(Attempt::status, Attempt::failureCode)
                .containsExactly(tuple(AttemptStatus.FAILED, "card_declined"));

        fake.pay(order);
        assertThat(shop.awaitStatus(order, OrderStatus.PAID).attempts())
                .extracting(Attempt::status, Attempt::failureCode)
                .containsExactly(tuple(AttemptStatus.SUCCEEDED, null));
    }

    @Test
    void pendingReportIsIgnored() {
        fake.report(FakeReport.pending(order));

        assertThat(shop.awaitSettled(order, 1)).containsExactly("ignored");
        assertThat(shop.read(order)).isEqualTo(order);
    }

    @Test
    void channelsTimeInAnotherZoneIsTheSameInstant() {
        fake.report(FakeReport.paid(order).with("paid_at", "2026-01-01T00:30:00+08:00"));

        assertThat(shop.awaitEvent(order, "payment.succeeded")
                        .data()
                        .get("paid_at")
                        .asString())
                .isEqualTo("2025-12-31T16:30:00Z");
        assertThat(shop.read(order).paidAt()).isEqualTo("2025-12-31T16:30:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1970-01-01T00:00:00Z", "2026-06-30T12:00:00.123456789Z", "9999-12-31T23:59:59.999999999Z"})
    void anyTimeThatTheChannelMayGiveSettles(String paidAt) {
        fake.report(FakeReport.paid(order).with("paid_at", paidAt));

        assertThat(shop.awaitSettled(order, 1)).containsExactly("processed");
        assertThat(Duration.between(Instant.parse(paidAt), shop.read(order).paidAt())
                        .abs())
                .isLessThan(Duration.ofMillis(1));
    }

    @Test
    void fieldsNeverSeenAndAwkwardCharactersStillVerify() {
        fake.report(
                FakeReport.paid(order).with("subject", "1+1 %2B & 🍵").with("loyalty", Map.of("points", List.of(1.5))));

        assertThat(shop.awaitSettled(order, 1)).containsExactly("processed");
    }

    @Test
    void callbackLabelledAsAFormIsStillVerifiedOnItsBytes() {
        String body = FakeReport.paid(order).with("note", "a=1+1&b=%zz").json();
        Map<String, String> headers = new HashMap<>(fake.signatureOf(body));
        headers.put("Content-Type", "application/x-www-form-urlencoded");

        deployment
                .api("no-key")
                .post("/callback/fake?from=channel", body, headers)
                .requireSuccess();

        assertThat(shop.awaitSettled(order, 1)).containsExactly("processed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/callback/fake", "/fake/query-results"})
    void missingOrWrongSignatureIsRefusedAndLeavesNoTrace(String path) {
        String body = FakeReport.paid(order).json();
        List<Map<String, String>> wrong = List.of(
                Map.of(), Map.of("X-Fake-Sign", ""), Map.of("X-Fake-Sign", "not hex"), fake.signatureOf(body + " "));

        // An app's own key is no substitute.
        wrong.forEach(headers -> assertRefused(shop.api().post(path, body, headers), 401, "bad_signature"));

        assertThat(shop.timeline(order, "callback")).isEmpty();
        assertThat(shop.cancel(order).status()).isEqualTo(OrderStatus.CANCELED);
    }

    @Test
    void signedButUnreadableCallbackIsRefusedAndKept() {
        FakeReport paid = FakeReport.paid(order);
        List<String> bodies = List.of(
                paid.with("amount_minor", 10.5).json(),
                paid.with("amount_minor", -1000).json(),
                paid.with("currency", "XXX").json(),
                paid.with("txn_id", "a\0b").json(),
                paid.with("txn_id", "x".repeat(5000)).json(),
                paid.with("paid_at", "yesterday").json(),
                paid.json() + "\0",
                "[".repeat(5000) + order.orderNo());

        for (String body : bodies) {
            assertRefused(fake.callback(body), 400, "malformed_callback");
            assertThat(deployment.count(
                            "select count(*) from reports where raw_body = ?", (Object) body.getBytes(UTF_8)))
                    .isEqualTo(1);
        }
        assertThat(shop.read(order)).isEqualTo(order);
    }

    @Test
    void callbackForAnUnknownMethodOrAccountIsNotFound() {
        String body = FakeReport.paid(order).json();

        for (String path :
                List.of("/callback/barter", "/callback/fake/acct_0", "/callback/stripe/" + fake.accountId())) {
            assertRefused(deployment.api("no-key").post(path, body, fake.signatureOf(body)), 404, "not_found");
        }
    }
}
