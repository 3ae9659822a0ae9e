package io.paystream.system.routing;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Attempt;
import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeChannel;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A merchant with two fake accounts of its own, of which the first added has the higher priority. */
class RoutingIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final Shop shop = trader.shop();
    private final FakeChannel first = shop.addFakeAccount();
    private final FakeChannel second = shop.addFakeAccount();

    @Test
    void aNewAccountGetsNothingUntilItIsGivenAPriority() {
        assertThat(attemptOf(shop.order()))
                .returns(first.accountId(), Attempt::accountId)
                .returns("priority 1, weight 1", Attempt::routing);

        route(second, "{'priority': 0}");

        assertThat(attemptOf(shop.order()).accountId()).isEqualTo(second.accountId());
    }

    @Test
    void accountsOfOnePriorityShareTheOrders() {
        route(second, "{'priority': 1}");

        assertThat(together(32, _ -> attemptOf(shop.order()).accountId()))
                .contains(first.accountId(), second.accountId());
    }

    @ParameterizedTest
    @CsvSource({
        "99, USD, false",
        "100, USD, true",
        "500, USD, true",
        "501, USD, false",
        "9999, JPY, true",
        "100, EUR, false"
    })
    void limitsChooseByCurrencyAndAmount(long amount, String currency, boolean withinLimits) {
        route(first, "{'limits': [{'currency': 'USD', 'min_minor': 100, 'max_minor': 500}, {'currency': 'JPY'}]}");

        assertThat(attemptOf(trader.order(amount, currency, "fake")).accountId())
                .isEqualTo((withinLimits ? first : second).accountId());
    }

    @Test
    void anAmountThatNoOwnAccountTakesIsRefusedAndNeverGoesToThePlatform() {
        List.of(first, second)
                .forEach(account -> route(account, "{'limits': [{'currency': 'USD', 'max_minor': 999}]}"));

        assertRefused(shop.api().post("/orders", Shop.teaFields()), 400, "amount_unsupported", "amount_minor");
    }

    @Test
    void aDailyCapHoldsUnderConcurrency() {
        cap(first, 5500);

        List<Attempt> attempts = together(20, _ -> attemptOf(shop.order()));

        assertThat(attempts)
                .filteredOn(attempt -> attempt.accountId().equals(first.accountId()))
                .hasSize(5);
        assertThat(attempts)
                .filteredOn(attempt -> attempt.accountId().equals(second.accountId()))
                .hasSize(15)
                .allSatisfy(attempt ->
                        assertThat(attempt.routing()).endsWith(first.accountId() + " passed over: daily_cap_reached"));
    }

    @Test
    void roomComesBackFromAnAttemptThatEndsUnpaidAndNotFromOneThatPaid() {
        cap(first, 1000);
        shop.cancel(onFirst(shop.order()));
        Order failed = onFirst(shop.order());
        first.report(FakeReport.failed(failed));
        shop.awaitSettled(failed, 1);

        Order retried = onFirst(shop.retry(onFirst(shop.order())));
        first.pay(retried);
        shop.awaitStatus(retried, OrderStatus.PAID);

        assertThat(attemptOf(shop.order()).accountId()).isEqualTo(second.accountId());
    }

    @Test
    void repeatingAnOrderTakesNoMoreRoom() {
        cap(first, 2000);
        NewOrder tea = Shop.tea("fake");

        assertThat(together(6, _ -> onFirst(shop.order(tea)).orderNo()))
                .containsOnly(shop.order(tea).orderNo());

        onFirst(shop.order());
    }

    @Test
    void withEveryCapReachedTheAttemptFailsAndTheOrderStaysPayable() {
        List.of(first, second).forEach(account -> cap(account, 999));

        Order order = shop.order();

        assertThat(attemptOf(order).failureCode()).isEqualTo("daily_cap_reached");
        cap(first, 1000);
        assertThat(onFirst(shop.retry(order)).session()).isNotNull();
    }

    @Test
    void aRetiredAccountOpensNothingAndFinishesWhatItBegan() {
        Order open = onFirst(shop.order());

        change(first, "{'retired': true}");

        assertThat(attemptOf(shop.order()))
                .returns(second.accountId(), Attempt::accountId)
                .returns("only account", Attempt::routing);
        first.pay(open);
        trader.refund(shop.awaitStatus(open, OrderStatus.PAID), 1000);

        change(second, "{'retired': true}");
        assertThat(attemptOf(shop.order()).accountId()).isEqualTo(gateway.fake().accountId());
    }

    @Test
    void anOrderThatExistsIsRepeatedWhateverRoutingNowSays() {
        NewOrder tea = Shop.tea("fake");
        Order order = shop.order(tea);

        change(first, "{'retired': true}");
        assertThat(shop.order(tea)).isEqualTo(order);
        route(second, "{'limits': [{'currency': 'EUR'}]}");
        assertThat(shop.order(tea)).isEqualTo(order);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'weight': 0} | routing.weight",
                "{'priority': -1} | routing.priority",
                "{'limits': [{'currency': 'USD'}, {'currency': 'USD'}]} | routing.limits",
                "{'limits': [{'currency': 'USD', 'min_minor': 5, 'max_minor': 4}]} | routing.limits[0].max_minor"
            })
    void aWrongSettingIsNamed(String routing, String field) {
        assertRefused(
                admin.send("PATCH", "/channel-accounts/" + first.accountId(), "{'routing': " + routing + "}"),
                400,
                "invalid_field",
                field);
    }

    private Order onFirst(Order order) {
        assertThat(attemptOf(order).accountId()).as("%s", order.attempts()).isEqualTo(first.accountId());
        return order;
    }

    private void cap(FakeChannel account, long minor) {
        route(account, "{'limits': [{'currency': 'USD', 'daily_cap_minor': " + minor + "}]}");
    }

    private void route(FakeChannel account, String routing) {
        change(account, "{'routing': " + routing + "}");
    }

    private void change(FakeChannel account, String settings) {
        admin.send("PATCH", "/channel-accounts/" + account.accountId(), settings)
                .requireSuccess();
    }

    private static Attempt attemptOf(Order order) {
        return order.latestAttempt().orElseThrow();
    }
}
