package io.paystream.system.refunds;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Order;
import io.paystream.client.RefundStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Trader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A refund of 600 out of 1000 that the channel cannot make. */
class RefundByPayoutIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final FakeTransfers channel = FakeTransfers.ofPlatform(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final String payer = Shop.newRef();
    private Order order;
    private String refundNo;

    @BeforeEach
    void theChannelRefuses() {
        order = trader.sell(1000);
        channel.script(order, "not_refundable");
        refundNo = trader.beginRefund(order, 600);
        trader.awaitRefund(refundNo, RefundStatus.NEEDS_REVIEW);
    }

    @Test
    void itsMoneyStaysSetAsideUntilAnOperatorGivesUp() {
        trader.assertBalance(396, 0);
        assertThat(trader.shop().eventTypes(order)).endsWith("refund.needs_review");
        assertHas(admin.only("/refunds?status=needs_review&merchant_id=" + trader.id()), "{'refund_no': ?}", refundNo);
        assertRefused(trader.askForRefund(order, "more", 401), 409, "refund_exceeds_payment");

        assertHas(resolve("failed").json(), "{'status': 'failed'}");

        trader.assertBalance(990, 0);
        assertRefused(resolve("succeeded"), 409, "wrong_status");
        assertRefused(payOut("fake"), 409, "wrong_status");
    }

    @Test
    void oneMadeByHandIsBookedAsRefunded() {
        assertHas(resolve("succeeded").json(), "{'status': 'succeeded'}");

        assertRefunded();
        assertRefused(payOut("fake"), 409, "wrong_status");
    }

    @Test
    void itIsPaidOnceThroughAProviderHoweverManyOperatorsAsk() {
        List<Response> answers = together(4, _ -> payOut("fake"));

        assertThat(answers).extracting(Response::status).containsExactlyInAnyOrder(200, 409, 409, 409);
        assertRefunded();
        channel.assertSentOnce(payer, 600);
    }

    @Test
    void itIsPaidFromTheBankOnceTheFileIsConfirmed() {
        long bank = admin.balanceOf("test:USD:bank");
        String payoutNo = payoutThrough("bank");
        String file = "/payout-files/"
                + admin.create("/payout-files", "{'mode': 'test'}").get("id").asString();
        List<String> others = new ArrayList<>(
                texts(admin.list("/payouts?file_id=" + file.substring(file.indexOf("pof_"))), "payout_no"));
        others.remove(payoutNo);
        assertThat(admin.csvLines(file + "/payouts.csv")).contains(payoutNo + ",Ada," + payer + ",,6.00,USD");
        assertThat(trader.shop().read(order).refundedMinor()).isZero();
        assertRefused(resolve("failed"), 409, "wrong_status");

        admin.create(file + "/confirm", "{'rejected': ?}", others);

        assertRefunded();
        assertThat(admin.balanceOf("test:USD:bank")).isEqualTo(bank - 600);
    }

    @Test
    void theTimelineShowsTheMoneyLeavingByPayout() {
        String payoutNo = payoutThrough("fake");
        assertRefunded();

        assertThat(trader.shop().timeline(order, "posting"))
                .filteredOn(posting -> posting.get("subject").asString().equals(payoutNo))
                .extracting(posting -> posting.get("step").asString())
                .containsExactlyInAnyOrder("reserved", "succeeded");
    }

    @Test
    void aPayoutThatBouncesLeavesThePayerOwedAndAnotherCanBeTried() {
        channel.script(payer, "fail");
        String bounced = payoutThrough("fake");

        assertThat(trader.awaitRefund(refundNo, RefundStatus.NEEDS_REVIEW).failureCode())
                .isEqualTo("payout_failed");
        trader.assertBalance(396, 0);

        channel.script(payer, "succeed");
        String second = payoutThrough("fake");
        assertRefunded();
        assertThat(second).isNotEqualTo(bounced);
        channel.assertSentOnce(second, 600);
    }

    @Test
    void aPayoutThatIsReturnedFailsTheRefundAndRestoresTheMerchant() {
        String payoutNo = payoutThrough("fake");
        assertRefunded();

        channel.turn(payoutNo, "fail");

        trader.awaitRefund(refundNo, RefundStatus.FAILED);
        trader.assertBalance(990, 0);
        assertThat(trader.shop().read(order).refundedMinor()).isZero();
    }

    private Response payOut(String method) {
        return admin.post(
                "/refunds/" + refundNo + "/payout",
                "{'destination': {'method': ?, 'account_name': 'Ada', 'account_number': ?}}",
                method,
                payer);
    }

    private String payoutThrough(String method) {
        return payOut(method).requireSuccess().json().get("payout_no").asString();
    }

    private Response resolve(String outcome) {
        return admin.post("/refunds/" + refundNo + "/resolve", "{'outcome': ?, 'reason': 'Rang the payer'}", outcome);
    }

    private void assertRefunded() {
        trader.awaitRefund(refundNo, RefundStatus.SUCCEEDED);
        assertThat(trader.shop().read(order).refundedMinor()).isEqualTo(600);
        trader.assertBalance(396, 0);
    }
}
