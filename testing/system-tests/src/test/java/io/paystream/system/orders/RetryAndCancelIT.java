package io.paystream.system.orders;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.client.Attempt;
import io.paystream.client.AttemptStatus;
import io.paystream.client.NewAttempt;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeChannel;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryAndCancelIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();
    private final FakeChannel fake = deployment.fake();

    @Test
    void retryClosesTheOpenAttemptAndKeepsTheDeadline() {
        Order order = shop.order(Shop.tea("fake").scene("qr"));

        Order retried = shop.retry(order);

        assertThat(retried.attempts())
                .extracting(Attempt::status, Attempt::scene)
                .containsExactly(tuple(AttemptStatus.CLOSED, "qr"), tuple(AttemptStatus.PENDING, "qr"));
        assertThat(retried.attempts()).map(Attempt::providerRef).doesNotHaveDuplicates();
        assertThat(retried.expiresAt()).isEqualTo(order.expiresAt());
    }

    @Test
    void payingTheOldPageAfterARetryPaysTheOrderAndClosesTheNewerAttempt() {
        Order first = shop.order();
        shop.retry(first);

        fake.pay(first);

        Order paid = shop.awaitStatus(first, OrderStatus.PAID);
        assertThat(paid.attempts()).map(Attempt::status).containsExactly(AttemptStatus.SUCCEEDED, AttemptStatus.CLOSED);
        assertThat(paid.session()).isNull();
    }

    @Test
    void refusedRetryLeavesTheOpenAttemptAlone() {
        Order order = shop.order();

        assertRefused(
                () -> shop.client().retryOrder(order.orderNo(), NewAttempt.withMethod("stripe")),
                400,
                "method_unavailable");

        assertThat(shop.read(order)).isEqualTo(order);
    }

    @Test
    void cancelingTwiceIsHarmlessAndFinal() {
        Order order = shop.order();

        Order canceled = shop.cancel(order);

        assertThat(canceled.status()).isEqualTo(OrderStatus.CANCELED);
        assertThat(canceled.session()).isNull();
        assertThat(shop.cancel(order)).isEqualTo(canceled);
        assertRefused(() -> shop.retry(order), 409, "order_canceled");
        assertThat(shop.awaitEvent(order, "order.canceled").sequence()).isEqualTo(2);
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "order.canceled");
    }

    @Test
    void paidOrderCanBeNeitherCanceledNorRetried() {
        Order paid = shop.paidOrder();

        assertRefused(() -> shop.cancel(paid), 409, "order_paid");
        assertRefused(() -> shop.retry(paid), 409, "order_paid");
        assertThat(shop.read(paid)).isEqualTo(paid);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "retry"})
    void askingFirstFindsAPaymentWhoseCallbackWasLost(String change) {
        Order order = shop.order();
        fake.answerQueries(FakeReport.paid(order));

        assertRefused(change(order, change), 409, "order_paid");

        assertThat(shop.read(order).attempts()).map(Attempt::status).containsExactly(AttemptStatus.SUCCEEDED);
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "payment.succeeded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "retry"})
    void closingWaitsWhileAPaymentIsUnderWay(String change) {
        Order order = shop.order();
        fake.answerQueries(FakeReport.pending(order));

        assertRefused(change(order, change), 409, "payment_unresolved");
        assertThat(shop.read(order)).isEqualTo(order);

        fake.answerQueries(FakeReport.failed(order));
        assertThat(change(order, change).status()).isEqualTo(200);
    }

    @Test
    void concurrentRetriesLeaveOneOpenAttempt() {
        Order order = shop.order();

        List<Order> answers = together(10, _ -> shop.retry(order));

        assertThat(answers).map(answer -> answer.attempts().size()).doesNotHaveDuplicates();
        assertThat(shop.read(order).attempts())
                .hasSize(11)
                .filteredOn(attempt -> attempt.status() == AttemptStatus.PENDING)
                .hasSize(1);
    }

    @Test
    void cancelRacingRetriesLeavesNoOpenAttempt() {
        Order order = shop.order();

        List<Response> answers = together(9, i -> change(order, i == 4 ? "cancel" : "retry"));

        assertThat(answers.get(4).status()).isEqualTo(200);
        assertThat(answers)
                .filteredOn(answer -> answer.status() != 200)
                .allSatisfy(answer -> assertRefused(answer, 409, "order_canceled"));
        assertThat(shop.read(order).attempts()).map(Attempt::status).containsOnly(AttemptStatus.CLOSED);
    }

    @Test
    void cancelRacingAPaymentEitherLosesOrLeavesASurplus() {
        for (int round = 0; round < 10; round++) {
            Order order = shop.order();

            Response cancel = together(
                            2,
                            i -> i == 0
                                    ? change(order, "cancel")
                                    : fake.callback(FakeReport.paid(order).json()))
                    .get(0);

            shop.awaitSettled(order, 1);
            List<String> story = cancel.status() == 200
                    ? List.of(
                            "order.created",
                            "order.canceled",
                            "payment.surplus",
                            "surplus.refund_pending",
                            "surplus.refunded")
                    : List.of("order.created", "payment.succeeded");
            eventually(() -> assertThat(shop.eventTypes(order)).isEqualTo(story));
        }
    }

    @Test
    void attemptsAreBounded() {
        Order order = shop.order();
        for (int attempts = 1; attempts < 100; attempts++) {
            shop.retry(order);
        }

        assertRefused(() -> shop.retry(order), 409, "too_many_attempts");

        fake.pay(shop.read(order));
        assertThat(shop.awaitStatus(order, OrderStatus.PAID).attempts()).hasSize(100);
    }

    private Response change(Order order, String change) {
        return shop.api().post("/orders/" + order.orderNo() + "/" + change, null);
    }
}
