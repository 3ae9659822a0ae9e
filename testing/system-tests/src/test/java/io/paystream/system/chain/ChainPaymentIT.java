package io.paystream.system.chain;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.numbers;
import static io.paystream.system.money.Documents.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Attempt;
import io.paystream.client.AttemptStatus;
import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.simulators.usdt.ChainSimulator;
import io.paystream.simulators.usdt.Movement;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import java.math.BigInteger;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** Payments on Ethereum, whose scan can cross hours in one step. Orders are for 72.00 CNY, which is 10 USDT. */
class ChainPaymentIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.withSimulators();

    private static final String METHOD = "usdt_erc20";
    private static final long USDT = Pool.USDT;
    private static final Pool platform = Pool.add(gateway, METHOD, null, 40);

    private final ChainSimulator chain = platform.chain();
    private final Desk admin = Desk.admin(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final Shop shop = trader.shop();

    @AfterEach
    void restoreTheChain() {
        chain.setFinalityDepth(1);
        chain.server().clearFaults();
    }

    @Test
    void anImportIsAllOrNothingAndAnAddressHasOneAccount() {
        Pool own = own(1);
        String fresh = chain.newAddress();

        assertRefused(own.importAddresses(List.of(fresh, "0x1234")), 400, "invalid_field", "addresses[1]");
        assertRefused(
                own.importAddresses(List.of(fresh, platform.addresses().get(0))), 400, "invalid_field", "addresses[1]");
        assertHas(
                own.importAddresses(List.of(
                                fresh.toLowerCase(Locale.ROOT),
                                fresh,
                                own.addresses().get(0)))
                        .json(),
                "{'added': 1, 'addresses': 2}");
        assertThat(texts(admin.list(own.path() + "/addresses"), "address"))
                .containsExactlyInAnyOrder(fresh, own.addresses().get(0));
        assertRefused(
                admin.post(
                        "/channel-accounts/" + gateway.fake().accountId() + "/addresses",
                        "{'addresses': ?}",
                        List.of(fresh)),
                409,
                "not_a_chain");
    }

    @Test
    void anAddressServesOneOrderAndRestsBeforeTheNext() {
        Pool own = own(3);
        own.setLeasing("{'rest_seconds': 600}");

        List<Order> orders = together(8, _ -> order());

        List<Order> served =
                orders.stream().filter(order -> order.session() != null).toList();
        assertThat(served)
                .map(order -> Pool.quoteOf(order).address())
                .containsExactlyInAnyOrderElementsOf(own.addresses());
        assertThat(orders)
                .map(order -> order.attempts().get(0).failureCode())
                .filteredOn("no_address_free"::equals)
                .hasSize(5);
        assertThat(Pool.quoteOf(shop.retry(served.get(0))).address())
                .isEqualTo(Pool.quoteOf(served.get(0)).address());

        gateway.advance(Duration.ofMinutes(31));
        assertThat(order().session()).isNull();
        gateway.advance(Duration.ofMinutes(10));
        assertThat(order().session()).isNotNull();
    }

    @Test
    void aRetiredAddressIsWatchedAndNotLeased() {
        Pool own = own(1);
        String address = own.addresses().get(0);
        admin.send("DELETE", own.path() + "/addresses/" + address, "{}").requireSuccess();

        own.send(address, USDT);
        own.confirm();

        assertThat(order().session()).isNull();
        assertThat(own.surpluses())
                .singleElement()
                .satisfies(stray -> assertHas(
                        stray,
                        "{'reason': 'unknown_reference', 'amount_minor': 1000000, 'merchant_id': ?}",
                        trader.id()));
    }

    @Test
    void uniqueAmountsTellOrdersOnOneAddressApart() {
        Pool own = own(1);
        own.setLeasing("{'unique_amounts': true}");
        List<Order> orders = together(6, _ -> order());

        own.send(orders.get(4), Pool.quoteOf(orders.get(4)).payableMinor());
        own.send(orders.get(0), 9 * USDT);
        own.confirm();

        assertThat(orders)
                .map(order -> Pool.quoteOf(order).payableMinor() - 10 * USDT)
                .containsExactlyInAnyOrder(0L, 100L, 200L, 300L, 400L, 500L);
        assertThat(orders).filteredOn(this::isPaid).containsExactly(orders.get(4));
        assertThat(texts(own.surpluses(), "reason")).containsExactly("unknown_reference");
    }

    @Test
    void onlyAFinalBlockPaysAndAReorganisationUndoesNothingBooked() {
        Order order = order();
        chain.setFinalityDepth(300);
        String transaction = platform.send(order, 10 * USDT);
        gateway.advance(Duration.ofSeconds(20));
        long requests = chain.requestCount();
        platform.tickUntil(() -> assertThat(chain.requestCount()).isGreaterThan(requests + 4));

        chain.reorganise();
        chain.setFinalityDepth(1);
        platform.confirm();
        assertThat(isPaid(order)).isFalse();

        chain.resend(transaction);
        platform.confirm();
        assertThat(shop.read(order).channelRef()).startsWith(transaction + ":");
    }

    @Test
    void partsWaitInSuspenseUntilTheyAddUpWhateverDustArrives() {
        long suspense = platform.balance("USDT", "suspense");
        Order order = order();

        platform.send(order, 4 * USDT);
        platform.send(order, 1);
        platform.confirm();
        assertThat(isPaid(order)).isFalse();
        assertThat(platform.balance("USDT", "suspense")).isEqualTo(suspense + 4 * USDT + 1);

        Movement three = Movement.of(chain.newAddress(), Pool.quoteOf(order).address(), 3 * USDT);
        chain.transact(List.of(three, three));
        platform.confirm();
        assertThat(shop.eventTypes(order)).containsOnlyOnce("payment.succeeded");
        assertThat(platform.balance("USDT", "suspense")).isEqualTo(suspense + 1);
        assertThat(texts(surplusesOf(order), "status"))
                .containsExactlyInAnyOrder("assigned", "assigned", "assigned", "open");
    }

    @Test
    void tooMuchPaysNothingAndTooLittleExpires() {
        Order over = order();
        Order under = order();
        platform.send(over, 10 * USDT + 1);
        platform.send(under, 10 * USDT - 1);

        platform.awaitScanPast(under.expiresAt());

        awaitExpiry(over);
        awaitExpiry(under);
        assertHas(surplusesOf(over).get(0), "{'reason': 'amount_mismatch', 'status': 'open'}");
        assertHas(surplusesOf(under).get(0), "{'reason': 'partial_payment', 'status': 'open'}");
    }

    @Test
    void aLateTransferIsStillItsOrdersWhileTheAddressRestsAndAStrayAfterwards() {
        Pool own = own(1);
        Order order = order();
        own.awaitScanPast(order.expiresAt());
        awaitExpiry(order);

        own.send(order, 10 * USDT);
        own.confirm();
        gateway.advance(Duration.ofHours(1));
        own.send(order, 10 * USDT);
        own.confirm();

        assertThat(texts(own.surpluses(), "reason")).containsExactlyInAnyOrder("late_payment", "unknown_reference");
        admin.awaitStatus(
                "/refunds/" + surplusesOf(order).get(0).get("refund_no").asString(), "needs_review");
    }

    @Test
    void aTransferThatIsScannedTwiceCountsOnceAndASecondOneIsASurplus() {
        Order order = order();
        platform.send(order, 10 * USDT);
        platform.send(order, 10 * USDT);
        platform.confirm();

        gateway.sql("update chain_scans set cursor = null, scanned_until = ? where account_id = ?")
                .params(order.createdAt().atOffset(ZoneOffset.UTC), platform.id())
                .update();
        platform.confirm();

        assertThat(shop.awaitSettled(order, 4))
                .containsExactlyInAnyOrder("processed", "surplus", "duplicate", "duplicate");
        assertThat(texts(surplusesOf(order), "reason")).containsExactly("duplicate_payment");
    }

    @Test
    void anOrderExpiresOnlyOnceTheScanHasPassedItsDeadline() {
        Order inTime = order();
        Order unpaid = order();
        chain.server().setOutage(true);
        platform.send(inTime, 10 * USDT);

        gateway.advance(Duration.ofMinutes(40));
        assertRefused(() -> shop.cancel(unpaid), 409, "payment_unresolved");
        assertThat(shop.read(inTime).status()).isEqualTo(OrderStatus.PENDING);

        chain.server().setOutage(false);
        platform.confirm();
        awaitExpiry(unpaid);
        assertThat(shop.eventTypes(inTime)).containsExactly("order.created", "payment.succeeded");
    }

    @Test
    void eachAttemptKeepsItsRateAndTheOldAmountStillPaysAfterARetry() {
        Pool own = own(1);
        Order first = order();
        own.setPrice("7", Duration.ofDays(1)).requireSuccess();
        Order second = shop.retry(first);
        gateway.advance(Duration.ofSeconds(5));

        own.send(first, 10 * USDT);
        own.confirm();

        assertThat(second.attempts())
                .map(attempt -> attempt.quote().payableMinor())
                .containsExactly(10 * USDT, 10_290_000L);
        assertThat(shop.read(first).attempts())
                .map(Attempt::status)
                .containsExactly(AttemptStatus.SUCCEEDED, AttemptStatus.CLOSED);
    }

    @Test
    void aRateLapsesAndTheTokenItselfNeedsNone() {
        Pool own = own(2);
        assertRefused(own.setPrice("0", Duration.ofDays(1)), 400, "invalid_field", "prices.CNY");
        own.setPrice("0.000000001", Duration.ofMinutes(5)).requireSuccess();
        assertRefused(this::order, 400, "amount_unsupported");

        gateway.advance(Duration.ofSeconds(301));

        assertRefused(this::order, 400, "currency_unsupported");
        assertThat(Pool.quoteOf(trader.order(1_234_567, "USDT", METHOD)).payableMinor())
                .isEqualTo(1_234_567);
    }

    @Test
    void absurdAndCounterfeitTransfersDoNotBlockTheScan() {
        Pool own = own(1);
        Order order = order();
        String from = chain.newAddress();
        String to = own.addresses().get(0);
        chain.transact(List.of(
                new Movement(from, to, BigInteger.TWO.pow(255), true),
                Movement.of(from, to, Long.MAX_VALUE),
                Movement.of(from, to, Long.MAX_VALUE),
                Movement.of(from, to, 50_000_000 * USDT),
                Movement.counterfeit(from, to, 10 * USDT),
                Movement.of(from, to, 0)));
        own.send(order, 10 * USDT);

        own.confirm();

        assertThat(isPaid(order)).isTrue();
        assertThat(numbers(own.surpluses(), "amount_minor")).containsExactly(50_000_000 * USDT);
        assertThat(admin.fetch("/ledger/trial-balance?mode=test").status()).isEqualTo(200);
    }

    @Test
    void aTransferWithinThePoolIsNoPayment() {
        Order order = order();
        String leased = Pool.quoteOf(order).address();
        String another = platform.addresses().stream()
                .filter(address -> !address.equals(leased))
                .findFirst()
                .orElseThrow();
        long held = platform.balance("USDT", "channel_receivable");

        chain.transfer(another, leased, 10 * USDT);
        platform.confirm();

        assertThat(isPaid(order)).isFalse();
        assertThat(platform.balance("USDT", "channel_receivable")).isEqualTo(held);
    }

    private Pool own(int size) {
        return Pool.add(gateway, METHOD, trader.id(), size);
    }

    private Order order() {
        return trader.order(7200, "CNY", METHOD);
    }

    private boolean isPaid(Order order) {
        return shop.read(order).status() == OrderStatus.PAID;
    }

    private void awaitExpiry(Order order) {
        gateway.advanceUntil(() -> assertThat(shop.read(order).status()).isEqualTo(OrderStatus.EXPIRED));
    }

    private List<JsonNode> surplusesOf(Order order) {
        return admin.list("/surpluses?order_no=" + order.orderNo());
    }

    @Test
    void oneMerchantsUnpaidOrdersLeaveAddressesForOthers() {
        Pool.add(gateway, "usdt_tron", null, 12);
        Supplier<NewOrder> tea =
                () -> NewOrder.forAmount(Shop.newRef(), 7200, "CNY", "Tea").method("usdt_tron");

        List<Order> orders =
                Stream.generate(() -> shop.order(tea.get())).limit(11).toList();

        assertThat(orders.subList(0, 10))
                .allSatisfy(order -> assertThat(order.session()).isNotNull());
        assertThat(orders.get(10).attempts().get(0).failureCode()).isEqualTo("no_address_free");
        assertThat(gateway.newShop().order(tea.get()).session()).isNotNull();
    }
}
