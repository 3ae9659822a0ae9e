package io.paystream.api.ledger;

import io.paystream.api.http.Call;
import io.paystream.api.http.OpenTo;
import io.paystream.api.http.Query;
import io.paystream.core.access.Role;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Page;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.ledger.AccountType;
import io.paystream.core.ledger.Balances;
import io.paystream.core.ledger.LedgerAccount;
import io.paystream.core.ledger.MonthReports;
import io.paystream.core.ledger.Months;
import io.paystream.core.ledger.Totals;
import io.paystream.core.merchant.Merchants;
import io.paystream.provider.Mode;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/api/v2/admin/ledger")
class ReportController {
    private record AccountView(String account, AccountType type, String currency, long balanceMinor) {}

    private record TrialLine(String account, AccountType type, long debitMinor, long creditMinor) {
        static TrialLine of(LedgerAccount account, long balance) {
            long debit = account.type().shown(balance);
            return new TrialLine(account.name(), account.type(), Math.max(debit, 0), Math.max(-debit, 0));
        }
    }

    private record Trial(String currency, long debitMinor, long creditMinor, List<TrialLine> accounts) {
        static Trial of(String currency, List<TrialLine> lines) {
            return new Trial(
                    currency,
                    lines.stream().mapToLong(TrialLine::debitMinor).reduce(0, Math::addExact),
                    lines.stream().mapToLong(TrialLine::creditMinor).reduce(0, Math::addExact),
                    lines);
        }
    }

    private record MonthView(
            String month,
            Mode mode,
            @Nullable String merchantId,
            Instant startsAt,
            Instant endsAt,
            boolean closed,
            List<MonthReports.Figures> data) {}

    private final Balances balances;
    private final Months months;
    private final MonthReports reports;
    private final Merchants merchants;

    ReportController(Balances balances, Months months, MonthReports reports, Merchants merchants) {
        this.balances = balances;
        this.months = months;
        this.reports = reports;
        this.merchants = merchants;
    }

    @GetMapping("/accounts")
    @OpenTo(Role.MERCHANT)
    Answer accounts(Call call) {
        Query query = call.query("mode", "merchant_id", "at");
        Mode mode = query.mode();
        Instant at = query.time("at").orElse(null);
        Totals totals = merchantIn(call, query)
                .map(id -> balances.ofMerchant(id, at))
                .orElseGet(() -> balances.ofAll(mode, at));
        List<AccountView> accounts = new ArrayList<>();
        totals.balances().forEach((account, balance) -> {
            if (account.mode() == mode) {
                accounts.add(new AccountView(
                        account.name(), account.type(), account.currency().code(), balance));
            }
        });
        return Answer.of(200, Page.whole(accounts));
    }

    @GetMapping("/trial-balance")
    Answer trialBalance(Call call) {
        Query query = call.query("mode", "at");
        Map<String, List<TrialLine>> byCurrency = new TreeMap<>();
        balances.ofAll(query.mode(), query.time("at").orElse(null)).balances().forEach((account, balance) -> {
            if (balance != 0) {
                byCurrency
                        .computeIfAbsent(account.currency().code(), _ -> new ArrayList<>())
                        .add(TrialLine.of(account, balance));
            }
        });
        return Answer.of(
                200,
                Page.whole(byCurrency.entrySet().stream()
                        .map(entry -> Trial.of(entry.getKey(), entry.getValue()))
                        .toList()));
    }

    @GetMapping("/months/{month}")
    @OpenTo(Role.MERCHANT)
    Answer month(Call call, @PathVariable("month") String name) {
        Query query = call.query("mode", "merchant_id");
        if (!name.matches("2[0-9]{3}-(0[1-9]|1[0-2])")) {
            throw Refusal.invalid("month", "must look like 2027-01");
        }
        Months.Month month = months.get(YearMonth.parse(name));
        String merchantId = merchantIn(call, query).orElse(null);
        return Answer.of(
                200,
                new MonthView(
                        name,
                        query.mode(),
                        merchantId,
                        month.startsAt(),
                        month.endsAt(),
                        month.closed(),
                        reports.of(month, query.mode(), merchantId)));
    }

    private Optional<String> merchantIn(Call call, Query query) {
        return query.text("merchant_id", 64)
                .map(id -> merchants.get(call.visibleMerchant(id)).id())
                .or(call::merchantScope);
    }
}
