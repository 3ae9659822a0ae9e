package io.paystream.core.pipeline;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.time.Clock;
import java.util.Map;
import org.springframework.dao.DataAccessException;

/** What needs watching on the channels' side, as metrics. */
public final class ChannelGauges {
    private final Database database;
    private final Clock clock;

    public ChannelGauges(Database database, Clock clock, MeterRegistry registry) {
        this.database = database;
        this.clock = clock;
        Map.of(
                        "channel.accounts.avoided", "select count(*) from channel_accounts where avoided_until > :now",
                        "oldest.scan.seconds",
                                "select greatest(extract(epoch from :now - min(caught_up_at)), 0) from chain_scans",
                        "open.differences", "select count(*) from differences where status = 'open'",
                        "overdue.statements", "select count(*) from missing_statements where day < :now::date - 2")
                .forEach((name, sql) ->
                        Gauge.builder("paystream." + name, () -> read(sql)).register(registry));
    }

    private double read(String sql) {
        try {
            return database.sql(sql)
                    .param("now", Sql.at(clock.instant()))
                    .query(Double.class)
                    .single();
        } catch (DataAccessException _) {
            return Double.NaN;
        }
    }
}
