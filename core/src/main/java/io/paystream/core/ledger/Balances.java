package io.paystream.core.ledger;

import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.provider.Mode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads totals, now or before any time. A read costs a look-up for each account and kind, plus the entries of at most
 * one minute, however long the history is.
 */
public final class Balances {
    private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    private static final String TOTALS = """
            with recent as (
              select account, kind, sum(amount) filter (where minute < :minute) as amount
              from ledger_recent where %1$s group by account, kind),
            series as (select account, kind from ledger_series where %1$s union select account, kind from recent)
            select account, kind, coalesce(recent.amount, 0)
              + coalesce((select total from ledger_totals t
                  where t.account = series.account and t.kind = series.kind and t.minute < :minute
                  order by t.minute desc limit 1), 0)
              + case when :minute = :before then 0 else coalesce((select sum(amount) from ledger_entries e
                  where e.account = series.account and e.kind = series.kind and e.at >= :minute and e.at < :before), 0)
                end as amount
            from series left join recent using (account, kind)""";
    private static final String OF_ACCOUNT = TOTALS.formatted("account = :which");
    private static final String OF_OWNER = TOTALS.formatted("split_part(account, ':', 4) = :which");
    private static final String OF_MODE = TOTALS.formatted("split_part(account, ':', 1) = :which");

    private final Database database;

    public Balances(Database database) {
        this.database = database;
    }

    /** Positive on the account's normal side. */
    public long now(LedgerAccount account) {
        return of(account, null).balance(account);
    }

    public Totals of(LedgerAccount account, @Nullable Instant before) {
        return read(OF_ACCOUNT, account.name(), before);
    }

    /** A merchant's accounts in both modes. */
    public Totals ofMerchant(String merchantId, @Nullable Instant before) {
        return read(OF_OWNER, merchantId, before);
    }

    public Totals ofAll(Mode mode, @Nullable Instant before) {
        return read(OF_MODE, Names.of(mode), before);
    }

    private Totals read(String sql, String which, @Nullable Instant before) {
        Instant end = before == null ? END_OF_TIME : before;
        return new Totals(database.sql(sql)
                .param("which", which)
                .param("before", Sql.at(end))
                .param("minute", Sql.at(end.truncatedTo(ChronoUnit.MINUTES)))
                .query((row, _) -> new Totals.Line(
                        LedgerAccount.named(row.getString("account")),
                        Names.parse(EntryKind.class, row.getString("kind")),
                        row.getBigDecimal("amount").longValueExact()))
                .list());
    }
}
