package io.paystream.system.ledger;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.numbers;
import static io.paystream.system.money.Documents.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Order;
import io.paystream.system.harness.Deployment;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class StatementIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final Trader trader = new Trader(gateway, 100);

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 100})
    void balancesRunOnAcrossPagesEvenWithinOnePosting(int limit) {
        Order order = trader.sell(1000);
        trader.sell(500);
        trader.refund(order, 400);
        trader.settleEarly();

        List<JsonNode> lines = admin.listAll(statement("merchant_pending") + "?limit=" + limit);

        assertThat(texts(lines, "kind"))
                .containsExactly("receipt", "fee", "receipt", "fee", "fee", "refund", "settlement");
        assertThat(numbers(lines, "amount_minor")).containsExactly(1000L, -10L, 500L, -5L, 4L, -400L, -1089L);
        assertThat(numbers(lines, "balance_minor")).containsExactly(1000L, 990L, 1490L, 1485L, 1489L, 1089L, 0L);
    }

    @Test
    void aPeriodTakesItsFirstMomentAndNotItsLast() {
        trader.sell(100);
        trader.sell(200);
        trader.sell(400);
        List<String> times = texts(admin.list(statement("fee_income")), "at");

        JsonNode period = admin.get(statement("fee_income") + "?from=" + times.get(1) + "&before=" + times.get(2));

        assertHas(period, "{'opening_minor': 1, 'closing_minor': 3}");
        assertThat(period.get("data").values())
                .singleElement()
                .satisfies(line -> assertHas(line, "{'amount_minor': 2, 'balance_minor': 3}"));
        assertHas(
                trader.shop()
                        .api()
                        .get("/balance?at=" + times.get(2))
                        .json()
                        .get("data")
                        .get(0),
                "{'pending_minor': 297}");
    }

    @Test
    void theClosingBalanceIsTheLastLinesWhileMoneyKeepsComing() {
        trader.topUp(1);
        CompletableFuture<Long> topUps = inBackground(() -> {
            IntStream.range(0, 60).forEach(_ -> trader.topUp(1));
            return 61L;
        });

        while (!topUps.isDone()) {
            JsonNode statement = admin.get(statement("merchant_available"));
            assertHas(statement, "{'closing_minor': ?}", statement.get("data").size());
        }
        trader.assertBalance(0, topUps.join());
    }

    @Test
    void csvIsInMajorUnitsAndTextStaysText() {
        trader.setDestination("fake");
        trader.askForTopUp("test", "=1+1", 820).requireSuccess();
        trader.askForTopUp("test", "a, \"b\" 茶", 5).requireSuccess();
        trader.payOut(800);

        List<String> lines = admin.csvLines(statement("merchant_available") + ".csv");

        assertThat(lines).hasSize(4).first().isEqualTo("at,kind,subject,step,currency,amount,balance,memo");
        assertThat(lines.get(1)).endsWith(",recorded,USD,8.20,8.20,'=1+1");
        assertThat(lines.get(2)).endsWith(",recorded,USD,0.05,8.25,\"a, \"\"b\"\" 茶\"");
        assertThat(lines.get(3)).endsWith(",reserved,USD,-8.00,0.25,");
    }

    @ParameterizedTest
    @CsvSource({"500, JPY, 500", "1250, KWD, 1.250", "100, USDT, 0.000100"})
    void csvKnowsEachCurrencysExponent(long amount, String currency, String shown) {
        trader.collect(trader.order(amount, currency, "fake"));

        assertThat(admin.csvLines(statement("merchant_pending").replace("USD", currency) + ".csv")
                        .get(1))
                .endsWith(String.join(",", currency, shown, shown, ""));
    }

    private String statement(String type) {
        return "/ledger/accounts/" + trader.account(type) + "/statement";
    }
}
