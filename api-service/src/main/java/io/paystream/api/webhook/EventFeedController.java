package io.paystream.api.webhook;

import io.paystream.api.http.Call;
import io.paystream.api.http.Query;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Page;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.merchant.App;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Owner;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import tools.jackson.databind.util.RawValue;

/**
 * An app's events from the outbox. It shows only transactions older than every running one, so nothing can later commit
 * behind a cursor.
 */
@Controller
class EventFeedController {

    private static final Pattern CURSOR = Pattern.compile("([0-9]{1,18})-([0-9]{1,18})");

    private record Row(long tx, long position, String payload) {
        String cursor() {
            return tx + "-" + position;
        }

        boolean isAfter(long otherTx, long otherPosition) {
            return tx > otherTx || (tx == otherTx && position > otherPosition);
        }
    }

    private final Database database;

    EventFeedController(Database database) {
        this.database = database;
    }

    /** In one snapshot, so that pruning cannot take events between the check of the cursor and the reading. */
    @GetMapping("/api/v2/events")
    Answer list(Call call) {
        return database.inSnapshot(() -> page(call));
    }

    private Answer page(Call call) {
        Query query = call.query("event_type", "cursor", "limit");
        Page.Request page = query.page();
        String type = query.text("event_type", 64).orElse(null);
        if (type != null && !EventType.namesForApps().contains(type)) {
            throw Refusal.invalid("event_type", "must be one of " + String.join(", ", EventType.namesForApps()));
        }
        Row pruned = lastPruned(call.app(), type);
        String cursor = Objects.requireNonNullElse(page.cursor(), pruned.cursor());
        Matcher after = CURSOR.matcher(cursor);
        if (!after.matches()) {
            throw Refusal.invalid("cursor", "must be a next_cursor from this call");
        }
        // Every transaction below this has ended.
        long horizon = database.sql("select outbox_horizon()").query(Long.class).single();
        if (Long.parseLong(after.group(1)) > horizon) {
            throw Refusal.invalid("cursor", "must be a next_cursor from this deployment");
        }
        if (pruned.isAfter(Long.parseLong(after.group(1)), Long.parseLong(after.group(2)))) {
            throw new Refusal(
                    410,
                    "cursor_expired",
                    "cursor",
                    "Events after this cursor have been pruned. Read without a cursor for those that are left");
        }
        List<Row> rows = database.sql("""
                select tx_id, position, payload from unnest(array[:app, :merchant]) heard (audience), lateral (
                  select tx_id, position, payload from outbox
                  where audience = heard.audience and (tx_id, position) > (:tx, :position)
                    and (:type::text is null or topic = :type)
                    and tx_id < :horizon
                  order by tx_id, position limit :limit) events
                order by tx_id, position limit :limit""")
                .param("app", call.app().id())
                .param(
                        "merchant",
                        Owner.allAppsOf(call.app().merchantId(), call.app().mode()))
                .param("tx", Long.parseLong(after.group(1)))
                .param("position", Long.parseLong(after.group(2)))
                .param("type", type)
                .param("horizon", horizon)
                .param("limit", page.limit())
                .query((row, _) -> new Row(row.getLong(1), row.getLong(2), row.getString(3)))
                .list();
        String next = rows.isEmpty() ? cursor : rows.getLast().cursor();
        if (type != null && rows.size() < page.limit()) {
            // Otherwise each poll for a rare type would read the same growing tail again.
            next = horizon + "-0";
        }
        return Answer.of(200, new Page<>(rows, next).map(row -> new RawValue(row.payload())));
    }

    @GetMapping("/api/v2/events/{id}")
    Answer get(Call call, @PathVariable String id) {
        return new Answer(
                200,
                database.sql("select payload from outbox where id = ? and sequence is not null and audience in (?, ?)")
                        .params(
                                id,
                                call.app().id(),
                                Owner.allAppsOf(
                                        call.app().merchantId(), call.app().mode()))
                        .query(String.class)
                        .optional()
                        .orElseThrow(() -> Refusal.notFound("event")));
    }

    private Row lastPruned(App app, @Nullable String type) {
        return database.sql(
                        "select tx_id, position from pruned_feeds where audience in (?, ?) and topic = coalesce(?, topic) order by 1 desc, 2 desc limit 1")
                .params(app.id(), Owner.allAppsOf(app.merchantId(), app.mode()))
                .param(type)
                .query((row, _) -> new Row(row.getLong(1), row.getLong(2), ""))
                .optional()
                .orElse(new Row(0, 0, ""));
    }
}
