package io.paystream.system.routing;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Attempt;
import io.paystream.client.AttemptStatus;
import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.core.channel.ChannelCalls;
import io.paystream.simulators.stripe.HeldReply;
import io.paystream.simulators.stripe.Operation;
import io.paystream.simulators.stripe.StripeSimulator;
import io.paystream.system.channels.Payers;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.StripeChannel;
import io.paystream.system.money.Desk;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A merchant with two Stripe accounts of its own, of which the first added has the higher priority. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FailoverIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.withSimulators();

    private final StripeSimulator stripe = gateway.stripe();
    private final Desk admin = Desk.admin(gateway);
    private final Shop shop = gateway.newShop();
    private final StripeChannel first = shop.addStripeAccount();
    private final StripeChannel second = shop.addStripeAccount();

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false", "false, true"})
    void anAttemptThatNoPayerSawGivesWayInSilence(boolean refused, boolean async) {
        if (refused) {
            stripe.faults().refuseNextCreate("account_invalid", "Not today");
        } else {
            stripe.faults().dropNextReply(Operation.CREATE);
        }

        Order created = shop.order(async ? Shop.tea("stripe").respondAsync() : Shop.tea("stripe"));
        Order order = async ? awaitSession(created) : created;

        assertThat(order.attempts()).map(Attempt::accountId).containsExactly(first.accountId(), second.accountId());
        assertThat(order.attempts())
                .map(Attempt::status)
                .containsExactly(refused ? AttemptStatus.FAILED : AttemptStatus.CLOSED, AttemptStatus.PENDING);
        assertThat(order.attempts().get(1).routing())
                .startsWith("failover from " + first.accountId()
                        + (refused ? ", which refused" : ", which did not answer"));
        assertThat(order.session().payload().get("url").asString())
                .isEqualTo(second.session(order).url());
        second.pay(order);
        shop.awaitStatus(order, OrderStatus.PAID);
        assertThat(shop.eventTypes(order))
                .isEqualTo(
                        async
                                ? List.of("order.created", "order.ready", "payment.succeeded")
                                : List.of("order.created", "payment.succeeded"));
    }

    @Test
    void aKeyedRepeatGetsTheAnswerFromAfterTheFailover() {
        stripe.faults().refuseNextCreate("account_invalid", "Not today");
        NewOrder tea = Shop.tea("stripe").idempotencyKey(Shop.newRef());

        Order order = shop.order(tea);

        assertThat(order.attempts()).hasSize(2);
        assertThat(shop.order(tea)).isEqualTo(order);
    }

    @Test
    void whenEveryAccountRefusesThePaymentFailsOnce() {
        stripe.faults().refuseNextCreate("account_invalid", "Not today");
        stripe.faults().refuseNextCreate("amount_too_small", "Nor here");

        Order order = shop.order(Shop.tea("stripe"));

        assertThat(order.attempts()).map(Attempt::failureCode).containsExactly("account_invalid", "amount_too_small");
        assertThat(shop.eventTypes(order)).containsExactly("order.created", "payment.failed");
    }

    @Test
    void whenEveryAccountIsSilentTheLastIsAskedAgain() {
        stripe.faults().failNext(Operation.CREATE, 500);
        stripe.faults().failNext(Operation.CREATE, 500);
        Order order = shop.order(Shop.tea("stripe"));

        gateway.advance(Duration.ofSeconds(3));

        assertThat(awaitSession(order).attempts())
                .map(Attempt::accountId)
                .containsExactly(first.accountId(), second.accountId());
    }

    @Test
    void aSessionThatAPayerCanHaveSeenNeverFailsOver() {
        Order order = shop.order(Shop.tea("stripe"));
        stripe.faults().setOutage(true);

        gateway.advanceUntil(
                () -> assertThat(first.requests(order, Operation.RETRIEVE)).hasSizeGreaterThan(1));

        assertThat(shop.read(order).attempts()).isEqualTo(order.attempts());
    }

    @Test
    void anAccountThatKeepsFailingIsAvoidedForAWhile() {
        spoilKey(first);
        for (int failures = 0; failures < 5; failures++) {
            assertThat(shop.order(Shop.tea("stripe")).attempts()).hasSize(2);
        }

        assertThat(shop.order(Shop.tea("stripe")).attempts())
                .singleElement()
                .satisfies(attempt -> assertThat(attempt.routing()).endsWith(first.accountId() + " has recent errors"));
        assertThat(admin.get("/channel-accounts/" + first.accountId())
                        .get("avoided_until")
                        .isString())
                .isTrue();

        gateway.advance(Duration.ofSeconds(31));
        assertThat(shop.order(Shop.tea("stripe")).attempts().get(0).accountId()).isEqualTo(first.accountId());
    }

    @Test
    void ordersThatFailOverTogetherKeepToTheCap() {
        spoilKey(first);
        admin.send(
                        "PATCH",
                        "/channel-accounts/" + second.accountId(),
                        "{'routing': {'limits': [{'currency': 'USD', 'daily_cap_minor': 3000}]}}")
                .requireSuccess();

        List<Order> orders = together(24, _ -> shop.order(Shop.tea("stripe")));

        assertThat(orders).filteredOn(order -> order.session() != null).hasSize(3);
    }

    /** It is last, since the orders that it leaves would use up other tests' faults. */
    @Test
    @org.junit.jupiter.api.Order(Integer.MAX_VALUE)
    void aHangingChannelDoesNotStarveAnother() throws InterruptedException {
        var payers = new Payers(gateway);
        payers.addAccount("wechat", shop.merchantId());
        shop.order(wechatTea());
        List<HeldReply> held = Stream.generate(() -> stripe.faults().holdNextReply(Operation.CREATE))
                .limit(ChannelCalls.MAX_CALLS_PER_METHOD)
                .toList();
        List<CompletableFuture<Order>> waiting = held.stream()
                .map(_ -> inBackground(() -> shop.order(Shop.tea("stripe"))))
                .toList();
        try {
            held.get(held.size() - 1).awaitExecuted();

            Order order = shop.order(wechatTea());

            assertThat(waiting).anyMatch(answer -> !answer.isDone());
            payers.pay(order);
            shop.awaitStatus(order, OrderStatus.PAID);
        } finally {
            held.forEach(HeldReply::release);
        }
        assertThat(waiting).map(CompletableFuture::join).allMatch(order -> order.status() == OrderStatus.PENDING);
    }

    private static NewOrder wechatTea() {
        return NewOrder.forAmount(Shop.newRef(), 820, "CNY", "Tea").method("wechat");
    }

    private Order awaitSession(Order order) {
        return eventually(
                () -> shop.read(order), latest -> assertThat(latest.session()).isNotNull());
    }

    private void spoilKey(StripeChannel account) {
        admin.send(
                        "PUT",
                        "/channel-accounts/" + account.accountId() + "/credentials",
                        "{'credentials': {'secret_key': ?, 'webhook_secret': ?}}",
                        "sk_test_" + "0".repeat(24),
                        stripe.webhookSecret())
                .requireSuccess();
    }
}
