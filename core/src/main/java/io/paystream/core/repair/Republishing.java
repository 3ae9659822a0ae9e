package io.paystream.core.repair;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.outbox.EventType;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts public events on Kafka again, for the platform's own consumers. A copy is an outbox row with the event's id and
 * bytes and no audience, so it travels like any other, whichever relay is in use, and is checked like any other.
 */
public final class Republishing {
    private static final Logger log = LoggerFactory.getLogger(Republishing.class);
    private static final int SLICE = 2000;

    // As long as the topics keep a record.
    private static final Duration REFILL = Duration.ofDays(7);

    private static final String COPY = """
            insert into outbox (tx_id, id, topic, key, traceparent, created_at, payload)
            select (select outbox_tx()), o.id, o.topic, o.key, o.traceparent, :now, o.payload
            from chosen join outbox o using (tx_id, position) order by position returning 1""";

    // A full join, since only that is sure to be hashed whatever the planner guesses of the arrays.
    private static final String AUDIT = """
            with slice as (
              select tx_id, position, id, topic from outbox
              where (tx_id, position) > (:tx, :position) and tx_id < :until order by tx_id, position limit :slice),
            events as (select * from slice where topic = any(:topics::text[])),
            heard as materialized (
              select unnest(ids) collate "C" as id from heard_events
              where least_id <= (select max(id) from events) and greatest_id >= (select min(id) from events)),
            chosen as (select tx_id, position from events full join heard using (id) where heard.id is null or events.id is null),
            copies as (%s),
            last as (select tx_id, position from slice order by tx_id desc, position desc limit 1),
            moved as (update outbox_audit set tx_id = last.tx_id, position = last.position from last),
            forgotten as (delete from heard_events where before_tx <= (select tx_id from last))
            select (select count(*) from slice), (select count(*) from copies)""".formatted(COPY);

    private static final String REFILL_SLICE = """
            with slice as (
              select tx_id, position, topic, sequence, created_at from outbox
              where (tx_id, position) > (:tx, :position) and tx_id < :until order by tx_id, position limit :slice),
            chosen as (select tx_id, position from slice where topic = any(:topics::text[]) and sequence is not null and created_at > :since),
            copies as (%s),
            moved as (
              update topic_refill set tx_id = last.tx_id, position = last.position
              from (select tx_id, position from slice order by tx_id desc, position desc limit 1) last)
            select (select count(*) from slice), (select count(*) from copies)""".formatted(COPY);

    private record Range(long tx, long position, long until, List<String> topics) {}

    private record Done(int rows, int copies) {}

    private final Database database;
    private final Counter republished;

    public Republishing(Database database, MeterRegistry metrics) {
        this.database = database;
        this.republished = metrics.counter("paystream.republished.events");
    }

    /** Call before acknowledging the records that carried these events. */
    public void heard(Collection<String> eventIds) {
        if (!eventIds.isEmpty()) {
            database.sql("insert into heard_events (least_id, greatest_id, ids) values (?, ?, ?::text[])")
                    .params(Collections.min(eventIds), Collections.max(eventIds), Sql.array(eventIds))
                    .update();
        }
    }

    /**
     * Copies the events that Kafka has lost, a slice at a time. Gives whether more is left to check.
     *
     * @param horizon all that Kafka holds of the transactions below this has been heard
     */
    public boolean auditUpTo(long horizon, Instant now) {
        return database.transact(() -> database.sql("select tx_id, position from outbox_audit for update skip locked")
                .query((row, _) -> new Range(row.getLong(1), row.getLong(2), horizon, EventType.publicNames()))
                .optional()
                .map(range -> copy(AUDIT, range, now))
                .orElse(false));
    }

    /** Takes the public topics' ids. A topic whose id has changed was lost, even if we had read it, so it is refilled. */
    public void noteTopics(Map<String, String> idsByName) {
        database.run(() -> {
            List<String> lost = database.sql(
                            """
                            with seen (name, topic_id) as ({rows}),
                            noted as (
                              insert into kafka_topics select * from seen where (name, topic_id) not in (select name, topic_id from kafka_topics)
                              order by name on conflict (name) do update set topic_id = excluded.topic_id
                              where kafka_topics.topic_id <> excluded.topic_id returning name)
                            select name from noted where name in (select name from kafka_topics)""",
                            Columns.of(idsByName.entrySet())
                                    .text(Map.Entry::getKey)
                                    .text(Map.Entry::getValue))
                    .query((row, _) -> row.getString(1))
                    .list();
            if (!lost.isEmpty()) {
                log.warn("Kafka has lost {}. Their events are published again", lost);
                database.sql(
                                "update topic_refill set topics = topics || ?::text[], tx_id = 0, position = 0, until_tx = outbox_tx()")
                        .param(Sql.array(lost))
                        .update();
            }
        });
    }

    /** Copies a slice of the lost topics' events. Gives whether more is left. */
    public boolean refill(Instant now) {
        return database.transact(() -> database.sql(
                        "select * from topic_refill where topics <> '{}' and until_tx <= outbox_horizon() for update skip locked")
                .query((row, _) -> new Range(
                        row.getLong("tx_id"),
                        row.getLong("position"),
                        row.getLong("until_tx"),
                        Sql.strings(row, "topics")))
                .optional()
                .map(range -> copy(REFILL_SLICE, range, now)
                        || database.sql("update topic_refill set topics = '{}'").update() == 0)
                .orElse(false));
    }

    private boolean copy(String sql, Range range, Instant now) {
        Done done = database.sql(sql)
                .param("tx", range.tx())
                .param("position", range.position())
                .param("until", range.until())
                .param("topics", Sql.array(range.topics()))
                .param("slice", SLICE)
                .param("since", Sql.at(now.minus(REFILL)))
                .param("now", Sql.at(now))
                .query((row, _) -> new Done(row.getInt(1), row.getInt(2)))
                .single();
        if (done.copies() > 0) {
            republished.increment(done.copies());
            log.warn("{} events are published again, since Kafka may have lost them", done.copies());
        }
        return done.rows() == SLICE;
    }
}
