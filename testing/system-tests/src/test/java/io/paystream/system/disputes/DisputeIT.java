package io.paystream.system.disputes;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Balance;
import io.paystream.client.Dispute;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.RefundStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.StripeChannel;
import io.paystream.system.money.Chargeback;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Trader;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class DisputeIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final Shop shop = trader.shop();

    private record Notice(String status, long feeMinor) {}

    @AfterAll
    static void booksAreSound() {
        assertThat(gateway.violations()).isEmpty();
    }

    @Test
    void openingTakesTheAmountAndTheFeeAndWinningEvenAfterALossGivesTheAmountBack() {
        Order order = trader.sell(1000);
        Chargeback dispute = Chargeback.of(gateway, order, 600);

        dispute.book("open", 150);
        trader.assertBalance(990, -750);
        dispute.book("lost", 150);
        trader.assertBalance(990, -750);
        dispute.book("won", 150);
        trader.assertBalance(990, -150);

        assertThat(shop.eventTypes(order)).endsWith("dispute.opened", "dispute.lost", "dispute.won");
        Dispute shown = shop.client().disputes(order.orderNo()).iterator().next();
        assertThat(shop.client().dispute(shown.id()))
                .extracting(
                        Dispute::status, Dispute::channelRef, Dispute::amountMinor, Dispute::feeMinor, Dispute::booked)
                .containsExactly(Dispute.Status.WON, dispute.ref(), 600L, 150L, true);
        Shop other = gateway.newShop();
        assertThat(other.client().disputes()).isEmpty();
        assertRefused(() -> other.client().dispute(shown.id()), 404, "not_found");
    }

    /** Repeat a run with {@code -Dpaystream.seed=N}. */
    @Test
    void noticesInAnyOrderAndRepeatedGiveTheSameBooks() {
        long seed = Long.getLong("paystream.seed", System.nanoTime());
        System.out.println("Dispute notices: -Dpaystream.seed=" + seed);
        var random = new Random(seed);
        var opened = new Notice("open", 150);
        var countered = new Notice("open", 300);
        var lost = new Notice("lost", 300);
        List<List<Notice>> histories = List.of(
                List.of(opened, countered),
                List.of(opened, countered, lost),
                List.of(opened, countered, new Notice("won", 300), new Notice("won", 150)),
                List.of(opened, lost, new Notice("won", 0)));
        long[] seeds = random.longs(16).toArray();

        List<Long> costs = together(seeds.length, i -> {
            var own = new Random(seeds[i]);
            List<Notice> history = histories.get(i % histories.size());
            Order order = trader.sell(1000);
            Chargeback dispute = Chargeback.of(gateway, order, 1 + own.nextInt(1000));
            List<Notice> notices = new ArrayList<>(history);
            own.ints(own.nextInt(4), 0, history.size()).forEach(again -> notices.add(history.get(again)));
            Collections.shuffle(notices, own);
            for (Notice notice : notices) {
                dispute.send(notice.status(), notice.feeMinor());
                if (own.nextBoolean()) {
                    dispute.awaitBooked();
                }
            }
            dispute.awaitBooked();
            Notice last = history.get(history.size() - 1);
            assertHas(
                    admin.only("/disputes?order_no=" + order.orderNo()),
                    "{'status': ?, 'fee_minor': ?}",
                    last.status(),
                    last.feeMinor());
            return last.feeMinor() + (last.status().equals("won") ? 0 : dispute.amountMinor());
        });

        trader.assertBalance(
                990L * seeds.length, -costs.stream().mapToLong(Long::longValue).sum());
        assertThat(gateway.violations()).isEmpty();
    }

    @Test
    void noticeThatBeatsItsPaymentIsBookedOnceThatComes() {
        Order order = trader.order(1000);
        Chargeback dispute = Chargeback.of(gateway, order, 1000);
        dispute.send("open", 0);
        trader.assertBalance(0, 0);
        eventually(() -> assertThat(gateway.admin()
                        .get("/admin/disputes?booked=false")
                        .json()
                        .findValuesAsString("channel_ref"))
                .contains(dispute.ref()));

        trader.collect(order);

        assertRefused(trader.askForRefund(order, "early", 1), 409, "payment_disputed");
        dispute.awaitBooked();
        assertThat(shop.api().get("/disputes?booked=false").json().get("data")).isEmpty();
        assertThat(shop.api().get("/disputes?booked=true").json().get("data")).hasSize(1);
        assertRefused(shop.api().get("/disputes?booked=maybe"), 400, "invalid_field", "booked");
        trader.assertBalance(990, -1000);
    }

    @Test
    void debtIsRecoveredFromLaterPaymentsBeforeAnyPayout() {
        trader.setDestination("fake");
        FakeTransfers channel = FakeTransfers.ofPlatform(gateway);
        Order disputed = trader.sell(1000);
        trader.settleEarly();
        eventually(() -> channel.assertSentOnce(trader.accountNumber(), 990));

        Chargeback.of(gateway, disputed, 1000).book("lost", 150);
        trader.sell(500);
        trader.settleEarly();

        trader.assertBalance(0, -655);
        assertRefused(trader.askForPayout("test", "too soon", 1), 409, "insufficient_balance");
        trader.sell(1000);
        trader.settleEarly();
        eventually(() -> assertThat(channel.sent(trader.accountNumber()))
                .extracting(FakeTransfers.Sent::amountMinor)
                .containsExactly(335L, 990L));
        trader.assertBalance(0, 0);
    }

    @Test
    void disputedMoneyCannotBeRefundedUntilItIsWon() {
        trader.topUp(5000);
        Order order = trader.sell(1000);
        Chargeback dispute = Chargeback.of(gateway, order, 600);
        dispute.send("open", 0);

        assertRefused(trader.askForRefund(order, "more", 401), 409, "payment_disputed");
        trader.refund(order, 400);
        dispute.book("lost", 0);
        assertRefused(trader.askForRefund(order, "rest", 1), 409, "payment_disputed");

        dispute.book("won", 0);
        trader.refund(order, 600);
        trader.assertBalance(0, 5000);
    }

    @Test
    void queuedRefundFailsOnceADisputeOvertakesIt() {
        FakeTransfers channel = FakeTransfers.ofPlatform(gateway);
        Order order = trader.sell(1000);
        channel.script(order, "hang");
        String refundNo = trader.beginRefund(order, 1000);
        channel.awaitArrival(refundNo);

        Chargeback.of(gateway, order, 1000).book("open", 0);
        channel.script(order, "succeed");

        assertThat(trader.awaitRefund(refundNo, RefundStatus.FAILED).failureCode())
                .isEqualTo("payment_disputed");
        assertThat(channel.sent(refundNo))
                .extracting(FakeTransfers.Sent::status)
                .containsExactly("hung");
        trader.assertBalance(990, -1000);
    }

    @Test
    void disputedSurplusCostsNoMerchantAndIsNeitherRefundedNorAssigned() {
        Order order = trader.order(1000);
        gateway.fake().report(FakeReport.paid(order).with("amount_minor", 700));
        String surplus = "/surpluses/"
                + shop.awaitEvent(order, "payment.surplus")
                        .data()
                        .get("surplus_id")
                        .asString();
        Chargeback dispute = Chargeback.of(gateway, order, 700);

        dispute.book("open", 150);

        trader.assertBalance(0, 0);
        assertRefused(admin.post(surplus + "/refund", "{'reason': 'Asked'}"), 409, "payment_disputed");
        assertRefused(assign(surplus), 409, "payment_disputed");
        assertThat(needsAPerson()).contains("surpluses");
        dispute.book("lost", 150);
        assertThat(needsAPerson()).doesNotContain("surpluses");
        dispute.book("won", 150);
        assign(surplus).requireSuccess();
        assertThat(trader.balance().availableMinor()).isPositive();
    }

    @Test
    void disputeOnAMerchantsOwnAccountLeavesWhatThePlatformHoldsAlone() {
        StripeChannel stripe = shop.addStripeAccount();
        Order order = trader.order(5000, "USD", "stripe");
        stripe.pay(order);
        String intent = shop.awaitStatus(order, OrderStatus.PAID).channelRef();
        String ownFunds = gateway.sql(
                        "select account from ledger_entries where subject = ? and kind = 'receipt' and amount < 0")
                .param(order.orderNo())
                .query(String.class)
                .single();

        stripe.deliver(gateway.stripe().disputes().inquire(intent, 2000));
        assertThat(admin.list("/disputes?merchant_id=" + trader.id())).isEmpty();
        stripe.deliver(gateway.stripe().disputes().open(intent, 2000));
        assertHas(shop.awaitEvent(order, "dispute.opened").data(), "{'amount_minor': 2000, 'fee_minor': 1500}");
        assertThat(admin.balanceOf(ownFunds)).isEqualTo(1500);
        stripe.deliver(gateway.stripe().disputes().win(intent));
        shop.awaitEvent(order, "dispute.won");

        assertThat(admin.balanceOf(ownFunds)).isEqualTo(3500);
        trader.assertBalance(0, 0);
    }

    @Test
    void feeInAnotherCurrencyIsTheAccountsCost() {
        Order order = trader.sell(1000);

        gateway.fake()
                .callback(json(
                        "{'dispute_id': ?, 'txn_id': ?, 'status': 'lost', 'amount_minor': 1000, 'currency': 'USD', 'fee_minor': 20, 'fee_currency': 'NOK'}",
                        Shop.newRef(),
                        order.channelRef()))
                .requireSuccess();

        shop.awaitEvent(order, "dispute.lost");
        assertThat(shop.client().balances()).containsExactly(new Balance("USD", 990, -1000, 0));
    }

    @Test
    void monthReportsShowDisputesWithTheirFees() {
        String report = "/ledger/months/" + YearMonth.from(gateway.now().atZone(ZoneOffset.UTC)) + "?mode=test";
        Order order = trader.sell(1000);
        long before = dollars(report).get("disputes_minor").asLong();

        Chargeback.of(gateway, order, 600).book("lost", 150);

        assertHas(
                dollars(report + "&merchant_id=" + trader.id()),
                "{'receipts_minor': 1000, 'fees_minor': 10, 'disputes_minor': 750, 'closing_minor': 240}");
        assertHas(dollars(report), "{'disputes_minor': ?}", before + 750);
    }

    private JsonNode dollars(String report) {
        return admin.list(report).stream()
                .filter(figures -> figures.get("currency").asString().equals("USD"))
                .findFirst()
                .orElseThrow();
    }

    private List<String> needsAPerson() {
        return admin.hire("merchant", trader.id()).get("/attention?mode=test").findValuesAsString("kind");
    }

    private Response assign(String surplus) {
        return admin.post(surplus + "/assign", "{'merchant_id': ?, 'reason': 'Theirs'}", trader.id());
    }
}
