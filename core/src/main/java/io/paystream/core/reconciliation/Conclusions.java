package io.paystream.core.reconciliation;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.paystream.core.channel.Account;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.ledger.EntryKind;
import io.paystream.core.ledger.Ledger;
import io.paystream.core.ledger.Posting;
import io.paystream.core.ledger.Till;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.Owner;
import io.paystream.money.Money;
import io.paystream.provider.Mode;
import io.paystream.provider.chain.ScanningProvider;
import io.paystream.provider.statement.StatementProvider;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.RawValue;

/** Ends a run, in one transaction. All of it is stated as what should be, so running a day again changes nothing twice. */
public final class Conclusions {
    // An operator's resolution stands. A payment can be asked for only by our number, or on a chain by its transaction.
    private static final String RECORD = """
            insert into differences as d (id, account_id, day, type, key, kind, status, run_id, line, ref, at, our_minor, our_currency, our_status,
              their_minor, their_currency, their_status, awaits_day, repair_at, created_at)
            select id, :account, :day, type, key, kind,
              case when awaits_day is not null then 'carried'
                when kind = 'missing_here' and type = 'payment' and (:on_chain or ref like 'PS%') then 'repairing' else 'open' end,
              :run, line, ref, at, our_minor, our_currency, our_status, their_minor, their_currency, their_status, awaits_day, :now, :now
            from json_populate_recordset(null::differences, :found::json)
            on conflict (account_id, key, type, kind, day, coalesce(their_minor, 0), coalesce(their_currency, '')) do update set
              run_id = excluded.run_id, line = excluded.line, awaits_day = excluded.awaits_day, repair_at = excluded.repair_at,
              our_minor = excluded.our_minor, our_currency = excluded.our_currency, our_status = excluded.our_status, their_status = excluded.their_status,
              status = case when d.status = 'resolved' then d.status else excluded.status end,
              closed_at = case when d.status = 'resolved' then d.closed_at end""";

    // What the day's earlier file got wrong is withdrawn. What no file had listed, or listed as paid, needs a row here.
    // The channel lists a slow debit on the day that it began, and that day's statement now says how it ended.
    private static final String FETCH_AGAIN = """
            insert into statement_fetches (account_id, day, outcome, next_try_at)
            select distinct r.account_id, r.day, 'requested', :now::timestamptz
            from differences d, lateral (
              select load_no from statement_rows where key = d.key and type = 'payment' and status = 'pending' offset 0) s
            join reconciliations r using (load_no)
            where d.run_id = :run and d.kind = 'missing_there' and r.account_id = :account and r.day <> :day
              and r.status = 'completed' and r.source = 'fetched'
            on conflict do nothing""";

    private static final String CLEAR = """
            update differences d set status = 'cleared', closed_at = :now
            where account_id = :account and status in ('carried', 'repairing', 'open') and run_id <> :run
              and ((day = :day and kind <> 'missing_there') or ((kind = 'missing_there' or (kind = 'status' and their_status = 'pending')) and exists (
                select from statement_rows s
                where s.key = any(array[d.key, (select provider_ref collate "C" from booked_as(:account, nullif(d.type, 'payment'), d.key))])
                  and s.type = d.type and s.load_no + 0 = :load and ((d.kind = 'missing_there' and (d.type <> 'payment' or d.day = :day)) or s.status = 'succeeded') offset 0)))""";

    private static final String STILL_MISSING = """
            update differences set run_id = :run where account_id = :account and day = :day and status in ('carried', 'open') and run_id <> :run""";

    private static final String END_CARRY = """
            update differences d set status = 'open' where account_id = :account and status = 'carried' and (awaits_day < :first
              or exists (select from reconciliations where account_id = :account and day = d.awaits_day and status = 'completed' and whole_day))""";

    private static final String WITH_TOTALS = """
            with totals as (select * from json_to_recordset(:totals::json) as given (
              type text, verdict text, currency text, fee_currency text, row_count bigint, amount_minor numeric, fee_minor numeric))
            """;

    private static final String SUMMARY = WITH_TOTALS + """
            update reconciliations set summary = json_build_object(
              'rows', (select coalesce(sum(row_count), 0) from totals),
              'matched', (select coalesce(sum(row_count), 0) from totals where verdict = 'matched'),
              'foreign', (select coalesce(sum(row_count), 0) from totals where verdict = 'foreign'),
              'carried', (select count(*) from differences where run_id = :run and status = 'carried'),
              'differences', (select coalesce(json_object_agg(kind, found), '{}') from (
                select kind, count(*) as found from differences where run_id = :run and status <> 'carried' group by kind order by kind) kinds),
              'totals', (select coalesce(json_agg(line), '[]') from (
                select type, verdict = 'foreign' as "foreign", currency, sum(row_count) as "rows", sum(amount_minor) as amount_minor,
                  fee_currency, sum(fee_minor) as fee_minor,
                  coalesce(sum(fee_minor) filter (where verdict not in ('foreign', 'duplicate') and type not in ('dispute', 'dispute_reversal')), 0) as posted_fee_minor
                from totals group by 1, 2, 3, 6 order by 2, 1, 3, 6) line))
            where id = :run returning summary""";

    // What the day's fees come to, less what earlier runs of it have posted.
    private static final String FEES_DUE = WITH_TOTALS + """
            select currency, sum(amount)::bigint as amount_minor from (
              select fee_currency as currency, fee_minor as amount from totals where verdict not in ('foreign', 'duplicate') and type not in ('dispute', 'dispute_reversal')
              union all
              select split_part(account, ':', 2), amount from ledger_entries
              where subject = :subject and split_part(account, ':', 3) in ('channel_receivable', 'own_channel')) fees
            group by currency having sum(amount) <> 0""";

    private record EventData(
            String reconciliationId,
            String accountId,
            String method,
            LocalDate day,
            @Nullable RawValue summary,
            @Nullable String problem) {}

    private final Database database;
    private final Providers providers;
    private final Ledger ledger;
    private final Outbox outbox;
    private final MeterRegistry metrics;

    public Conclusions(Database database, Providers providers, Ledger ledger, Outbox outbox, MeterRegistry metrics) {
        this.providers = providers;
        this.database = database;
        this.ledger = ledger;
        this.outbox = outbox;
        this.metrics = metrics;
        // Prometheus sees no increase in a counter that first appears with it.
        List.of("completed", "refused").forEach(this::runsEnded);
    }

    private Counter runsEnded(String status) {
        return metrics.counter("paystream.reconciliations", "status", status);
    }

    /** Applies what {@link Matching} has found. */
    void complete(Run run, long loadNo, Account account, Findings findings, Stamp stamp) {
        Database.requireTransaction();
        Map<String, Object> parameters = Map.of(
                "run",
                run.id(),
                "account",
                account.id(),
                "day",
                run.day(),
                "load",
                loadNo,
                "first",
                account.settings().reconciliation().startDate(),
                "on_chain",
                providers.of(account) instanceof ScanningProvider,
                "totals",
                findings.totals(),
                "now",
                Sql.at(stamp.at()));
        database.sql("""
                        with earlier as (update reconciliations set status = 'superseded' where account_id = :account and day = :day and status = 'completed' returning load_no)
                        insert into discarded_loads select load_no, :account from earlier""").params(parameters).update();
        end(run, loadNo, "completed", null, stamp);
        findings.forEachBatch(found ->
                database.sql(RECORD).params(parameters).param("found", found).update());
        List.of(CLEAR, STILL_MISSING, END_CARRY, FETCH_AGAIN)
                .forEach(sql -> database.sql(sql).params(parameters).update());
        // One operator's file must not keep the channel's own from being fetched, where it releases live money.
        boolean awaitsChannel = account.mode() == Mode.LIVE
                && account.merchantId() == null
                && providers.of(account) instanceof StatementProvider;
        if (run.wholeDay()) {
            database.sql(
                            "delete from statement_fetches where account_id = :account and day = :day and outcome <> 'requested' and (next_try_at is null or outcome = 'unavailable' or not :awaits)")
                    .param("awaits", awaitsChannel)
                    .params(parameters)
                    .update();
        }
        postFees(run, loadNo, account, findings.totals(), stamp.at());
        String summary =
                database.sql(SUMMARY).params(parameters).query(String.class).single();
        announce(
                EventType.RECONCILIATION_COMPLETED,
                run,
                account,
                new RawValue(Json.write(Json.MAPPER.readTree(summary))),
                null,
                stamp);
    }

    /** The day's earlier run, if it has one, goes on counting. */
    void refuse(Run run, long loadNo, Account account, String problem, Stamp stamp) {
        String storable = problem.replace('\0', '?');
        database.run(() -> {
            end(run, loadNo, "refused", storable, stamp);
            database.sql("insert into discarded_loads values (?, ?)")
                    .params(loadNo, account.id())
                    .update();
            announce(EventType.RECONCILIATION_REFUSED, run, account, null, storable, stamp);
        });
    }

    private void end(Run run, long loadNo, String status, @Nullable String problem, Stamp stamp) {
        if (database.sql(
                                "update reconciliations set status = ?, problem = ?, completed_at = ? where load_no = ? and status in ('reading', 'matching')")
                        .param(status)
                        .param(problem)
                        .params(Sql.at(stamp.at()), loadNo)
                        .update()
                == 0) {
            throw new IllegalStateException("Another worker has taken over " + run.id());
        }
        database.afterCommit(() -> runsEnded(status).increment());
    }

    private void postFees(Run run, long loadNo, Account account, String totals, Instant now) {
        String subject = Ids.derived("fee_", account.id(), run.day().toString());
        for (Money due : database.sql(FEES_DUE)
                .param("subject", subject)
                .param("totals", totals)
                .query((row, _) -> Sql.money(row))
                .list()) {
            var till = new Till(account, due.currency());
            boolean charged = due.minorUnits() > 0;
            ledger.post(
                    new Posting(
                                    subject,
                                    "statement_" + loadNo + "_" + due.currency(),
                                    "Fees on the statement of " + run.day())
                            .move(
                                    EntryKind.CHANNEL_COST,
                                    charged ? till.cost() : till.held(),
                                    charged ? till.held() : till.cost(),
                                    Math.abs(due.minorUnits())),
                    now);
        }
    }

    private void announce(
            EventType type,
            Run run,
            Account account,
            @Nullable RawValue summary,
            @Nullable String problem,
            Stamp stamp) {
        outbox.announce(
                type,
                Owner.merchant(account.merchantId(), account.mode()),
                run.id(),
                new EventData(run.id(), account.id(), account.method(), run.day(), summary, problem),
                stamp);
    }
}
