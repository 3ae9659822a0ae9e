package io.paystream.system.settlement;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Event;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Trader;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Payouts out of an available balance of 1000. */
class PayoutIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final FakeTransfers channel = FakeTransfers.ofPlatform(gateway);
    private final Trader trader = new Trader(gateway, 0);

    @BeforeEach
    void fillTheBalance() {
        trader.topUp(1000);
    }

    @Test
    void aManualPayoutNeedsADestinationAndTheMoneyAndIsMadeOnce() {
        assertRefused(trader.askForPayout("test", "june", 1000), 409, "no_destination");
        trader.setDestination("fake");
        trader.sell(5000);
        assertRefused(trader.askForPayout("test", "june", 1001), 409, "insufficient_balance");

        List<Response> twins = together(6, _ -> trader.askForPayout("test", "june", 1000));

        assertThat(twins).extracting(Response::status).containsOnly(200, 201).containsOnlyOnce(201);
        assertRefused(trader.askForPayout("test", "june", 999), 409, "reference_reused");
        eventually(() -> channel.assertSentOnce(trader.accountNumber(), 1000));
        trader.assertBalance(5000, 0);
    }

    @Test
    void aLostReplyIsFoundByAQueryAndNotSentAgain() {
        trader.setDestination("fake");
        channel.script(trader.accountNumber(), "late");

        admin.awaitStatus("/payouts/" + trader.payOut(600), "succeeded");

        channel.assertSentOnce(trader.accountNumber(), 600);
    }

    @Test
    void aPayoutThatHangsKeepsItsMoneyAndNoOperatorCanFailIt() {
        trader.setDestination("fake");
        channel.script(trader.accountNumber(), "hang");
        String payoutNo = trader.payOut(600);
        channel.awaitArrival(payoutNo);

        assertRefused(resolve(payoutNo, "failed"), 409, "wrong_status");
        trader.assertBalance(0, 400);
        assertThat(admin.balanceOf(trader.account("payouts_in_flight"))).isEqualTo(600);

        channel.script(trader.accountNumber(), "succeed");
        channel.sendNotice(payoutNo);
        admin.awaitStatus("/payouts/" + payoutNo, "succeeded");
        assertThat(channel.sent(trader.accountNumber()))
                .extracting(FakeTransfers.Sent::status)
                .containsExactly("succeeded");
    }

    @Test
    void wordOfAReturnIsNotForgottenWhileTheChannelCannotBeAsked() {
        trader.setDestination("fake");
        String payoutNo = trader.payOut(600);
        admin.awaitStatus("/payouts/" + payoutNo, "succeeded");
        channel.script(payoutNo, "fail");

        channel.turn(payoutNo, "hang");
        // The job is due now and is then leased for half a minute. Any other time shows that it has asked.
        eventually(() -> assertThat(gateway.count(
                        "select count(*) from jobs where subject = ? and (due_at between now() and now() + interval '10 s' or due_at > now() + interval '1 min')",
                        payoutNo))
                .isOne());
        channel.script(payoutNo, "fail");

        admin.awaitStatus("/payouts/" + payoutNo, "failed");
        trader.assertBalance(0, 1000);
    }

    @Test
    void aChannelThatHasSentAnotherAmountUnderOurNumberIsLeftToAnOperator() {
        trader.setDestination("fake");
        channel.script(trader.accountNumber(), "pending");
        String payoutNo = trader.payOut(600);
        channel.awaitArrival(payoutNo);

        gateway.sql("update fake_channel.transfers set amount_minor = 550, status = 'succeeded' where transfer_no = ?")
                .param(payoutNo)
                .update();
        channel.sendNotice(payoutNo);

        assertHas(admin.awaitStatus("/payouts/" + payoutNo, "needs_review"), "{'failure_code': 'amount_differs'}");
        trader.awaitEvents("payout.needs_review", 1);
        trader.assertBalance(0, 400);
        assertHas(resolve(payoutNo, "succeeded").json(), "{'status': 'succeeded'}");
        channel.assertSentOnce(payoutNo, 550);

        assertThat(gateway.violations()).containsOnlyKeys("channels_agree_on_what_has_left");
        admin.create(
                "/ledger/corrections",
                "{'reference': ?, 'debit': ?, 'credit': ?, 'amount_minor': 50, 'reason': 'Never left'}",
                payoutNo,
                "test:USD:channel_receivable:"
                        + admin.get("/payouts/" + payoutNo).get("account_id").asString(),
                trader.account("merchant_available"));
        trader.assertBalance(0, 450);
        assertThat(gateway.violations()).isEmpty();
    }

    @Test
    void aBankFileIsPaidOnConfirmationExceptForWhatTheBankRejected() {
        trader.setDestination("bank");
        String paid = trader.payOut(600);
        String rejected = trader.payOut(305);
        String file = newFile();
        assertThat(admin.csvLines(file + "/payouts.csv"))
                .startsWith("payout_no,account_name,account_number,bank_code,amount,currency")
                .contains(
                        paid + ",\"Tea, Ltd\"," + trader.accountNumber() + ",,6.00,USD",
                        rejected + ",\"Tea, Ltd\"," + trader.accountNumber() + ",,3.05,USD");
        assertRefused(admin.post(file + "/confirm", "{'rejected': ['PO0']}"), 400, "invalid_field", "rejected");
        // The bank has the file, so failing a payout by itself could pay it twice.
        assertThat(resolve(rejected, "failed").status()).isEqualTo(409);
        trader.assertBalance(0, 95);

        together(3, _ -> admin.create(file + "/confirm", "{'rejected': [?]}", rejected));

        assertHas(admin.get("/payouts/" + paid), "{'status': 'succeeded'}");
        assertHas(admin.get("/payouts/" + rejected), "{'status': 'failed', 'failure_code': 'rejected'}");
        trader.assertBalance(0, 400);
        assertThat(admin.csvLines(file + "/payouts.csv")).hasSize(1);
        assertThat(channel.sent(trader.accountNumber())).isEmpty();
    }

    @Test
    void aBankPayoutThatComesBackRestoresTheBalanceOnceAndStaysFailed() {
        trader.setDestination("bank");
        String payoutNo = trader.payOut(600);
        String file = newFile();
        admin.create(file + "/confirm", "{}");

        assertHas(resolve(payoutNo, "failed").json(), "{'status': 'failed', 'failure_code': 'returned'}");
        resolve(payoutNo, "failed").requireSuccess();
        admin.create(file + "/confirm", "{}");

        assertRefused(resolve(payoutNo, "succeeded"), 409, "wrong_status");
        trader.assertBalance(0, 1000);
        assertThat(trader.awaitEvents("payout.", 3))
                .extracting(Event::eventType)
                .containsExactly("payout.created", "payout.succeeded", "payout.failed");
    }

    @Test
    void eachPayoutJoinsOneFileHoweverManyAreMadeAtOnce() {
        trader.setDestination("bank");
        List<String> payouts = Stream.of(1, 2, 3, 4, 5).map(trader::payOut).toList();

        List<Response> files = together(5, _ -> admin.post("/payout-files", "{'mode': 'test'}"));

        assertThat(files)
                .filteredOn(file -> file.status() != 201)
                .allSatisfy(file -> assertRefused(file, 409, "nothing_to_pay"));
        List<String> listed = files.stream()
                .filter(file -> file.status() == 201)
                .flatMap(file ->
                        admin.csvLines("/payout-files/" + file.json().get("id").asString() + "/payouts.csv").stream()
                                .skip(1))
                .map(line -> line.substring(0, line.indexOf(',')))
                .toList();
        assertThat(listed).containsAll(payouts).doesNotHaveDuplicates();
    }

    private String newFile() {
        return "/payout-files/"
                + admin.create("/payout-files", "{'mode': 'test'}").get("id").asString();
    }

    private Response resolve(String payoutNo, String outcome) {
        return admin.post("/payouts/" + payoutNo + "/resolve", "{'outcome': ?, 'reason': 'The bank rang'}", outcome);
    }
}
