package io.paystream.core.chain;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.settle.NewReport;
import io.paystream.core.settle.Reports;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.chain.ChainTransfer;
import io.paystream.provider.chain.LookUpOutcome;
import io.paystream.provider.chain.ScanOutcome;
import io.paystream.provider.chain.ScanRequest;
import io.paystream.provider.chain.ScanningProvider;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One scan of each account serves all of its attempts. What it finds commits together with its cursor. */
public final class Scans {
    // Any more often, and one account would use up a day's quota at a hosted node.
    private static final Duration EVERY = Duration.ofSeconds(5);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    /** A scan that has not caught up for this long cannot say that nothing has arrived. */
    private static final Duration STALE_AFTER = Duration.ofMinutes(1);

    private record Progress(@Nullable String cursor, Instant scannedUntil, Instant caughtUpAt) {}

    private final Database database;
    private final Accounts accounts;
    private final Providers providers;
    private final ChannelCalls calls;
    private final Addresses addresses;
    private final Reports reports;
    private final Clock clock;

    public Scans(
            Database database,
            Accounts accounts,
            Providers providers,
            ChannelCalls calls,
            Addresses addresses,
            Reports reports,
            Clock clock) {
        this.database = database;
        this.accounts = accounts;
        this.providers = providers;
        this.calls = calls;
        this.addresses = addresses;
        this.reports = reports;
        this.clock = clock;
    }

    /** Takes one step. Gives when to take the next. */
    public Instant advance(String accountId) {
        Account account = accounts.get(accountId);
        Progress before = progress(accountId, "");
        var request = new ScanRequest(account.access(), addresses.of(account), before.cursor(), before.scannedUntil());
        ScanOutcome outcome = calls.call(
                account, "scan", accountId, () -> providers.chainOf(account).scan(request), ScanOutcome.Unknown::new);
        Instant now = clock.instant();
        if (!(outcome instanceof ScanOutcome.Scanned scanned)) {
            return now.plus(AFTER_FAILURE);
        }
        database.run(() -> {
            // Another worker may have gone ahead, or addresses were added that this step did not look for.
            if (Objects.equals(progress(accountId, " for update").cursor(), before.cursor())
                    && addresses.count(account) == request.addresses().size()) {
                report(account, request.addresses(), scanned.transfers(), now);
                database.sql(
                                "update chain_scans set cursor = ?, scanned_until = ?, caught_up_at = ? where account_id = ?")
                        .params(
                                scanned.cursor(),
                                Sql.at(scanned.scannedUntil()),
                                Sql.at(scanned.caughtUp() ? now : before.caughtUpAt()),
                                accountId)
                        .update();
            }
        });
        return scanned.caughtUp() ? now.plus(EVERY) : now;
    }

    /** What a query would say of an attempt that ends then. Its transfers are stored by the time that this counts them. */
    public QueryOutcome standing(Account account, Instant endsAt) {
        Progress progress = progress(account.id(), "");
        Instant now = clock.instant();
        if (progress.scannedUntil().isAfter(endsAt)) {
            return new QueryOutcome.Answered(QueryOutcome.Standing.ENDED, List.of());
        }
        if (progress.caughtUpAt().plus(STALE_AFTER).isBefore(now)) {
            return new QueryOutcome.Unknown("The scan is behind");
        }
        return new QueryOutcome.Answered(
                now.isBefore(endsAt) ? QueryOutcome.Standing.OPEN : QueryOutcome.Standing.PROCESSING, List.of());
    }

    /** Looks a receipt up by its id and reports it, as the scan would have. Gives the reports' ids, unless the chain did not say. */
    public Optional<List<String>> recover(Account account, String receiptId) {
        ScanningProvider chain = providers.chainOf(account);
        Optional<String> transaction = chain.canonicalTransaction(receiptId.replaceFirst(":[0-9]+$", ""));
        if (transaction.isEmpty()) {
            return Optional.of(List.of());
        }
        LookUpOutcome outcome = calls.call(
                account,
                "query",
                receiptId,
                () -> chain.lookUp(account.access(), transaction.get()),
                LookUpOutcome.Unknown::new);
        return switch (outcome) {
            case LookUpOutcome.Final found ->
                Optional.of(report(
                        account,
                        addresses.of(account),
                        found.transfers().stream()
                                .filter(transfer -> transfer.receiptId().equals(receiptId))
                                .toList(),
                        clock.instant()));
            case LookUpOutcome.NotFinal _ -> Optional.of(List.of());
            case LookUpOutcome.Unknown _ -> Optional.empty();
        };
    }

    private List<String> report(Account account, Set<String> pool, List<ChainTransfer> transfers, Instant now) {
        return reports.store(transfers.stream()
                .filter(transfer -> transfer.amount().minorUnits() > 0 && transfer.enters(pool))
                .map(transfer -> NewReport.queryAnswer(
                        account.id(),
                        new PaidEvent(
                                account.id(),
                                addresses.holderOf(account, transfer).orElse(null),
                                transfer.to(),
                                transfer.receiptId(),
                                PaidEvent.Status.SUCCEEDED,
                                transfer.amount(),
                                transfer.blockTime(),
                                null,
                                transfer.raw()),
                        Stamp.newTrace(now)))
                .toList());
    }

    private Progress progress(String accountId, String lock) {
        return database.sql("select * from chain_scans where account_id = ?" + lock)
                .param(accountId)
                .query((row, _) -> new Progress(
                        row.getString("cursor"), Sql.instant(row, "scanned_until"), Sql.instant(row, "caught_up_at")))
                .single();
    }
}
