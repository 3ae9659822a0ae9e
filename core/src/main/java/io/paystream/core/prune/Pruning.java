package io.paystream.core.prune;

import io.paystream.core.common.Slices;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Walks each table from its oldest row, a slice to a transaction, and stops at the first that is too young. */
public final class Pruning {
    private static final int SLICE = 1000;
    private static final Duration EVERY = Duration.ofHours(1);

    // A row goes only once the sweep and the audit have passed it, and no endpoint is still owed it or has given up on
    // it.
    private static final String EVENTS = """
            with ahead as (
              select *, bool_and(created_at < :old) over (order by tx_id, position rows unbounded preceding) as old_enough
              from (
                select tx_id, position, id, topic, sequence, created_at, audience,
                  -- A test event has no audience, and goes to one endpoint of its app.
                  coalesce(audience, case when topic = 'webhook.test' then payload::json ->> 'app_id' end) as heard_by
                from outbox where (tx_id, position) > (select tx_id, position from pruning) and tx_id < outbox_confirmed_before()
                order by tx_id, position limit :slice) oldest),
            slice as (select * from ahead where old_enough),
            sent as (
              select d.ctid as row_id, d.event_id, d.status = 'pending' or (d.status = 'dead' and w.deleted_at is null) as owed
              from slice,
                -- Looked up from each event, so that no plan compares every event with every endpoint.
                lateral (
                  select id, deleted_at from webhook_endpoints where app_id = any(array(
                    select id from apps where id = heard_by
                      or (merchant_id = split_part(heard_by, ':', 1) and mode = split_part(heard_by, ':', 2))))
                  offset 0) w,
                lateral (select ctid, * from deliveries where endpoint_id = w.id and event_id = slice.id for update) d
              where slice.sequence is not null),
            done as (select * from slice where sequence is null or id not in (select event_id from sent where owed)),
            deliveries_gone as (
              delete from deliveries where ctid = any(array(select row_id from sent where event_id not in (select event_id from sent where owed)))),
            gone as (delete from outbox o using done where (o.tx_id, o.position) = (done.tx_id, done.position)),
            feeds as (
              insert into pruned_feeds as f
              select distinct on (audience, topic) audience, topic, tx_id, position from done
              where audience is not null order by audience, topic, tx_id desc, position desc
              on conflict (audience, topic) do update set tx_id = excluded.tx_id, position = excluded.position
              where (f.tx_id, f.position) < (excluded.tx_id, excluded.position)),
            last as (select tx_id, position from slice order by tx_id desc, position desc offset 0 limit (select count(*) / :slice from slice))
            update pruning set tx_id = coalesce((select tx_id from last), 0), position = coalesce((select position from last), 0),
              events_until = greatest(events_until, (select max(created_at) from done where sequence is not null))
            returning tx_id > 0""";

    private static final String REPORTS = """
            with ahead as (
              select *, bool_and(received_at < :old) over (order by id rows unbounded preceding) as old_enough
              from (select id, status, received_at from reports where id > (select report_id from pruning) order by id limit :slice) oldest),
            slice as (select * from ahead where old_enough),
            done as (
              select id from slice where status is null or (select result from settle_results where report_id = slice.id) <> 'failed'),
            results_gone as (delete from settle_results where report_id = any(array(select id from done))),
            gone as (delete from reports where id = any(array(select id from done)))
            update pruning set report_id = (select case when count(*) = :slice then max(id) else '' end from slice)
            returning report_id <> ''""";

    private static final String KEYS = """
            with gone as (
              delete from idempotency_keys where ctid = any(array(
                select ctid from idempotency_keys where created_at < :old order by created_at limit :slice)) returning 1)
            select count(*) = :slice from gone""";

    private enum Table {
        EVENTS,
        REPORTS,
        KEYS
    }

    private final Set<Table> unfinished = EnumSet.noneOf(Table.class);
    private final Database database;
    private final Retention retention;

    public Pruning(Database database, Retention retention) {
        this.database = database;
        this.retention = retention;
    }

    /** Gives when to go on. */
    public Instant prune(Instant now) throws InterruptedException {
        return Slices.take(() -> pruneSlices(now)) ? now : now.plus(EVERY);
    }

    /** A table that is done waits for the others, or its next pass would keep this one from ever ending. */
    private synchronized boolean pruneSlices(Instant now) {
        if (unfinished.isEmpty()) {
            unfinished.addAll(EnumSet.allOf(Table.class));
        }
        unfinished.removeIf(table -> !pruneSlice(table, now));
        return !unfinished.isEmpty();
    }

    private boolean pruneSlice(Table table, Instant now) {
        return switch (table) {
            case EVENTS ->
                database.transact(() -> {
                    // Replays under way end first, so that the slice sees what they have made pending.
                    database.sql("select 1 from pruning for update").query().singleRow();
                    return slice(EVENTS, now.minus(retention.events()));
                });
            // An outbox row names its report, so the report must not go first.
            case REPORTS ->
                slice(REPORTS, now.minus(Collections.max(List.of(retention.reports(), retention.events()))));
            case KEYS -> slice(KEYS, now.minus(Retention.IDEMPOTENCY_KEYS));
        };
    }

    private boolean slice(String sql, Instant old) {
        return database.sql(sql)
                .param("old", Sql.at(old))
                .param("slice", SLICE)
                .query(Boolean.class)
                .single();
    }
}
