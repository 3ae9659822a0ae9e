package io.paystream.system.stripe;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Attempt;
import io.paystream.client.AttemptStatus;
import io.paystream.client.NewAttempt;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.simulators.stripe.CheckoutSession;
import io.paystream.simulators.stripe.HeldReply;
import io.paystream.simulators.stripe.Operation;
import io.paystream.simulators.stripe.SignedEvent;
import io.paystream.simulators.stripe.StripeEvent;
import io.paystream.simulators.stripe.StripeSimulator;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.StripeChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Asking Stripe again, and closing its sessions. */
class StripeFollowUpIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.ofItsOwn();

    private final Shop shop = deployment.newShop();
    private final StripeChannel account = shop.addStripeAccount();
    private final StripeSimulator stripe = deployment.stripe();

    @Test
    void lostReplyIsAskedForAgainUnderTheSameId() {
        int sessionsBefore = stripe.sessionCount();
        stripe.faults().dropNextReply(Operation.CREATE);

        Order order = shop.order(Shop.tea("stripe"));

        assertThat(order.session()).isNull();
        assertThat(order.attempts()).map(Attempt::status).containsExactly(AttemptStatus.PENDING);
        deployment.advance(Duration.ofSeconds(2));
        shop.awaitEvent(order, "order.ready");
        assertThat(shop.read(order).attempts())
                .map(Attempt::providerRef)
                .containsExactly(account.session(order).id());
        assertThat(stripe.sessionCount()).isEqualTo(sessionsBefore + 1);
    }

    @Test
    void orderTakenDuringAnOutageGetsItsSessionAfterwards() {
        stripe.faults().setOutage(true);
        Order order = shop.order(Shop.tea("stripe"));
        assertThat(order.attempts()).map(Attempt::status).containsExactly(AttemptStatus.PENDING);

        stripe.faults().setOutage(false);
        deployment.advance(Duration.ofSeconds(2));

        shop.awaitEvent(order, "order.ready");
        account.pay(order);
        shop.awaitStatus(order, OrderStatus.PAID);
    }

    @Test
    void firstQueryComesWithinFifteenSecondsAndFindsALostPayment() {
        Order order = shop.order(Shop.tea("stripe"));
        StripeEvent late = stripe.pay(account.session(order).id());

        deployment.advanceTo(order.createdAt().plusSeconds(9));

        assertThat(shop.awaitStatus(order, OrderStatus.PAID).paidAt())
                .isEqualTo(late.session().payment().chargedAt());
        assertThat(account.requests(order, Operation.RETRIEVE).get(0).at())
                .isBefore(order.createdAt().plusSeconds(15));
        account.deliver(late);
        assertThat(shop.awaitSettled(order, 2)).containsExactly("processed", "duplicate");
    }

    @Test
    void queriesKeepToTheAccountsRate() {
        List<Order> orders = together(25, _ -> shop.order(Shop.tea("stripe")));
        orders.forEach(order -> stripe.pay(account.session(order).id()));
        long start = System.nanoTime();

        deployment.advance(Duration.ofSeconds(15));

        orders.forEach(order -> shop.awaitStatus(order, OrderStatus.PAID));
        long last = orders.stream()
                .mapToLong(order ->
                        account.requests(order, Operation.RETRIEVE).get(0).nanoTime())
                .max()
                .orElseThrow();
        // At 8 a second the 25th comes after 3 seconds. A slow machine only makes it later.
        assertThat(Duration.ofNanos(last - start)).isGreaterThan(Duration.ofMillis(2900));
    }

    @Test
    void cancelClosesTheSession() {
        Order order = shop.cancel(shop.order(Shop.tea("stripe")));

        assertThat(account.session(order).state()).isEqualTo(CheckoutSession.State.EXPIRED);
        account.deliver(stripe.events(account.session(order).id()).get(0));
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "order.canceled");
    }

    @Test
    void retryClosesTheOldSessionWhoseEndLeavesTheOrderPayable() {
        Order first = shop.order(Shop.tea("stripe"));
        Order second = shop.retry(first);
        assertThat(account.session(first).state()).isEqualTo(CheckoutSession.State.EXPIRED);

        account.deliver(stripe.events(account.session(first).id()).get(0));
        account.pay(second);

        assertThat(shop.awaitStatus(first, OrderStatus.PAID).attempts())
                .map(Attempt::status)
                .containsExactly(AttemptStatus.CLOSED, AttemptStatus.SUCCEEDED);
    }

    @Test
    void expiryClosesTheSessionFirst() {
        Order order = shop.order(Shop.tea("stripe"));

        deployment.advanceTo(order.expiresAt());

        shop.awaitStatus(order, OrderStatus.EXPIRED);
        assertThat(account.requests(order, Operation.EXPIRE)).isNotEmpty();
        assertThat(account.session(order).state()).isEqualTo(CheckoutSession.State.EXPIRED);
    }

    @Test
    void payingAnotherAttemptClosesTheSession() {
        Order first = shop.order();
        Order second = shop.client().retryOrder(first.orderNo(), NewAttempt.withMethod("stripe"));

        deployment.fake().pay(first);

        eventually(() -> assertThat(account.session(second).state()).isEqualTo(CheckoutSession.State.EXPIRED));
        assertThat(shop.read(first).method()).isEqualTo("fake");
    }

    @Test
    void sessionThatOpensAfterACancelIsClosed() throws InterruptedException {
        CompletableFuture<Order> created;
        try (HeldReply held = stripe.faults().holdNextReply(Operation.CREATE)) {
            created = inBackground(() -> shop.order(Shop.tea("stripe")));
            held.awaitExecuted();
            shop.cancel(shop.client().orders().iterator().next());
        }

        Order order = created.join();
        assertThat(order.status()).isEqualTo(OrderStatus.CANCELED);
        assertThat(order.session()).isNull();
        eventually(() -> assertThat(account.session(order).state()).isEqualTo(CheckoutSession.State.EXPIRED));
    }

    @Test
    void concurrentRetriesLeaveOneOpenSession() {
        Order order = shop.order(Shop.tea("stripe"));

        together(8, _ -> shop.retry(order));

        Order retried = shop.read(order);
        eventually(() -> assertThat(retried.attempts())
                .map(attempt -> stripe.sessionFor(attempt.attemptNo()).orElseThrow())
                .filteredOn(session -> session.state() == CheckoutSession.State.OPEN)
                .map(CheckoutSession::url)
                .containsExactly(retried.session().payload().get("url").asString()));
    }

    @Test
    void outageIsUnknownSoNothingCloses() {
        Order order = shop.order(Shop.tea("stripe"));
        stripe.faults().setOutage(true);
        assertRefused(() -> shop.cancel(order), 409, "payment_unresolved");
        assertRefused(() -> shop.retry(order), 409, "payment_unresolved");

        deployment.advanceTo(order.expiresAt());
        awaitTwoMoreTriesToClose(order);
        assertThat(shop.read(order)).isEqualTo(order);

        stripe.pay(account.session(order).id());
        stripe.faults().setOutage(false);
        deployment.advanceUntil(() -> assertThat(shop.read(order).status()).isEqualTo(OrderStatus.PAID));
    }

    @Test
    void delayedPaymentOutlivesTheDeadline() {
        Order order = shop.order(Shop.tea("stripe"));
        account.deliver(stripe.startDelayedPayment(account.session(order).id()));
        assertRefused(() -> shop.cancel(order), 409, "payment_unresolved");

        deployment.advance(Duration.ofDays(3));
        awaitTwoMoreTriesToClose(order);
        account.deliver(stripe.succeedDelayedPayment(account.session(order).id()));

        shop.awaitStatus(order, OrderStatus.PAID);
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "payment.succeeded");
    }

    @Test
    void delayedPaymentThatFailsLetsTheOrderExpire() {
        Order order = shop.order(Shop.tea("stripe"));
        account.deliver(stripe.startDelayedPayment(account.session(order).id()));
        account.deliver(stripe.failDelayedPayment(account.session(order).id()));
        shop.awaitEvent(order, "payment.failed");

        deployment.advanceTo(order.expiresAt());

        shop.awaitStatus(order, OrderStatus.EXPIRED);
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "payment.failed", "order.expired");
    }

    @Test
    void oldSignatureIsRefusedAndAFreshOneIsNot() {
        StripeEvent paid =
                stripe.pay(account.session(shop.order(Shop.tea("stripe"))).id());
        SignedEvent old = paid.signed();

        deployment.advance(Duration.ofMinutes(6));

        assertRefused(account.callback(old), 401, "bad_signature");
        assertThat(account.callback(paid.signed()).status()).isEqualTo(200);
    }

    /** A second try shows that the answer to the first did not close the order. */
    private void awaitTwoMoreTriesToClose(Order order) {
        int before = account.requests(order, Operation.EXPIRE).size();
        deployment.advanceUntil(
                () -> assertThat(account.requests(order, Operation.EXPIRE)).hasSizeGreaterThanOrEqualTo(before + 2));
    }
}
