package io.paystream.core.webhook;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.OutboxRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Records how tries went. A failure commits together with the message for its retry or dead-letter topic. */
public final class DeliveryTries {
    /** If a retry topic has not woken a row this long after its time, the sweep takes it. */
    private static final Duration WAKE_GRACE = Duration.ofSeconds(30);
    // Keeps the last 50 tries, however often it is replayed.
    private static final String APPEND_TO_HISTORY = "history = d.history[cardinality(d.history) - 48:] || tried.line";

    private record HistoryLine(Instant at, @JsonUnwrapped DeliveryTry.Response response) {}

    private final Database database;
    private final EndpointHealth health;
    private final Outbox outbox;

    public DeliveryTries(Database database, EndpointHealth health, Outbox outbox) {
        this.database = database;
        this.health = health;
        this.outbox = outbox;
    }

    /** A try that was overtaken, by a replay or by a later try after its lease ran out, only joins the history. */
    public void record(List<DeliveryTry> tries) {
        database.run(() -> {
            Set<Integer> current = applyToRows(tries);
            appendOnly(IntStream.range(0, tries.size())
                    .filter(i -> !current.contains(i))
                    .mapToObj(tries::get)
                    .toList());
            List<DeliveryTry> counted = IntStream.range(0, tries.size())
                    .filter(current::contains)
                    .mapToObj(tries::get)
                    .toList();
            outbox.append(counted.stream()
                    .filter(tried -> tried.setback() != null)
                    .map(DeliveryTries::notice)
                    .toList());
            health.observe(counted);
        });
    }

    /** Gives the indexes of those that changed their row. */
    private Set<Integer> applyToRows(List<DeliveryTry> tries) {
        return new HashSet<>(database.sql(
                        "update deliveries d set " + APPEND_TO_HISTORY + """
                , status = tried.status, tries = d.tries + 1, retry_at = tried.retry_at,
                  due_at = tried.retry_at + ? * interval '1 second'
                from ({rows})
                  tried (endpoint_id, event_id, round, tries, status, retry_at, line, number)
                where (d.endpoint_id, d.event_id, d.round) = (tried.endpoint_id, tried.event_id, tried.round)
                  and case when tried.status = 'delivered' then d.status <> 'delivered'
                    else d.status = 'pending' and d.tries = tried.tries end
                returning tried.number""",
                        Deliveries.keys(tries, DeliveryTry::delivery)
                                .integer(tried -> tried.delivery().round())
                                .integer(tried -> tried.delivery().tries())
                                .text(DeliveryTries::statusAfter)
                                .time(tried -> tried.setback() == null
                                        ? null
                                        : tried.setback().retryAt())
                                .text(DeliveryTries::historyLine)
                                .index(),
                        WAKE_GRACE.toSeconds())
                .query((row, _) -> row.getInt(1))
                .list());
    }

    private void appendOnly(List<DeliveryTry> overtaken) {
        database.write(
                "update deliveries d set " + APPEND_TO_HISTORY + """
                 from ({rows}) tried (endpoint_id, event_id, line)
                where (d.endpoint_id, d.event_id) = (tried.endpoint_id, tried.event_id)""",
                Deliveries.keys(overtaken, DeliveryTry::delivery).text(DeliveryTries::historyLine));
    }

    private static String historyLine(DeliveryTry tried) {
        return Json.write(new HistoryLine(tried.at(), tried.response()));
    }

    private static String statusAfter(DeliveryTry tried) {
        if (tried.setback() == null) {
            return "delivered";
        }
        return tried.wasLast() ? "dead" : "pending";
    }

    private static OutboxRecord notice(DeliveryTry failed) {
        Delivery delivery = failed.delivery();
        StoredEvent event = delivery.event();
        DeliveryTry.Setback setback = Objects.requireNonNull(failed.setback());
        var notice = new DeliveryNotice(event.id(), delivery.endpointId(), delivery.tries() + 1, setback.wakeAt());
        Stamp stamp =
                event.traceparent() == null ? Stamp.newTrace(failed.at()) : new Stamp(failed.at(), event.traceparent());
        return OutboxRecord.internal(Ids.next("msg_"), setback.topic(), event.key(), notice, stamp);
    }
}
