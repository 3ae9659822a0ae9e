package io.paystream.system.ledger;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Balance;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Transaction;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** What operators record by hand. */
class PostingsIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private static final String BANK = "test:USD:bank";

    private final Desk admin = Desk.admin(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final String reference = Shop.newRef();

    @Test
    void aTopUpIsRecordedOnceAndIsAvailableAtOnce() {
        List<Response> twins = together(6, _ -> trader.askForTopUp("test", reference, 500));

        assertThat(twins).extracting(Response::status).containsOnly(200, 201).containsOnlyOnce(201);
        assertRefused(trader.askForTopUp("test", reference, 501), 409, "reference_reused", "reference");
        trader.assertBalance(0, 500);
        assertHas(trader.awaitEvents("balance.adjusted", 1).get(0).data(), "{'kind': 'top_up', 'amount_minor': 500}");
    }

    @Test
    void liveAndTestMoneyAreNeverShownTogether() {
        trader.topUp(500);
        trader.askForTopUp("live", reference, 70).requireSuccess();

        trader.assertBalance(0, 500);
        assertThat(gateway.newShop(trader.id(), "live").client().balances())
                .containsExactly(new Balance("USD", 0, 70, 0));
        assertHas(admin.only("/ledger/accounts?mode=live&merchant_id=" + trader.id()), "{'balance_minor': 70}");
    }

    @Test
    void aWithdrawalMovesMoneyToTheBankAndBooksWhatTheChannelKept() {
        String accountId = gateway.fake().accountId();
        trader.collect(trader.order(1000, "CHF", "fake"));
        String body = "{'account_id': ?, 'reference': ?, 'amount_minor': 900, 'currency': 'CHF', 'cost_minor': ?}";

        assertThat(admin.post("/ledger/withdrawals", body, accountId, reference, 6)
                        .status())
                .isEqualTo(201);
        assertThat(admin.post("/ledger/withdrawals", body, accountId, reference, 6)
                        .status())
                .isEqualTo(200);
        assertRefused(admin.post("/ledger/withdrawals", body, accountId, reference, 7), 409, "reference_reused");

        JsonNode trial = admin.list("/ledger/trial-balance?mode=test").stream()
                .filter(sheet -> sheet.get("currency").asString().equals("CHF"))
                .findFirst()
                .orElseThrow();
        assertHas(trial, "{'debit_minor': 1000, 'credit_minor': 1000}");
        assertThat(trial.get("accounts").values())
                .extracting(line ->
                        line.get("type").asString() + " " + line.get("debit_minor") + " " + line.get("credit_minor"))
                .containsExactlyInAnyOrder(
                        "bank 900 0",
                        "channel_cost 6 0",
                        "channel_receivable 94 0",
                        "fee_income 0 10",
                        "merchant_pending 0 990");
    }

    @Test
    void aCorrectionIsANewPostingWithItsReasonAndCannotOverdraw() {
        trader.topUp(500);
        assertRefused(correct(trader.account("merchant_available"), BANK, 501), 409, "insufficient_balance");

        JsonNode posting = correct(trader.account("merchant_available"), BANK, 200)
                .requireSuccess()
                .json();

        trader.assertBalance(0, 300);
        assertHas(
                admin.get("/ledger/postings/" + posting.get("id").asString())
                        .get("entries")
                        .get(0),
                "{'kind': 'correction', 'debit_minor': 200, 'memo': ?}",
                reference + ": Typed wrongly");
        assertHas(
                trader.awaitEvents("balance.adjusted", 2).get(1).data(),
                "{'kind': 'correction', 'amount_minor': -200}");
    }

    @Test
    void twinsOfACorrectionThatEmptiesABalanceAllGetIt() throws SQLException {
        trader.topUp(500);
        String available = trader.account("merchant_available");
        List<CompletableFuture<Response>> twins;
        try (Transaction spender = gateway.begin()) {
            spender.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                    .param(available)
                    .query()
                    .singleRow();
            twins = Stream.generate(() -> inBackground(() -> correct(available, BANK, 500)))
                    .limit(2)
                    .toList();
            eventually(() -> assertThat(
                            gateway.count("select count(*) from pg_locks where locktype = 'advisory' and not granted"))
                    .isGreaterThanOrEqualTo(2));
        }

        assertThat(twins).extracting(twin -> twin.join().status()).containsExactlyInAnyOrder(200, 201);
        trader.assertBalance(0, 0);
    }

    @Test
    void aCorrectionTouchesNoItemisedOrUnknownAccountAndCrossesNoModeOrCurrency() {
        for (String credit : List.of(
                BANK,
                "live:USD:bank",
                "test:EUR:bank",
                "test:USD:merchant_available",
                "test:USD:merchant_available:mch_0",
                "test:USD:suspense:" + gateway.fake().accountId(),
                trader.account("merchant_pending"),
                trader.account("merchant_reserve"),
                trader.account("payouts_in_flight"),
                "cash")) {
            assertRefused(correct(BANK, credit, 1), 400, "invalid_field", "credit");
        }
        assertRefused(correct(BANK, "live:USD:merchant_available:" + trader.id(), 1), 400, "invalid_field", "credit");
    }

    private Response correct(String debit, String credit, long amount) {
        return admin.post(
                "/ledger/corrections",
                "{'reference': ?, 'debit': ?, 'credit': ?, 'amount_minor': ?, 'reason': 'Typed wrongly'}",
                reference,
                debit,
                credit,
                amount);
    }
}
