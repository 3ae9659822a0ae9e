package io.paystream.core.pipeline;

import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.job.Jobs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/** Reads the pipeline's state from Postgres alone, so any service can tell of another that is down. */
public final class Pipeline {
    // Reports that the sweep has passed unsettled have a job, so only those after its cursor are searched.
    private static final String STATUS = "with recursive " + Jobs.EARLIEST_OF_EACH_LANE + """
            , horizon as materialized (select outbox_horizon() as tx_id),
            unsettled as materialized (
              select o.tx_id, o.created_at from outbox o
              where (o.tx_id, o.position) > (
                  select greatest(s.tx_id, case when base = :base and :settled <= horizon.tx_id then :settled end), 0
                  from outbox_sweep s, horizon, outbox_clock)
                and o.topic = 'paystream.paid-events' and (select true from settle_results where report_id = o.id) is null
              order by o.tx_id, o.position limit 1)
            select extract(epoch from now() - c.arrived_at)::bigint as canary_age_seconds, c.took_ms as canary_ms,
              pg_wal_lsn_diff(pg_current_wal_lsn(), s.confirmed_flush_lsn)::bigint as slot_lag_bytes,
              s.safe_wal_size as slot_safe_bytes,
              least((select tx_id from unsettled), (select tx_id from horizon)) as settled_below, (select base from outbox_clock),
              coalesce(greatest(extract(epoch from :now - least(
                (select created_at from unsettled),
                (select received_at from reports where id = (select min(subject) from jobs where kind = 'settle_again')))),
                0), 0)::bigint as oldest_unsettled_seconds,
              greatest(extract(epoch from :now - (
                select min(greatest(first.due_at, w.resumed_at)) from webhook_endpoints w, lateral (
                  select due_at from deliveries where endpoint_id = w.id and least(tries, 1) = 0 and due_at is not null
                  order by due_at limit 1) first
                where paused_at is null and failing_since is null and max_per_second is null and deleted_at is null)),
                0)::bigint as oldest_undelivered_seconds,
              greatest(extract(epoch from :now - (select min(due_at) from earliest)), 0)::bigint as oldest_job_seconds,
              (select count(*) from webhook_endpoints where deleted_at is null and coalesce(paused_at, failing_since) is not null) as failing_endpoints,
              (select count(*) from parked_records where status = 'parked') as parked_records,
              i.vouched, i.hold_reason, i.held_at
            from canary c, incarnation i
            left join (select * from pg_replication_slots where database = current_database() and slot_name = :slot) s on true""";

    /**
     * The state at one moment.
     *
     * @param canaryAgeSeconds since one last came all the way
     * @param slotLagBytes null if there is no slot, as with the polling relay
     * @param slotSafeBytes how much more WAL the slot survives; null if that has no cap
     * @param oldestUndeliveredSeconds of first tries to healthy endpoints
     * @param awaitingCheck Postgres has restarted, and money waits until a settle worker has asked Kafka
     */
    public record Status(
            long canaryAgeSeconds,
            @Nullable Long canaryMs,
            @Nullable Long slotLagBytes,
            @Nullable Long slotSafeBytes,
            long oldestUnsettledSeconds,
            long oldestUndeliveredSeconds,
            long oldestJobSeconds,
            long failingEndpoints,
            long parkedRecords,
            boolean awaitingCheck,
            @Nullable Hold moneyHold) {}

    public record Hold(String reason, Instant since) {}

    /** Every report below this transaction is settled, and need not be looked at again. A restore changes the base. */
    private record Settled(long belowTx, long clockBase) {}

    private final Database database;
    private final Clock clock;
    private final String slot;

    private volatile Settled settled = new Settled(0, 0);

    public Pipeline(Database database, Clock clock, Environment settings) {
        this.database = database;
        this.clock = clock;
        this.slot = settings.getRequiredProperty("paystream.database.slot");
    }

    public Status status() {
        Settled known = settled;
        return database.sql(STATUS)
                .param("now", Sql.at(clock.instant()))
                .param("slot", slot)
                .param("settled", known.belowTx())
                .param("base", known.clockBase())
                .query((row, _) -> {
                    settled = new Settled(row.getLong("settled_below"), row.getLong("base"));
                    return read(row);
                })
                .single();
    }

    private static Status read(ResultSet row) throws SQLException {
        String held = row.getString("hold_reason");
        return new Status(
                row.getLong("canary_age_seconds"),
                Sql.longOrNull(row, "canary_ms"),
                Sql.longOrNull(row, "slot_lag_bytes"),
                Sql.longOrNull(row, "slot_safe_bytes"),
                row.getLong("oldest_unsettled_seconds"),
                row.getLong("oldest_undelivered_seconds"),
                row.getLong("oldest_job_seconds"),
                row.getLong("failing_endpoints"),
                row.getLong("parked_records"),
                !row.getBoolean("vouched"),
                held == null ? null : new Hold(held, Sql.instant(row, "held_at")));
    }
}
