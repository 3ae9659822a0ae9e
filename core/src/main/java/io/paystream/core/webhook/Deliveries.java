package io.paystream.core.webhook;

import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The queue of deliveries. Its rows are the truth; Kafka and the notifiers' memory only make it quick. */
public final class Deliveries {
    private static final String EVENT_COLUMNS = "e.id, e.topic, e.key, e.traceparent, e.payload ";

    /** An event, and those of the given endpoints that are to hear of it. */
    public record Owed(StoredEvent event, List<String> endpointIds) {}

    /** Which of an endpoint's due deliveries to take. Retries queue apart, so that they cannot hold up new events. */
    public enum Pick {
        OLDEST_UNTRIED("least(tries, 1) = 0", "due_at"),
        NEWEST_UNTRIED("least(tries, 1) = 0", "due_at desc, event_id desc"),
        OLDEST_RETRIES("least(tries, 1) = 1", "due_at");

        private final String sql;

        Pick(String queue, String order) {
            sql = queue + " order by " + order;
        }
    }

    private record Key(String endpointId, String eventId) {}

    private final Database database;

    public Deliveries(Database database) {
        this.database = database;
    }

    /**
     * The stored events among these. A {@code payment.succeeded} is left out unless its order is paid.
     *
     * @param candidates for each event's id, the endpoints that may be owed it
     */
    public List<Owed> sendable(Map<String, List<String>> candidates) {
        return database.sql(
                        "select " + EVENT_COLUMNS + """
                , array(select endpoint_id from subscriptions s where endpoint_id = any(string_to_array(given.endpoints, ' '))
                          and s.audience = e.audience and is_owed(s, e.topic, e.position)) as endpoint_ids
                from ({rows}) given (id, endpoints),
                  lateral (select * from outbox where id = given.id and sequence is not null offset 0) e
                where topic <> 'payment.succeeded' or (select status from orders where order_no = e.key) = 'paid'
                order by position""",
                        Columns.of(candidates.entrySet())
                                .text(Map.Entry::getKey)
                                .text(each -> String.join(" ", each.getValue())))
                .query((row, _) -> new Owed(readEvent(row), Sql.strings(row, "endpoint_ids")))
                .list();
    }

    /** Commits the deliveries that do not exist yet, each due at the time given, and gives those. */
    public List<Delivery> add(List<Delivery> deliveries, Function<Delivery, Instant> dueAt) {
        if (deliveries.isEmpty()) {
            return List.of();
        }
        // The sweep inserts the same rows in the same order, so that the two cannot deadlock.
        List<Delivery> inKeyOrder = deliveries.stream()
                .sorted(Comparator.comparing(Delivery::endpointId)
                        .thenComparing(delivery -> delivery.event().id()))
                .toList();
        Set<Key> added = new HashSet<>(
                database.sql("""
                insert into deliveries (endpoint_id, event_id, due_at)
                {rows}
                on conflict do nothing returning endpoint_id, event_id""", keys(inKeyOrder, Function.identity()).time(dueAt))
                        .query((row, _) -> new Key(row.getString(1), row.getString(2)))
                        .list());
        return deliveries.stream()
                .filter(delivery -> added.remove(
                        new Key(delivery.endpointId(), delivery.event().id())))
                .toList();
    }

    /** Hops from queue to queue in the index, so it costs the same however long their backlogs are. */
    public List<String> endpointsDue(Instant now) {
        return database.sql("""
                with recursive earliest as (
                  (select endpoint_id, least(tries, 1) as queue, due_at from deliveries where due_at is not null
                    order by 1, 2, 3 limit 1)
                  union all
                  select next.* from earliest, lateral (
                    select endpoint_id, least(tries, 1), due_at from deliveries
                    where due_at is not null and (endpoint_id, least(tries, 1)) > (earliest.endpoint_id, earliest.queue)
                    order by 1, 2, 3 limit 1) next)
                select distinct endpoint_id from earliest where due_at <= ?""")
                .param(Sql.at(now))
                .query((row, _) -> row.getString(1))
                .list();
    }

    /** Takes some of an endpoint's due deliveries. They fall due again when the lease ends. */
    public List<Delivery> claim(String endpointId, Pick pick, int limit, Instant now, Instant leaseEnd) {
        return database.sql("""
                with due as materialized (
                  select ctid as row_id, event_id, round, tries, due_at from deliveries
                  where endpoint_id = ? and due_at <= ? and %s limit ? for update skip locked),
                leased as (update deliveries set due_at = ?, retry_at = null where ctid = any(array(select row_id from due)))
                select due.round, due.tries, due.due_at, %s
                from due join outbox e on e.id = due.event_id and e.sequence is not null order by e.position""".formatted(pick.sql, EVENT_COLUMNS))
                .params(endpointId, Sql.at(now), limit, Sql.at(leaseEnd))
                .query((row, _) -> new Delivery(
                        readEvent(row),
                        endpointId,
                        row.getInt("round"),
                        row.getInt("tries"),
                        Sql.instant(row, "due_at")))
                .list();
    }

    /** Makes the named rows due at their own time of retry, so no record on a topic can bring one forward. */
    public void wake(List<DeliveryNotice> notices) {
        database.write(
                """
                update deliveries d set due_at = retry_at
                from ({rows}) named (endpoint_id, event_id, tries)
                where (d.endpoint_id, d.event_id, d.tries) = (named.endpoint_id, named.event_id, named.tries)
                  and d.retry_at is not null""",
                Columns.of(notices)
                        .text(DeliveryNotice::endpointId)
                        .text(DeliveryNotice::eventId)
                        .integer(DeliveryNotice::tries));
    }

    /** Ends the lease on deliveries that this notifier will not try after all. They get their place back. */
    public void release(List<Delivery> deliveries) {
        database.write(
                """
                update deliveries d set due_at = named.due_at
                from ({rows})
                  named (endpoint_id, event_id, round, tries, due_at)
                where (d.endpoint_id, d.event_id, d.round, d.tries) = (named.endpoint_id, named.event_id, named.round, named.tries)
                  and d.status = 'pending'""",
                keys(deliveries, Function.identity())
                        .integer(Delivery::round)
                        .integer(Delivery::tries)
                        .time(Delivery::dueSince));
    }

    /** Takes a slice at a time, since a paused endpoint may have gathered very many. */
    public void cancelSomeFor(String deletedEndpointId) {
        database.sql("""
                update deliveries set status = 'canceled', due_at = null, retry_at = null where ctid = any(array(
                  select ctid from deliveries where endpoint_id = ? and due_at is not null limit 5000 for update skip locked))""").param(deletedEndpointId).update();
    }

    static <T> Columns<T> keys(List<T> rows, Function<T, Delivery> delivery) {
        return Columns.of(rows)
                .text(row -> delivery.apply(row).endpointId())
                .text(row -> delivery.apply(row).event().id());
    }

    private static StoredEvent readEvent(ResultSet row) throws SQLException {
        return new StoredEvent(
                row.getString("id"),
                row.getString("topic"),
                row.getString("key"),
                row.getString("traceparent"),
                row.getString("payload"));
    }
}
