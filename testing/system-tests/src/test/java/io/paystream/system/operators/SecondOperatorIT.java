package io.paystream.system.operators;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.api.ApiService;
import io.paystream.client.Response;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.secret.Vault;
import io.paystream.core.surplus.Surplus;
import io.paystream.core.surplus.Surpluses;
import io.paystream.money.Money;
import io.paystream.provider.Mode;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Live money, which here comes from top-ups and leaves by bank file. The admin asks, and the other approves. */
class SecondOperatorIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final Desk other = admin.hire("finance");
    private final Trader trader = new Trader(gateway, 0);

    @BeforeEach
    void fillTheBalance() {
        trader.askForTopUp("live", "wire", 1000).requireSuccess();
        other.approve(trader.askForDestination("live", "bank", "1001"));
    }

    @Test
    void aDestinationChangesOnlyWhenAnotherOperatorAgrees() {
        Response request = trader.askForDestination("live", "bank", "2002");

        assertWaits(request);
        assertThat(liveAccountNumber(trader.id())).isEqualTo("1001");
        assertHas(
                other.approve(request),
                "{'status': 'approved', 'requested_by': ?, 'decided_by': ?}",
                admin.id(),
                other.id());
        assertThat(liveAccountNumber(trader.id())).isEqualTo("2002");
    }

    @Test
    void aDestinationFiledWithANewMerchantWaitsToo() {
        String id = admin.create(
                        "/merchants",
                        "{'name': 'New', 'payout_destination': {'method': 'bank', 'account_name': 'New', 'account_number': '3003'}}")
                .get("id")
                .asString();
        admin.create("/merchants/" + id + "/approve", "{}");
        assertThat(liveAccountNumber(id)).isNull();

        other.create(
                "/approvals/"
                        + admin.only("/approvals?status=pending&merchant_id=" + id)
                                .get("id")
                                .asString() + "/approve",
                "{}");

        assertThat(liveAccountNumber(id)).isEqualTo("3003");
    }

    @Test
    void liveMoneyHasNoWayIntoATestChannel() {
        assertRefused(trader.askForDestination("live", "fake", "2002"), 400, "invalid_field");
    }

    @Test
    void aManualPayoutIsMadeOnceHoweverOftenItIsAskedForAndApproved() {
        Response request = trader.askForPayout("live", "june", 400);
        Response twin = trader.askForPayout("live", "june", 400);
        assertWaits(request);
        assertThat(available()).isEqualTo(1000);
        assertThat(admin.list("/payouts?merchant_id=" + trader.id())).isEmpty();

        assertThat(together(4, _ -> decide(other, request, "approve", "{}").status()))
                .containsExactlyInAnyOrder(200, 409, 409, 409);
        other.approve(twin);

        assertThat(trader.askForPayout("live", "june", 400).status()).isEqualTo(200);
        assertHas(
                admin.only("/payouts?merchant_id=" + trader.id()),
                "{'mode': 'live', 'amount_minor': 400, 'account_id': null}");
        assertThat(available()).isEqualTo(600);
    }

    @Test
    void aPayoutIsCheckedWhenItIsAskedForAndAgainWhenItIsApproved() {
        assertRefused(trader.askForPayout("live", "too much", 1001), 409, "insufficient_balance");
        Response first = trader.askForPayout("live", "first", 600);
        Response second = trader.askForPayout("live", "second", 600);
        Response third = trader.askForPayout("live", "third", 100);
        other.approve(first);

        assertRefused(decide(other, second, "approve", "{}"), 409, "insufficient_balance");
        other.approve(trader.askForDestination("live", "bank", "2002"));
        assertRefused(decide(other, third, "approve", "{}"), 409, "destination_changed");
        assertThat(available()).isEqualTo(400);
    }

    @Test
    void aRejectedRequestIsOverForGood() {
        Response request = trader.askForPayout("live", "june", 400);

        assertHas(
                decide(other, request, "reject", "{'reason': 'No invoice'}").json(),
                "{'status': 'rejected', 'reason': 'No invoice'}");

        assertRefused(decide(other, request, "approve", "{}"), 409, "wrong_status");
        assertThat(available()).isEqualTo(1000);
    }

    @Test
    void aCorrectionIsPostedAndAnnouncedOnlyOnApproval() {
        Response request = admin.post(
                "/ledger/corrections",
                "{'reference': ?, 'debit': 'live:USD:bank', 'credit': ?, 'amount_minor': 50, 'reason': 'Short'}",
                Shop.newRef(),
                "live:USD:merchant_available:" + trader.id());
        assertWaits(request);
        assertThat(available()).isEqualTo(1000);
        assertThat(gateway.count("select count(*) from outbox where audience = ?", trader.id() + ":live"))
                .isOne();

        other.approve(request);

        assertThat(available()).isEqualTo(1050);
    }

    @Test
    void anEarlySettlementWaitsAndOneOnTheUsualTermsDoesNot() {
        Response request = admin.post("/settlements", "{'merchant_id': ?, 'mode': 'live', 'early': true}", trader.id());
        assertWaits(request);
        assertThat(trader.settlements()).isEmpty();

        other.approve(request);
        assertHas(trader.awaitSettlements(1), "{'mode': 'live', 'payout_minor': 1000}");

        trader.askForTopUp("live", "more", 5).requireSuccess();
        admin.create("/settlements", "{'merchant_id': ?, 'mode': 'live'}", trader.id());
        assertHas(trader.awaitSettlements(2), "{'payout_minor': 5}");
    }

    @Test
    void aRefundBecomesAPayoutOnlyOnApprovalAndThatJoinsOnlyALiveFile() {
        String refund = "/refunds/" + liveRefundUnderReview();
        Response request = admin.post(
                refund + "/payout",
                "{'destination': {'method': 'bank', 'account_name': 'Ada', 'account_number': '4004'}}");
        assertWaits(request);
        assertHas(admin.get(refund), "{'status': 'needs_review', 'payout_no': null}");

        String payout = "/payouts/" + other.approve(request).get("result_id").asString();

        admin.post("/payout-files", "{'mode': 'test'}");
        assertHas(admin.get(payout), "{'purpose': 'refund', 'amount_minor': 250, 'file_id': null}");
        admin.create(
                "/payout-files/"
                        + admin.create("/payout-files", "{'mode': 'live'}")
                                .get("id")
                                .asString() + "/confirm",
                "{}");
        admin.awaitStatus(refund, "succeeded");
    }

    /** No live channel can be played, so this stores a late payment on an account whose method no provider serves. */
    private String liveRefundUnderReview() {
        String id = "acct_" + trader.id();
        Database database = gateway.bean(ApiService.SERVICE, Database.class);
        byte[] credentials = gateway.bean(ApiService.SERVICE, Vault.class).encrypt(id, "{}");
        var surplus = new Surplus(
                "sur_" + id,
                id,
                "slip",
                Money.of(250, "USD"),
                gateway.now(),
                Surplus.Reason.LATE_PAYMENT,
                Mode.LIVE,
                null,
                null,
                null);
        return database.transact(() -> {
            database.sql(
                            "insert into channel_accounts values (?, 'counter', 'live', null, 'Counter', ?, now(), (select settings from channel_accounts limit 1))")
                    .params(id, credentials)
                    .update();
            database.sql("insert into receipts values (?, 'slip', 'none', 'slip', null, 250, 'USD', now())")
                    .param(id)
                    .update();
            gateway.bean(ApiService.SERVICE, Surpluses.class).setAside(surplus, null, Stamp.newTrace(gateway.now()));
            return database.sql("update refunds set status = 'needs_review' where surplus_id = ? returning refund_no")
                    .param(surplus.id())
                    .query(String.class)
                    .single();
        });
    }

    private void assertWaits(Response request) {
        assertThat(request.status()).isEqualTo(202);
        assertRefused(decide(admin, request, "approve", "{}"), 403, "second_operator_needed");
    }

    private static Response decide(Desk operator, Response request, String decision, String body) {
        return operator.post("/approvals/" + request.json().get("id").asString() + "/" + decision, body);
    }

    private String liveAccountNumber(String merchantId) {
        return admin.get("/merchants/" + merchantId)
                .at("/payout_destinations/live/account_number")
                .stringValue(null);
    }

    private long available() {
        return admin.only("/merchants/" + trader.id() + "/balance?mode=live")
                .get("available_minor")
                .asLong();
    }
}
