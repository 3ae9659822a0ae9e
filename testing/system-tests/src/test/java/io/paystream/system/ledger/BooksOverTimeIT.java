package io.paystream.system.ledger;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paystream.api.ApiService;
import io.paystream.client.Event;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.RefundStatus;
import io.paystream.core.ledger.Ledger;
import io.paystream.settle.SettleWorker;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Trader;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** Past balances, months and bills, in books that are kept in Shanghai's time. */
class BooksOverTimeIT {
    private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");

    @RegisterExtension
    static final Deployment gateway = Deployment.ofItsOwn();

    private final Desk admin = Desk.admin(gateway);
    private YearMonth month;
    private Trader trader;

    @BeforeAll
    static void setTheZone() {
        gateway.restartWith("PAYSTREAM_BOOKS_TIME_ZONE", ZONE.getId(), ApiService.SERVICE, SettleWorker.SERVICE);
    }

    /** Each test has a month to itself. */
    @BeforeEach
    void beginAMonth() {
        month = YearMonth.from(gateway.now().atZone(ZONE)).plusMonths(1);
        gateway.advanceTo(startOf(month).plus(Duration.ofDays(3)));
        trader = new Trader(gateway, 100);
    }

    @Test
    void pastBalancesAreTheSameWhetherOrNotTotalsAreFoldedAndWhenAnEntryCommitsLate() {
        gateway.stop(SettleWorker.SERVICE);
        Map<Instant, Long> expected = new TreeMap<>();
        long balance = 0;
        for (int seconds : new int[] {1, 20, 45, 60, 3600, 1}) {
            trader.topUp(100 + seconds);
            balance += 100 + seconds;
            gateway.advance(Duration.ofSeconds(seconds));
            expected.put(gateway.now(), balance);
            gateway.advance(Duration.ofMillis(1));
        }
        Instant first = expected.keySet().iterator().next();
        assertThat(gateway.count("select count(*) from ledger_recent")).isPositive();
        assertBalancesAt(expected);
        fold();
        assertBalancesAt(expected);

        insertTopUp(first, 7);
        expected.replaceAll((time, before) -> time.isAfter(first) ? before + 7 : before);

        assertBalancesAt(expected);
        fold();
        assertBalancesAt(expected);
        trader.assertBalance(0, balance + 7);
        assertThat(numbers(
                        admin.listAll(
                                "/ledger/accounts/" + trader.account("merchant_available") + "/statement?limit=2"),
                        "balance_minor"))
                .startsWith(101L, 108L, 228L)
                .endsWith(balance + 7);
    }

    @Test
    void aMonthsReportTiesToTheTrialBalanceAndNeverChangesOnceItIsClosed() {
        trader.setDestination("fake");
        trader.setTerms("{'delay_days': 365, 'limits': [{'currency': 'USD', 'keep_minor': 100000}]}");
        String refundNo = trader.refund(trader.sell(10_000), 2000).refundNo();
        trader.topUp(700);
        admin.awaitStatus("/payouts/" + trader.payOut(300), "succeeded");
        admin.create(
                "/ledger/withdrawals",
                "{'account_id': ?, 'reference': 'w', 'amount_minor': 5000, 'currency': 'USD', 'cost_minor': 30}",
                gateway.fake().accountId());
        correct("fifty", 50);
        // Still the month in Shanghai; two hours later it is the next, although not yet in UTC.
        gateway.advanceTo(startOf(month.plusMonths(1)).minus(Duration.ofHours(1)));
        trader.topUp(1);
        assertHas(admin.get(report(month)), "{'closed': false}");
        gateway.advance(Duration.ofHours(2));
        trader.topUp(2);

        JsonNode platforms = awaitClosed(month);
        JsonNode merchants = admin.get(report(month) + "&merchant_id=" + trader.id());

        String shared =
                "'receipts_minor': 10000, 'refunds_minor': 2000, 'fees_minor': 80, 'payouts_minor': 300, 'top_ups_minor': 701, 'corrections_minor': -50";
        long opening = platformMoneyAt(startOf(month));
        assertHas(
                platforms,
                "{'starts_at': ?, 'ends_at': ?}",
                startOf(month).toString(),
                startOf(month.plusMonths(1)).toString());
        assertHas(
                platforms.get("data").get(0),
                "{" + shared + ", 'channel_cost_minor': 30, 'opening_minor': ?, 'closing_minor': ?}",
                opening,
                opening + 8321);
        assertThat(platformMoneyAt(startOf(month.plusMonths(1)))).isEqualTo(opening + 8321);
        assertHas(merchants.get("data").get(0), "{" + shared + ", 'opening_minor': 0, 'closing_minor': 8271}");

        FakeTransfers.ofPlatform(gateway).turn(refundNo, "fail");
        trader.awaitRefund(refundNo, RefundStatus.FAILED);
        correct("five", 5);
        Order backdated = trader.order(500, "EUR", "fake");
        gateway.fake()
                .report(FakeReport.paid(backdated)
                        .with("paid_at", startOf(month).toString()));
        trader.shop().awaitStatus(backdated, OrderStatus.PAID);
        assertThatThrownBy(() -> insertTopUp(startOf(month.plusMonths(1)).minusMillis(1), 1))
                .hasMessageContaining("That month is closed");

        assertThat(admin.get(report(month))).isEqualTo(platforms);
        assertThat(admin.get(report(month) + "&merchant_id=" + trader.id())).isEqualTo(merchants);
        assertHas(
                admin.list(report(month.plusMonths(1)) + "&merchant_id=" + trader.id())
                        .get(1),
                "{'currency': 'USD', 'opening_minor': 8271, 'refunds_minor': -2000, 'fees_minor': 20, 'top_ups_minor': 2, 'closing_minor': 10248}");
    }

    @Test
    void feesOnAnOwnAccountAreBilledMonthlyAndReturnedFeesLowerTheNextBill() {
        trader.useOwnAccount();
        Order order = trader.sell(10_000);
        trader.refund(order, 1000);

        endMonth();
        JsonNode bill = atLeast(1, this::bills).get(0);
        assertHas(
                bill,
                "{'month': ?, 'amount_minor': 90, 'status': 'open'}",
                month.minusMonths(1).toString());
        long bank = admin.balanceOf("test:USD:bank");
        assertThat(together(
                        3,
                        _ -> admin.create("/bills/" + bill.get("id").asString() + "/payment", "{'reference': 'wire'}")))
                .allSatisfy(paid -> assertHas(paid, "{'status': 'paid'}"));
        assertThat(admin.balanceOf("test:USD:bank")).isEqualTo(bank + 90);
        assertThat(admin.balanceOf(trader.account("fees_owed"))).isZero();
        assertThat(trader.awaitEvents("bill.", 2))
                .extracting(Event::eventType)
                .containsExactly("bill.issued", "bill.paid");

        trader.refund(order, 4000);
        endMonth();
        trader.sell(10_000);
        endMonth();

        assertThat(numbers(atLeast(2, this::bills), "amount_minor")).containsExactly(60L, 90L);
        assertThat(trader.settlements()).isEmpty();
    }

    private List<JsonNode> bills() {
        return admin.list("/bills?merchant_id=" + trader.id());
    }

    private void endMonth() {
        gateway.advanceTo(startOf(month.plusMonths(1)).plus(Duration.ofHours(1)));
        awaitClosed(month);
        month = month.plusMonths(1);
    }

    private JsonNode awaitClosed(YearMonth name) {
        return eventually(() -> admin.get(report(name)), report -> assertHas(report, "{'closed': true}"));
    }

    private void correct(String reference, long amount) {
        admin.create(
                "/ledger/corrections",
                "{'reference': ?, 'debit': ?, 'credit': 'test:USD:bank', 'amount_minor': ?, 'reason': 'Bank charge'}",
                reference,
                trader.account("merchant_available"),
                amount);
    }

    private long platformMoneyAt(Instant time) {
        List<JsonNode> sheets = admin.list("/ledger/trial-balance?mode=test&at=" + time);
        assertThat(numbers(sheets, "debit_minor")).isEqualTo(numbers(sheets, "credit_minor"));
        return sheets.stream()
                .flatMap(sheet -> sheet.get("accounts").valueStream())
                .filter(line -> line.get("account").asString().matches("test:USD:(bank|channel_receivable:.*)"))
                .mapToLong(line -> line.get("debit_minor").asLong()
                        - line.get("credit_minor").asLong())
                .sum();
    }

    private void assertBalancesAt(Map<Instant, Long> expected) {
        expected.forEach((time, balance) -> assertHas(
                admin.only("/merchants/" + trader.id() + "/balance?mode=test&at=" + time),
                "{'available_minor': ?}",
                balance));
    }

    private void fold() {
        gateway.bean(ApiService.SERVICE, Ledger.class).foldTotals();
        assertThat(gateway.count("select count(*) from ledger_recent")).isZero();
    }

    /** As a transaction that began then and has only now committed. */
    private void insertTopUp(Instant at, long amount) {
        gateway.sql("""
                insert into ledger_entries (subject, step, leg, account, kind, amount, at) values
                  (:subject, 'recorded', 1, 'test:USD:bank', 'top_up', :amount, :at),
                  (:subject, 'recorded', 2, :account, 'top_up', -(:amount), :at)""")
                .params(Map.of("subject", Shop.newRef(), "amount", amount, "at", at.atOffset(ZoneOffset.UTC)))
                .param("account", trader.account("merchant_available"))
                .update();
    }

    private static String report(YearMonth name) {
        return "/ledger/months/" + name + "?mode=test";
    }

    private static Instant startOf(YearMonth name) {
        return name.atDay(1).atStartOfDay(ZONE).toInstant();
    }
}
