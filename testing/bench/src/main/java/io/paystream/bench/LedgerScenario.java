package io.paystream.bench;

import io.paystream.bench.CallTimer.Call;
import io.paystream.bench.http.Request;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Gives one merchant a long history, then times reading its books and settling it. */
final class LedgerScenario {
    private static final int FEW_ENTRIES = 1000;

    /** Balances are compared once the first of these days is booked, when there are as many entries as payments to come. */
    private static final int DAYS = History.ENTRIES_PER_PAYMENT;

    private static final Duration DAY = Duration.ofDays(1);

    private final Shop shop;
    private final Admin admin;
    private final Target target;
    private final Options options;
    private final Report report;
    private final CallTimer timer;

    LedgerScenario(Shop shop, Target target, Options options, Report report) {
        this.shop = shop;
        this.admin = shop.admin;
        this.target = target;
        this.options = options;
        this.report = report;
        this.timer = new CallTimer(admin, options, report);
    }

    void run() {
        Instant start = Instant.now().truncatedTo(ChronoUnit.MINUTES).minus(DAY.multipliedBy(DAYS));
        // One history follows the other, so that the account they share is booked in order of time.
        History small = new History(newMerchant(), FEW_ENTRIES / History.ENTRIES_PER_PAYMENT, start.minus(DAY), DAY);
        History large = new History(newMerchant(), options.size(), start, DAY.multipliedBy(DAYS));
        int firstDay = large.payments() / DAYS;
        try (LedgerSeeder seeder = new LedgerSeeder(target, fakeAccountId())) {
            seeder.postponeFollowUps();
            report.progress("Booking the first day's payments");
            seeder.book(small, 0, small.payments());
            seeder.book(large, 0, firstDay);
            seeder.vacuum();
            requireRightBalances(small, small.payments());
            requireRightBalances(large, firstDay);
            compareBalances("Balance", small, large, _ -> "");
            compareBalances("Past balance", small, large, history -> "?at=" + timeOnFirstDay(history));

            report.progress("Booking the rest of " + Report.whole(large.payments()) + " payments");
            seeder.book(large, firstDay, large.payments());
            seeder.vacuum();
        } catch (SQLException e) {
            throw new BenchmarkException("ledger: " + e.getMessage(), e);
        }
        new TimedSettlement(shop, target, report, large).run();
        timeReports(large);
    }

    /** Its delay keeps the daily cycle from settling anything first. */
    private Admin.Merchant newMerchant() {
        Admin.Merchant merchant = admin.newMerchant();
        String path = "/admin/merchants/" + merchant.id();
        admin.call(admin.api.send("PATCH", path + "/settlement-terms", "{\"delay_days\":30}"));
        admin.call(admin.api.post(path + "/payout-destination", """
                {"mode":"test","destination":{"method":"fake","account_name":"Benchmark","account_number":"1"}}"""));
        return merchant;
    }

    private String fakeAccountId() {
        for (JsonNode account :
                admin.call(admin.api.get("/admin/channel-accounts")).path("data")) {
            if (account.path("method").asString("").equals("fake") && !account.hasNonNull("merchant_id")) {
                return Admin.required(account, "id");
            }
        }
        throw new BenchmarkException("ledger: the platform has no account with the fake channel");
    }

    private void requireRightBalances(History history, int booked) {
        int some = booked * 2 / 3;
        requirePending(history, "", History.netMinor(booked));
        requirePending(history, "?at=" + history.paidAt(some), History.netMinor(some));
    }

    private void requirePending(History history, String query, long expectedMinor) {
        Request request = history.merchant().api().get("/balance" + query);
        JsonNode pending = admin.call(request).path("data").path(0).path("pending_minor");
        if (pending.asLong(-1) != expectedMinor) {
            throw new BenchmarkException("ledger: " + request + " has " + pending + " pending, not " + expectedMinor);
        }
    }

    private void compareBalances(String name, History small, History large, Function<History, String> query) {
        int manyEntries = large.payments() / DAYS * History.ENTRIES_PER_PAYMENT;
        List<Double> medians = timer.timeInTurn(
                List.of(balanceCall(name, FEW_ENTRIES, small, query), balanceCall(name, manyEntries, large, query)));
        report.row("  p50, many to few", Report.ratio(medians.get(1), medians.get(0)), "target 2x or less");
    }

    private static Call balanceCall(String name, int entries, History history, Function<History, String> query) {
        return new Call(
                name + " over " + Report.whole(entries) + " entries",
                () -> history.merchant().api().get("/balance" + query.apply(history)));
    }

    /** Seldom on a whole minute, which the gateway could answer from its totals alone. */
    private static Instant timeOnFirstDay(History history) {
        return history.start().plusMillis(ThreadLocalRandom.current().nextLong(DAY.toMillis()));
    }

    private void timeReports(History large) {
        String statement = "/admin/ledger/accounts/" + large.account("merchant_pending") + "/statement?limit=50&from=";
        YearMonth month = YearMonth.from(large.paidAt(large.payments() - 1).atOffset(ZoneOffset.UTC));
        timer.time("Statement page of 50", () -> admin.api.get(statement + timeOnFirstDay(large)));
        timer.time("Trial balance", () -> admin.api.get("/admin/ledger/trial-balance?mode=test"));
        timer.time("Month report", () -> admin.api.get("/admin/ledger/months/" + month + "?mode=test"));
    }
}
