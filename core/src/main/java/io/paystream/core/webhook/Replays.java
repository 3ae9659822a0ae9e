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
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends events on request. Each gets a whole schedule of retries, and keeps its id, so receivers can tell a repeat. */
public final class Replays {
    private static final int MAX_AT_ONCE = 10_000;

    /** With a cursor there are more: send it with the same request. */
    public record Result(long replayed, @Nullable String nextCursor) {}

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
        return replay(
                """
                select id from outbox e where audience = any(:audiences::text[]) and sequence is not null
                  and id >= :from and id < :before and id > :after
                  and (select event_types is null or e.topic = any(event_types) from webhook_endpoints where id = :endpoint)""",
                Map.of(
                        "from",
                        Ids.lowestAt(OutboxRecord.EVENT_PREFIX, from),
                        "before",
                        Ids.lowestAt(OutboxRecord.EVENT_PREFIX, before),
                        "after",
                        after(cursor)),
                to,
                now);
    }

    /** Those that were given up on, and those that wait for a retry. */
    public Result failed(Destination to, @Nullable String cursor, Instant now) {
        return replay("""
                select event_id as id from deliveries where endpoint_id = :endpoint and event_id > :after
                  and (status = 'dead' or (due_at is not null and tries > 0))""", Map.of("after", after(cursor)), to, now);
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

    private static String after(@Nullable String cursor) {
        if (cursor != null && !cursor.startsWith(OutboxRecord.EVENT_PREFIX)) {
            throw Refusal.invalid("cursor", "must be a next_cursor from this call");
        }
        return Objects.requireNonNullElse(cursor, "");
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
