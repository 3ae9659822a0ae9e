package io.paystream.system.settlement;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.numbers;
import static io.paystream.system.money.Documents.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Trader;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Settlements that an operator runs. The fee is 1%. */
class SettlementIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final FakeTransfers channel = FakeTransfers.ofPlatform(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final Shop shop = trader.shop();

    @Test
    void aSettlementPaysOutAndItemisesAndEachStepIsTold() {
        Receiver receiver = shop.listen("settlement.completed", "payout.created", "payout.succeeded");
        trader.setDestination("fake");
        Order first = trader.collect(
                shop.order(NewOrder.forAmount("=SUM(A1)", 1000, "USD", "Tea").method("fake")));
        Order second = trader.sell(2000);
        trader.refund(second, 500);
        trader.topUp(40);

        JsonNode settlement = trader.settleEarly();

        assertHas(settlement, """
                {'payments': 2, 'gross_minor': 3000, 'fee_minor': 30, 'drawn_for_refunds_minor': 495, 'net_minor': 2475,
                 'brought_forward_minor': 40, 'payout_minor': 2515, 'carried_forward_minor': 0, 'held_reason': null}""");
        String id = settlement.get("id").asString();
        String payoutNo = settlement.get("payout_no").asString();
        assertHas(
                admin.awaitStatus("/payouts/" + payoutNo, "succeeded"),
                "{'purpose': 'settlement', 'reference': ?}",
                id);
        channel.assertSentOnce(trader.accountNumber(), 2515);
        trader.assertBalance(0, 0);

        assertThat(numbers(admin.listAll("/settlements/" + id + "/items?limit=1"), "net_minor"))
                .containsExactlyInAnyOrder(990L, 1485L);
        assertThat(admin.csvLines("/settlements/" + id + "/items.csv"))
                .containsExactlyInAnyOrder(
                        "order_no,biz_ref,paid_at,currency,amount,fee,drawn_for_refunds,net",
                        first.orderNo() + ",'=SUM(A1)," + first.paidAt() + ",USD,10.00,0.10,0.00,9.90",
                        second.orderNo() + "," + second.bizRef() + "," + second.paidAt()
                                + ",USD,20.00,0.20,4.95,14.85");
        assertHas(
                shop.timeline(first, "settlement").get(0),
                "{'settlement_id': ?, 'net_minor': 990, 'payout_no': ?, 'payout_status': 'succeeded'}",
                id,
                payoutNo);
        assertHas(
                trader.awaitEvents("settlement.completed", 1).get(0).data(),
                "{'settlement_id': ?, 'net_minor': 2475, 'payout_minor': 2515}",
                id);
        assertThat(receiver.await(3))
                .extracting(webhook -> webhook.event().eventType())
                .containsOnly("settlement.completed", "payout.created", "payout.succeeded");
    }

    @Test
    void runningItNowTakesOnlyThePaymentsWhoseDayHasCome() {
        trader.sell(1000);
        assertThat(trader.runSettlement(false)).isEmpty();
        sellAt(500, gateway.now().minus(Duration.ofDays(1)));

        assertThat(trader.runSettlement(false)).hasSize(1);

        assertHas(trader.awaitSettlements(1), "{'payments': 1, 'net_minor': 495}");
        trader.assertBalance(990, 495);
    }

    @Test
    void aChannelWhoseClockRunsAheadDoesNotPutOffTheMoney() {
        trader.setTerms("{'delay_days': 0}");
        sellAt(500, gateway.now().plus(Duration.ofDays(400)));

        trader.runSettlement(false);

        assertHas(trader.awaitSettlements(1), "{'net_minor': 495}");
    }

    @Test
    void manyRunsAtOncePayOnce() {
        trader.setDestination("fake");
        trader.sell(1000);

        together(8, _ -> trader.runSettlement(true));

        eventually(() -> assertThat(texts(trader.settlements(), "status")).containsOnly("completed"));
        assertThat(trader.runSettlement(true)).isEmpty();
        admin.awaitStatus(
                "/payouts/"
                        + admin.only("/payouts?merchant_id=" + trader.id())
                                .get("payout_no")
                                .asString(),
                "succeeded");
        channel.assertSentOnce(trader.accountNumber(), 990);
    }

    @Test
    void aPayoutBelowTheMinimumWaitsAndWhatIsToBeKeptStays() {
        trader.setDestination("fake");
        trader.setTerms("{'limits': [{'currency': 'USD', 'minimum_minor': 791, 'keep_minor': 200}]}");
        trader.sell(1000);
        assertHas(
                trader.settleEarly(),
                "{'payout_no': null, 'held_reason': 'below_minimum', 'carried_forward_minor': 990}");
        assertThat(trader.runSettlement(true)).isEmpty();

        trader.sell(1);

        assertHas(
                trader.settleEarly(),
                "{'brought_forward_minor': 990, 'payout_minor': 791, 'carried_forward_minor': 200}");
        trader.assertBalance(0, 200);
    }

    @Test
    void moneyWaitsForADestinationAndForTheEndOfASuspension() {
        trader.sell(1000);
        assertHas(trader.settleEarly(), "{'payout_no': null, 'held_reason': 'no_destination'}");
        trader.setDestination("fake");
        trader.sell(1000);
        admin.create("/merchants/" + trader.id() + "/suspend", "{'reason': 'Complaints'}");
        assertHas(trader.settleEarly(), "{'payout_no': null, 'held_reason': 'merchant_not_approved'}");

        admin.create("/merchants/" + trader.id() + "/approve", "{}");

        assertHas(trader.settleEarly(), "{'payments': 0, 'payout_minor': 1980}");
    }

    @Test
    void eachCurrencyIsSettledApartAndLiveMoneyIsLeftAlone() {
        trader.setDestination("fake");
        trader.sell(1000);
        trader.collect(trader.order(500, "JPY", "fake"));
        trader.askForTopUp("live", "wire", 5000).requireSuccess();

        trader.runSettlement(true);

        trader.awaitSettlements(2);
        assertThat(admin.list("/payouts?merchant_id=" + trader.id()))
                .extracting(payout -> payout.get("mode").asString() + " " + payout.get("amount_minor") + " "
                        + payout.get("currency").asString())
                .containsExactlyInAnyOrder("test 990 USD", "test 495 JPY");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailedOrReturnedPayoutRestoresTheBalanceAndIsPaidAgainUnderANewNumber(boolean returned) {
        trader.setDestination("fake");
        channel.script(trader.accountNumber(), returned ? "succeed" : "fail");
        trader.sell(1000);
        String first = trader.settleEarly().get("payout_no").asString();
        if (returned) {
            admin.awaitStatus("/payouts/" + first, "succeeded");
            channel.turn(first, "fail");
        }
        admin.awaitStatus("/payouts/" + first, "failed");
        trader.assertBalance(0, 990);
        assertHas(
                trader.awaitEvents("payout.failed", 1).get(0).data(),
                "{'payout_no': ?, 'amount_minor': 990, 'failure_code': 'declined'}",
                first);

        channel.script(trader.accountNumber(), "succeed");
        String second = trader.settleEarly().get("payout_no").asString();

        admin.awaitStatus("/payouts/" + second, "succeeded");
        assertThat(channel.sent(trader.accountNumber()))
                .containsExactly(new FakeTransfers.Sent("failed", 990, 1), new FakeTransfers.Sent("succeeded", 990, 1));
        trader.assertBalance(0, 0);
    }

    private void sellAt(long amount, Instant paidAt) {
        Order order = trader.order(amount);
        gateway.fake().report(FakeReport.paid(order).with("paid_at", paidAt.toString()));
        shop.awaitStatus(order, OrderStatus.PAID);
    }
}
