package io.paystream.system.settlement;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.money.Documents.assertHas;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.api.ApiService;
import io.paystream.client.Balance;
import io.paystream.client.Order;
import io.paystream.client.RefundStatus;
import io.paystream.core.channel.Accounts;
import io.paystream.core.payout.PayoutSending;
import io.paystream.core.settlement.SettlementRuns;
import io.paystream.core.settlement.Settlements;
import io.paystream.settle.SettleWorker;
import io.paystream.simulators.stripe.Operation;
import io.paystream.simulators.stripe.StripeSimulator;
import io.paystream.system.harness.DatabaseFault;
import io.paystream.system.harness.Deployment;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Trader;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Settlement as time passes and workers come and go. The fee is 1%. */
class CycleIT {
    private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");

    @RegisterExtension
    static final Deployment gateway = Deployment.ofItsOwn();

    private final Desk admin = Desk.admin(gateway);
    private final FakeTransfers channel = FakeTransfers.ofPlatform(gateway);
    private LocalDate firstDay;
    private Trader trader;

    @BeforeEach
    void beginAtNoon() {
        firstDay = LocalDate.ofInstant(gateway.now(), ZONE).plusDays(1);
        goTo(0, "12:00");
        trader = new Trader(gateway, 100);
        trader.setTerms("{'time_zone': ?}", ZONE.getId());
        trader.setDestination("fake");
    }

    @Test
    void aPaymentIsSettledOnDayTPlusNOfTheMerchantsZone() {
        trader.setTerms("{'delay_days': 2}");
        // Both are paid on one day in UTC.
        goTo(0, "23:50");
        trader.sell(1000);
        goTo(1, "00:01");
        trader.sell(2000);

        passCycle(1);
        goTo(1, "23:55");
        assertThat(trader.runSettlement(false)).isEmpty();
        assertThat(trader.settlements()).isEmpty();

        passCycle(2);
        assertHas(
                trader.awaitSettlements(1),
                "{'payout_minor': 990, 'paid_before': ?}",
                at(1, "00:00").toString());
        trader.assertBalance(1980, 0);
        passCycle(3);
        assertHas(trader.awaitSettlements(2), "{'payout_minor': 1980}");
    }

    @Test
    void aReserveIsHeldForItsDaysAndThenPaidWithoutAnyNewPayment() {
        trader.setTerms("{'reserve_bps': 1050, 'reserve_days': 3}");
        trader.sell(1000);

        passCycle(1);
        assertHas(
                trader.awaitSettlements(1),
                "{'net_minor': 990, 'reserve_held_minor': 104, 'payout_minor': 886, 'brought_forward_minor': 0}");
        passCycle(3);
        assertThat(trader.settlements()).hasSize(1);
        assertThat(trader.balance()).isEqualTo(new Balance("USD", 0, 0, 104));

        passCycle(4);
        assertHas(
                trader.awaitSettlements(2),
                "{'payments': 0, 'reserve_returned_minor': 104, 'payout_minor': 104, 'brought_forward_minor': 0}");
        passCycle(5);
        assertThat(trader.settlements()).hasSize(2);
        trader.assertBalance(0, 0);
    }

    @Test
    void cyclesMissedDuringDowntimePayOnceWhenTwoWorkersComeBack() {
        trader.sell(1000);
        gateway.stop(SettleWorker.SERVICE);
        goTo(3, "12:00");

        CompletableFuture<Void> second = CompletableFuture.runAsync(() -> gateway.startAnother(SettleWorker.SERVICE));
        gateway.start(SettleWorker.SERVICE);
        second.join();

        assertHas(trader.awaitSettlements(1), "{'payout_minor': 990}");
        eventually(() -> channel.assertSentOnce(trader.accountNumber(), 990));
    }

    @Test
    void workersThatAllTakeEveryStepAtOncePayOnce() {
        trader.sell(1000);
        gateway.stop(SettleWorker.SERVICE);
        goTo(1, "00:11");

        together(4, _ -> bean(SettlementRuns.class).runCycle(trader.id(), gateway.now()));
        String id =
                admin.only("/settlements?merchant_id=" + trader.id()).get("id").asString();
        together(4, _ -> bean(Settlements.class).advance(id, gateway.now()));
        String payoutNo = trader.awaitSettlements(1).get("payout_no").asString();
        together(4, _ -> send(payoutNo));

        assertHas(admin.get("/payouts/" + payoutNo), "{'status': 'succeeded'}");
        assertThat(channel.sent(trader.accountNumber()))
                .extracting(FakeTransfers.Sent::status, FakeTransfers.Sent::amountMinor)
                .containsExactly(tuple("succeeded", 990L));
        assertThat(trader.awaitEvents("payout.", 2)).hasSize(2);
        trader.assertBalance(0, 0);
    }

    @Test
    void aCrashBeforeThePayoutIsStoredOrAfterItIsSentPaysOnce() {
        trader.sell(1000);
        gateway.stop(SettleWorker.SERVICE);
        String id = trader.runSettlement(true).get(0).get("id").asString();

        DatabaseFault beforePayout = gateway.refuseInserts("payouts", "true");
        assertThatThrownBy(() -> bean(Settlements.class).advance(id, gateway.now()))
                .hasMessageContaining("Refused by a test");
        beforePayout.close();
        trader.assertBalance(990, 0);

        bean(Settlements.class).advance(id, gateway.now());
        String payoutNo = trader.awaitSettlements(1).get("payout_no").asString();
        DatabaseFault afterSending = gateway.refuseInserts("ledger_entries", "true");
        assertThatThrownBy(() -> send(payoutNo)).hasMessageContaining("Refused by a test");
        afterSending.close();
        assertHas(admin.get("/payouts/" + payoutNo), "{'status': 'pending'}");
        channel.assertSentOnce(trader.accountNumber(), 990);

        gateway.start(SettleWorker.SERVICE);
        admin.awaitStatus("/payouts/" + payoutNo, "succeeded");
        channel.assertSentOnce(trader.accountNumber(), 990);
        trader.assertBalance(0, 0);
    }

    @Test
    void aReturnWhoseNoticeIsLostIsFoundDaysLater() {
        trader.setTerms("{'delay_days': 30}");
        Order order = trader.sell(1000);
        String refundNo = trader.refund(order, 400).refundNo();
        channel.script(refundNo, "fail");

        goTo(8, "12:00");

        trader.awaitRefund(refundNo, RefundStatus.FAILED);
        trader.assertBalance(990, 0);
    }

    @Test
    void aPayoutThroughStripeSurvivesALostReplyAndAReversalRestoresTheBalance() {
        StripeSimulator stripe = gateway.stripe();
        String accountId = admin.create(
                        "/channel-accounts",
                        "{'method': 'stripe', 'mode': 'test', 'credentials': {'secret_key': ?, 'webhook_secret': ?}}",
                        stripe.secretKey(),
                        stripe.webhookSecret())
                .get("id")
                .asString();
        eventually(() -> assertThat(
                        gateway.bean(SettleWorker.SERVICE, Accounts.class).ofPlatform())
                .hasSize(2));
        String recipient = stripe.transfers().connectAccount();
        trader.askForDestination("test", "stripe", recipient).requireSuccess();
        trader.sell(1000);
        stripe.faults().dropNextReply(Operation.CREATE_TRANSFER);

        String payoutNo = trader.settleEarly().get("payout_no").asString();

        String transferId = admin.awaitStatus("/payouts/" + payoutNo, "succeeded")
                .get("channel_ref")
                .asString();
        assertThat(stripe.transfers().all())
                .extracting(sent -> sent.destination() + " " + sent.amount() + " " + sent.currency())
                .containsExactly(recipient + " 990 usd");
        assertThat(stripe.requests(Operation.CREATE_TRANSFER)).hasSize(1);

        var reversal = stripe.transfers().reverse(transferId, 990).signed();
        gateway.api("no-key")
                .post("/callback/stripe/" + accountId, reversal.body(), reversal.headers())
                .requireSuccess();
        admin.awaitStatus("/payouts/" + payoutNo, "failed");
        trader.assertBalance(0, 990);
    }

    private static <T> T bean(Class<T> type) {
        return gateway.bean(ApiService.SERVICE, type);
    }

    private static Optional<Instant> send(String payoutNo) {
        try {
            return bean(PayoutSending.class).advance(payoutNo);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Waits until that day's cycle has run. */
    private void passCycle(int day) {
        goTo(day, "00:11");
        eventually(() -> assertThat(gateway.count(
                        "select count(*) from jobs where subject = ? and due_at = ?",
                        trader.id(),
                        at(day + 1, "00:10").atOffset(ZoneOffset.UTC)))
                .isOne());
    }

    private void goTo(int day, String time) {
        gateway.advanceTo(at(day, time));
    }

    private Instant at(int day, String time) {
        return ZonedDateTime.of(firstDay.plusDays(day), LocalTime.parse(time), ZONE)
                .toInstant();
    }
}
