package io.paystream.core.repair;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Slices;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.settle.Reports;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the outbox a minute behind Kafka and sees to whatever the workers have not recorded. A broker can lose
 * records that it acknowledged, in a power cut or with a topic, and the slot has moved on by then.
 */
public final class OutboxSweep {
    private static final Logger log = LoggerFactory.getLogger(OutboxSweep.class);
    private static final Duration BEHIND_BY = Duration.ofMinutes(1);
    private static final Duration REST = Duration.ofSeconds(5);
    private static final Duration MAX_GIVING_WAY = Duration.ofMinutes(5);
    private static final int SLICE = 1000;

    // A slice ends before the first row that is too young, so the cursor never passes a row unseen.
    private static final String SWEEP = """
            with ahead as (
              select o.tx_id, o.position, o.id, o.topic, o.key, o.audience,
                bool_and(o.created_at < :old) over (order by o.tx_id, o.position rows unbounded preceding) as old_enough
              from (
                select * from outbox
                where (tx_id, position) > (:tx, :position) and tx_id < (select outbox_horizon())
                order by tx_id, position limit :slice) o),
            slice as (select * from ahead where old_enough),
            unsettled as (
              insert into jobs (kind, subject, lane, due_at)
              select 'settle_again', id, 'local', :now from slice
              where topic = 'paystream.paid-events' and (select true from settle_results where report_id = slice.id) is null
              on conflict do nothing returning 1),
            -- Grouped, so that each audience's endpoints are looked up once and no plan compares every row with every endpoint.
            heard as (
              select audience, array_agg(id) as ids, array_agg(topic) as topics, array_agg(position) as positions, array_agg(key) as keys
              from slice where audience is not null group by audience),
            undelivered as (
              insert into deliveries (endpoint_id, event_id, due_at)
              select s.endpoint_id, e.id, :now
              from heard,
                lateral (
                  select * from subscriptions where audience = heard.audience and app_id = any(array(
                    select id from apps where id = heard.audience or merchant_id = split_part(heard.audience, ':', 1))) offset 0) s,
                unnest(ids, topics, positions, keys) e (id, topic, position, key)
              where case when not is_owed(row(s.*)::subscriptions, e.topic, e.position) then false
                         when (select true from deliveries where endpoint_id = s.endpoint_id and event_id = e.id) then false
                         else e.topic <> 'payment.succeeded' or (select status from orders where order_no = e.key) = 'paid' end
              order by 1, 2
              on conflict do nothing returning 1),
            -- Left to pruning, these would be millions of rows in an idle deployment.
            canaries_gone as (
              delete from outbox o using slice
              where (o.tx_id, o.position) = (slice.tx_id, slice.position) and slice.topic like 'paystream.canary.%'),
            moved as (
              update outbox_sweep set tx_id = last.tx_id, position = last.position
              from (select tx_id, position from slice order by tx_id desc, position desc limit 1) last)
            select (select count(*) from slice), (select count(*) from unsettled), (select count(*) from undelivered)""";

    private record Cursor(long txId, long position) {}

    private record Swept(int rows, int unsettled, int undelivered) {}

    private final Database database;
    private volatile long giveWayUntilNanos = System.nanoTime();
    private volatile long caughtUpNanos = System.nanoTime();

    public OutboxSweep(Database database) {
        this.database = database;
    }

    /** Tells it that this report has just come through Kafka. While old ones keep coming, it would only do their work twice. */
    public void cameThroughKafka(String reportId) {
        if (reportId.compareTo(Ids.lowestAt(Reports.ID_PREFIX, Instant.now().minus(BEHIND_BY.dividedBy(2)))) < 0) {
            giveWayUntilNanos = System.nanoTime() + REST.toNanos();
        }
    }

    /** Gives when to go on. */
    public Instant sweep(Instant now) throws InterruptedException {
        List<Swept> slices = new ArrayList<>();
        boolean more = Slices.take(() -> {
            if (givesWay()) {
                return false;
            }
            Swept slice = sweepSlice(now);
            slices.add(slice);
            if (slice.rows() < SLICE) {
                caughtUpNanos = System.nanoTime();
            }
            return slice.rows() == SLICE;
        });
        int unsettled = slices.stream().mapToInt(Swept::unsettled).sum();
        int undelivered = slices.stream().mapToInt(Swept::undelivered).sum();
        if (unsettled + undelivered > 0) {
            log.warn(
                    "{} reports and {} deliveries did not come through Kafka within a minute, and were taken from the outbox",
                    unsettled,
                    undelivered);
        }
        return more ? now : now.plus(REST);
    }

    /** Not for ever, since one partition may lag while another has lost records. */
    private boolean givesWay() {
        long now = System.nanoTime();
        return giveWayUntilNanos - now > 0 && now - caughtUpNanos < MAX_GIVING_WAY.toNanos();
    }

    private Swept sweepSlice(Instant now) {
        return database.transact(() -> {
            Cursor cursor = database.sql("select tx_id, position from outbox_sweep for update")
                    .query((row, _) -> new Cursor(row.getLong(1), row.getLong(2)))
                    .single();
            return database.sql(SWEEP)
                    .param("tx", cursor.txId())
                    .param("position", cursor.position())
                    .param("slice", SLICE)
                    .param("old", Sql.at(now.minus(BEHIND_BY)))
                    .param("now", Sql.at(now))
                    .query((row, _) -> new Swept(row.getInt(1), row.getInt(2), row.getInt(3)))
                    .single();
        });
    }
}
