package io.paystream.core.reconciliation;

import io.paystream.core.chain.Addresses;
import io.paystream.core.channel.Account;
import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.TemporaryFile;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.StatementCalendar;
import io.paystream.provider.statement.StatementProvider;
import io.paystream.provider.statement.StatementRequest;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets each day's statement once it should be ready, and those of any days that were missed. */
public final class Fetches {
    private static final Logger log = LoggerFactory.getLogger(Fetches.class);

    private record Due(LocalDate day, Instant at) {}

    private final Database database;
    private final Providers providers;
    private final ChannelCalls calls;
    private final Addresses addresses;
    private final StatementFiles files;
    private final Runs runs;
    private final Clock clock;

    public Fetches(
            Database database,
            Providers providers,
            ChannelCalls calls,
            Addresses addresses,
            StatementFiles files,
            Runs runs,
            Clock clock) {
        this.providers = providers;
        this.database = database;
        this.calls = calls;
        this.addresses = addresses;
        this.files = files;
        this.runs = runs;
        this.clock = clock;
    }

    /** Fetches the oldest day that is due, if any. Gives when to look again. */
    Instant fetchNext(Account account) {
        Instant now = clock.instant();
        StatementCalendar calendar = providers.calendarOf(account.method());
        LocalDate today = calendar.dayOf(now);
        noteDaysBefore(today, account);
        Instant endOfToday = calendar.endOf(today);
        Due due = database.sql("""
                        select day, next_try_at from statement_fetches where account_id = ? and next_try_at is not null
                        order by greatest(next_try_at, ?), day limit 1""")
                .params(account.id(), Sql.at(now))
                .query((row, _) -> new Due(row.getObject("day", LocalDate.class), Sql.instant(row, "next_try_at")))
                .optional()
                .orElse(null);
        if (due == null || !(providers.installedFor(account) instanceof StatementProvider provider)) {
            return endOfToday;
        }
        if (due.at().isAfter(now)) {
            return Collections.min(List.of(due.at(), endOfToday));
        }
        fetch(account, provider, due.day());
        return now;
    }

    /** Gives each day from the start date on a row, which stays until a run of that day completes. */
    private void noteDaysBefore(LocalDate today, Account account) {
        List<LocalDate> days = database.sql("""
                        with too_early as (delete from statement_fetches where account_id = :account and day < :first)
                        select :first + n from generate_series(0, :today - :first - 1) n
                        except select day from statement_fetches where account_id = :account
                        except select day from reconciliations where account_id = :account and whole_day and status = 'completed'""")
                .param("account", account.id())
                .param("first", account.settings().reconciliation().startDate())
                .param("today", today)
                .query((row, _) -> row.getObject(1, LocalDate.class))
                .list();
        database.write(
                """
                insert into statement_fetches (account_id, day, next_try_at, outcome)
                select account_id, day::date, next_try_at, 'waiting' from ({rows}) given (account_id, day, next_try_at) on conflict do nothing""",
                Columns.of(days)
                        .text(_ -> account.id())
                        .text(LocalDate::toString)
                        .time(day -> readyAt(account, day)));
    }

    /** Null if the channel gives no statements. */
    private @Nullable Instant readyAt(Account account, LocalDate day) {
        StatementCalendar calendar = providers.calendarOf(account.method());
        return providers.installedFor(account) instanceof StatementProvider
                ? calendar.endOf(day).plus(calendar.readyAfter())
                : null;
    }

    private void fetch(Account account, StatementProvider provider, LocalDate day) {
        var request = new StatementRequest(account.access(), day, addresses.of(account));
        try (var file = TemporaryFile.create()) {
            FetchOutcome outcome = calls.call(
                    account,
                    "statement",
                    day.toString(),
                    () -> download(provider, request, file),
                    FetchOutcome.Unknown::new);
            switch (outcome) {
                case FetchOutcome.Fetched fetched ->
                    queue(
                            account,
                            day,
                            new Runs.Input(fetched.fileName(), files.store(file.path()), account.method(), Map.of()));
                case FetchOutcome.NoTrades _ -> queue(account, day, null);
                case FetchOutcome.Unavailable unavailable -> {
                    log.warn(
                            "The statement of {} for {} must be uploaded: {}", account.id(), day, unavailable.reason());
                    putOff(account, day, "unavailable", unavailable.reason(), Duration.ofDays(1));
                    database.sql("""
                                delete from statement_fetches f where account_id = ? and day = ? and exists (
                                  select from reconciliations where (account_id, day) = (f.account_id, f.day) and whole_day and status = 'completed')""").params(account.id(), day).update();
                }
                case FetchOutcome.Unknown silence -> {
                    putOff(account, day, "unknown", silence.cause(), Duration.ofMinutes(10));
                    giveWay(account);
                }
                case FetchOutcome.NotReady _ -> putOff(account, day, "not_ready", null, Duration.ofMinutes(30));
            }
        }
    }

    private static FetchOutcome download(StatementProvider provider, StatementRequest request, TemporaryFile file) {
        try (OutputStream into = new BufferedOutputStream(Files.newOutputStream(file.path()))) {
            FetchOutcome outcome = provider.fetchStatement(request, into);
            return Files.size(file.path()) > StatementFiles.MAX_BYTES
                    ? new FetchOutcome.Unavailable("The file is larger than 1 GiB")
                    : outcome;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void queue(Account account, LocalDate day, Runs.@Nullable Input input) {
        database.run(() -> {
            Instant now = clock.instant();
            runs.add(account, day, Runs.Source.FETCHED, input, now);
            // A file that came before the day's end is not the last word on it.
            Instant again =
                    providers.calendarOf(account.method()).endOf(day).isAfter(now) ? readyAt(account, day) : null;
            database.sql(
                            "update statement_fetches set outcome = 'waiting', detail = null, next_try_at = ?::timestamptz where account_id = ? and day = ?")
                    .param(again == null ? null : Sql.at(again))
                    .params(account.id(), day)
                    .update();
        });
    }

    /** A silent channel with many days to catch up on would otherwise keep one of the few threads to itself. */
    private void giveWay(Account account) {
        database.sql(
                        "update statement_fetches set next_try_at = :later where account_id = :account and next_try_at < :later and outcome <> 'requested'")
                .param("account", account.id())
                .param("later", Sql.at(clock.instant().plus(Duration.ofMinutes(5))))
                .update();
    }

    private void putOff(Account account, LocalDate day, String outcome, @Nullable String detail, Duration wait) {
        database.sql("""
                        insert into statement_fetches values (?, ?, ?, ?, ?) on conflict (account_id, day)
                        do update set outcome = excluded.outcome, detail = excluded.detail, next_try_at = excluded.next_try_at""")
                .params(account.id(), day, outcome)
                .param(detail == null ? null : detail.replace('\0', '?'))
                .param(Sql.at(clock.instant().plus(wait)))
                .update();
    }
}
