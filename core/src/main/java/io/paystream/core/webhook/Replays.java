package io.paystream.core.webhook;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.OutboxRecord;
import io.paystream.core.outbox.Owner;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends events on request. Each gets a whole schedule of retries, and keeps its id, so receivers can tell a repeat. */
public final class Replays {
    private static final int MAX_AT_ONCE = 10_000;
    private static final Duration SHORTEST_STRETCH = Duration.ofSeconds(1);

    /** With a cursor there are more: send it with the same request. */
    public record Result(long replayed, @Nullable String nextCursor) {}

    /** Where an event stands in a period. */
    private record Place(Instant at, String id) {
        private static final Pattern CURSOR = Pattern.compile("([0-9]{1,17})-(\\w+)");

        static Place parse(String cursor) {
            Matcher parts = CURSOR.matcher(cursor);
            if (!parts.matches()) {
                throw Refusal.invalid("cursor", "must be a next_cursor from this call");
            }
            return new Place(Instant.EPOCH.plus(Long.parseLong(parts.group(1)), ChronoUnit.MICROS), parts.group(2));
        }

        String cursor() {
            return ChronoUnit.MICROS.between(Instant.EPOCH, at) + "-" + id;
        }
    }

    private final Database database;
    private final Outbox outbox;

    public Replays(Database database, Outbox outbox) {
        this.database = database;
        this.outbox = outbox;
    }

    /** Any event of the app's, whatever the endpoint's filter is. */
    public Result one(Destination to, String eventId, Instant now) {
        Result result = replay("""
                select id from outbox e where id = :event and sequence is not null and (audience = any(:audiences::text[])
                  or exists (select from deliveries where endpoint_id = :endpoint and event_id = e.id))""", Map.of("event", eventId), to, now);
        if (result.replayed() == 0) {
            throw Refusal.invalid("event_id", "names no event of this app");
        }
        return result;
    }

    /** The events of a period that pass the endpoint's filter, even those from before it was added. */
    public Result period(Destination to, Instant from, Instant before, @Nullable String cursor, Instant now) {
        Place after = cursor == null ? new Place(from, "") : Place.parse(cursor);
        List<Place> found = new ArrayList<>();
        // Times are indexed only by ranges of pages, so it sorts stretches of time that hold about a page of events.
        Instant start = Collections.max(List.of(from, after.at()));
        Duration stretch = SHORTEST_STRETCH;
        while (start.isBefore(before) && found.size() < MAX_AT_ONCE) {
            Instant end = Collections.min(List.of(start.plus(stretch), before));
            if (stretch.compareTo(SHORTEST_STRETCH) > 0 && isCrowded(to, start, end)) {
                stretch = stretch.dividedBy(4);
            } else {
                found.addAll(eventsBetween(to, start, end, after, MAX_AT_ONCE - found.size()));
                start = end;
                stretch = stretch.multipliedBy(2);
            }
        }
        List<String> ids = found.stream().map(Place::id).toList();
        long replayed = replay(
                        "select id from outbox where id = any(:ids::text[]) and sequence is not null",
                        Map.of("ids", Sql.array(ids)),
                        to,
                        now)
                .replayed();
        return new Result(
                replayed,
                found.size() == MAX_AT_ONCE ? found.get(MAX_AT_ONCE - 1).cursor() : null);
    }

    /** Materialized, or the limit would tempt the planner to read the table from its start. */
    private boolean isCrowded(Destination to, Instant start, Instant end) {
        return database.sql("""
                with events as materialized (select from outbox where audience = any(?::text[]) and created_at >= ? and created_at < ?)
                select exists (select from events offset ?)""")
                .params(Sql.array(to.audiences()), Sql.at(start), Sql.at(end), 5 * MAX_AT_ONCE)
                .query(Boolean.class)
                .single();
    }

    private List<Place> eventsBetween(Destination to, Instant start, Instant end, Place after, int limit) {
        return database.sql("""
                select created_at, id from outbox e
                where audience = any(:audiences::text[]) and sequence is not null and created_at >= :start and created_at < :end
                  and (created_at, id) > (:afterTime, :afterId)
                  and (select event_types is null or e.topic = any(event_types) from webhook_endpoints where id = :endpoint)
                order by 1, 2 limit :limit""")
                .param("audiences", Sql.array(to.audiences()))
                .param("start", Sql.at(start))
                .param("end", Sql.at(end))
                .param("afterTime", Sql.at(after.at()))
                .param("afterId", after.id())
                .param("endpoint", to.id())
                .param("limit", limit)
                .query((row, _) -> new Place(Sql.instant(row, "created_at"), row.getString("id")))
                .list();
    }

    /** Those that were given up on, and those that wait for a retry. */
    public Result failed(Destination to, @Nullable String cursor, Instant now) {
        return replay("""
                select event_id as id from deliveries where endpoint_id = :endpoint and event_id > :after
                  and (status = 'dead' or (due_at is not null and tries > 0))""", Map.of("after", Objects.requireNonNullElse(cursor, "")), to, now);
    }

    /** Makes an event for this endpoint alone, and gives its id. */
    public String sendTest(Destination to, Stamp stamp) {
        var unheard =
                new Owner(to.app().appId(), to.app().merchantId(), to.app().mode(), null);
        OutboxRecord event = OutboxRecord.event(
                EventType.WEBHOOK_TEST, unheard, Ids.next("test_"), 1, Map.of("endpoint_id", to.id()), stamp);
        outbox.append(List.of(event));
        replay("select :event::text as id", Map.of("event", event.id()), to, stamp.at());
        return event.id();
    }

    private Result replay(String selectIds, Map<String, ?> parameters, Destination to, Instant now) {
        Database.requireTransaction();
        // Or pruning could remove an event without seeing that it is owed again.
        database.sql("select 1 from pruning for share").query().singleRow();
        return database.sql("with chosen as (" + selectIds + " order by 1 limit " + MAX_AT_ONCE + """
                ), sent as (
                  insert into deliveries as d (endpoint_id, event_id, due_at) select :endpoint, id, :now from chosen
                  on conflict (endpoint_id, event_id) do update
                    set status = 'pending', round = d.round + 1, tries = 0, due_at = excluded.due_at, retry_at = null)
                select count(*), max(id) from chosen""")
                .params(parameters)
                .param("endpoint", to.id())
                .param("audiences", Sql.array(to.audiences()))
                .param("now", Sql.at(now))
                .query((row, _) -> new Result(row.getLong(1), row.getLong(1) == MAX_AT_ONCE ? row.getString(2) : null))
                .single();
    }
}
