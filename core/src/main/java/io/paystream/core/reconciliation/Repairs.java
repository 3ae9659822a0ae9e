package io.paystream.core.reconciliation;

import io.paystream.core.chain.Scans;
import io.paystream.core.channel.Account;
import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.channel.ChannelPace;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.followup.ChannelQuestions;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.Order;
import io.paystream.core.order.OrderNumbers;
import io.paystream.core.order.Orders;
import io.paystream.core.settle.NewReport;
import io.paystream.core.settle.Reports;
import io.paystream.core.settle.Settler;
import io.paystream.money.Money;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.QueryRequest;
import io.paystream.provider.chain.ScanningProvider;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement alone books nothing. A payment that is missing here is put to its channel, and settled if the channel confirms it. */
public final class Repairs {
    private static final int AT_ONCE = 20;
    private static final Duration ASK_AGAIN = Duration.ofMinutes(5);

    // The receipt has come, by a repair or by itself. If it is not what the statement says, that is the difference now.
    private static final String FOUND = """
            with came as (
              update differences d set status = case when d.status = 'repairing' then 'repaired' else 'cleared' end, closed_at = :now,
                our_minor = r.amount_minor, our_currency = r.currency, our_status = 'succeeded'
              from receipts r where d.account_id = :account and d.status in ('repairing', 'open') and d.kind = 'missing_here' and d.type = 'payment'
                and (cardinality(:ids::text[]) = 0 or d.id = any(:ids::text[]))
                and (r.account_id, r.receipt_id) = (d.account_id, d.key) returning d.*)
            insert into differences (id, account_id, day, type, key, kind, status, run_id, line, ref, at, our_minor, our_currency, our_status,
              their_minor, their_currency, their_status, created_at)
            select id || 'A', account_id, day, type, key, case when our_currency = their_currency then 'amount' else 'currency' end, 'open',
              run_id, line, ref, at, our_minor, our_currency, our_status, their_minor, their_currency, their_status, :now
            from came where (our_minor, our_currency) <> (their_minor, their_currency) on conflict do nothing""";

    // A refund or payout has since ended as the statement has it. One that no statement lists has then failed.
    private static final String CAUGHT_UP = """
            update differences d set status = 'cleared', closed_at = :now
            where account_id = :account and status in ('carried', 'open') and type <> 'payment'
              and (kind in ('status', 'missing_there') or (kind = 'missing_here' and type in ('dispute', 'dispute_reversal')))
              and coalesce(their_status, 'failed') = (select status from booked_as(:account, d.type, d.key))""";

    private record Missing(
            String id, String receiptId, @Nullable String attemptNo, Money amount, Instant at) {}

    private final Database database;
    private final Providers providers;
    private final ChannelPace pace;
    private final ChannelCalls calls;
    private final Orders orders;
    private final ChannelQuestions questions;
    private final Scans scans;
    private final Reports reports;
    private final Settler settler;
    private final Clock clock;

    public Repairs(
            Database database,
            Providers providers,
            ChannelPace pace,
            ChannelCalls calls,
            Orders orders,
            ChannelQuestions questions,
            Scans scans,
            Reports reports,
            Settler settler,
            Clock clock) {
        this.database = database;
        this.providers = providers;
        this.pace = pace;
        this.calls = calls;
        this.orders = orders;
        this.questions = questions;
        this.scans = scans;
        this.reports = reports;
        this.settler = settler;
        this.clock = clock;
    }

    /** Gives when the next repair is due, if any is left. */
    Optional<Instant> repairSome(Account account) {
        List<Missing> batch = database.sql(
                        "select * from differences where account_id = ? and status = 'repairing' and repair_at <= ? limit ?")
                .params(account.id(), Sql.at(clock.instant()), AT_ONCE)
                .query((row, _) -> new Missing(
                        row.getString("id"),
                        row.getString("key"),
                        row.getString("ref"),
                        Money.of(row.getLong("their_minor"), row.getString("their_currency")),
                        Sql.instant(row, "at")))
                .list();
        List<String> answered = new ArrayList<>();
        for (Missing missing : batch) {
            Optional<List<String>> reportIds = ask(account, missing);
            if (reportIds.isEmpty()) {
                // A silent channel must not hold one of the few threads for a whole batch of timeouts.

                break;
            }
            settler.settle(reportIds.get(), clock.instant());
            answered.add(missing.id());
        }
        Instant now = clock.instant();
        List<String> asked =
                batch.stream().limit(answered.size() + 1L).map(Missing::id).toList();
        return database.transact(() -> {
            // The whole queue is looked through only after the last batch, or a long one would take quadratic time.
            boolean last = batch.size() < AT_ONCE;
            (last ? List.of(FOUND, CAUGHT_UP) : List.of(FOUND))
                    .forEach(sql -> database.sql(sql)
                            .param("account", account.id())
                            .param("ids", Sql.array(last ? List.of() : asked))
                            .param("now", Sql.at(now))
                            .update());
            // An operator hears of it after a day, even if the channel has not answered by then.
            database.sql("""
                            update differences set repair_at = ?, status = case when id = any(?::text[]) or created_at < ? then 'open' else status end
                            where id = any(?::text[]) and status = 'repairing'""")
                    .params(
                            Sql.at(now.plus(ASK_AGAIN)),
                            Sql.array(answered),
                            Sql.at(now.minus(Duration.ofDays(1))),
                            Sql.array(asked))
                    .update();
            return database.sql(
                            "select repair_at from differences where account_id = ? and status = 'repairing' order by repair_at limit 1")
                    .param(account.id())
                    .query((row, _) -> Sql.instant(row, "repair_at"))
                    .optional();
        });
    }

    /** Stores what the channel reports and gives the reports' ids, unless it did not answer. */
    private Optional<List<String>> ask(Account account, Missing missing) {
        if (providers.of(account) instanceof ScanningProvider) {
            return scans.recover(account, missing.receiptId());
        }
        String attemptNo = missing.attemptNo();
        String orderNo = OrderNumbers.orderOf(attemptNo).orElse(null);
        if (attemptNo == null || orderNo == null) {
            return Optional.of(List.of());
        }
        try {
            pace.awaitTurn(account);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
        Order order = orders.read(List.of(orderNo)).get(orderNo);
        Attempt attempt = order == null
                ? null
                : order.attempt(attemptNo)
                        .filter(own -> own.plan().accountId().equals(account.id()))
                        .orElse(null);
        // An attempt that we do not know, as after a restore, can still be asked for by its number. Its money is a
        // surplus.
        QueryOutcome outcome = order != null && attempt != null
                ? questions.query(order, attempt, false).outcome()
                : calls.query(
                        account,
                        new QueryRequest(
                                account.access(), attemptNo, null, missing.amount(), missing.at(), missing.at()),
                        false);
        Stamp stamp = Stamp.newTrace(clock.instant());
        return outcome instanceof QueryOutcome.Answered answer
                ? Optional.of(reports.store(answer.events().stream()
                        .map(event -> NewReport.queryAnswer(account.id(), event, stamp))
                        .toList()))
                : Optional.empty();
    }
}
