package io.paystream.core.webhook;

import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Outbox;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pauses and resumes endpoints, and raises the alarm about them. An endpoint's URL stays out of events and logs. */
public final class EndpointHealth {
    private static final Logger log = LoggerFactory.getLogger(EndpointHealth.class);
    private static final Duration PAUSE_AFTER_FAILING_FOR = Duration.ofDays(3);
    // The alert is itself an event, so without this limit dead alerts would breed.
    private static final Duration ALERT_AT_MOST_EVERY = Duration.ofHours(1);
    private static final int GONE = 410;

    private record Paused(String endpointId, Endpoint.PauseReason reason) {}

    private record Abandoned(String endpointId, String eventId, String eventType) {}

    private final Database database;
    private final Endpoints endpoints;
    private final Outbox outbox;

    public EndpointHealth(Database database, Endpoints endpoints, Outbox outbox) {
        this.database = database;
        this.endpoints = endpoints;
        this.outbox = outbox;
    }

    /** The caller has locked the endpoint. */
    public void pause(Destination destination, Endpoint.PauseReason reason, Stamp stamp) {
        if (destination.endpoint().status() == Endpoint.Status.ACTIVE) {
            database.sql("update webhook_endpoints set pause_reason = ?, paused_at = ? where id = ?")
                    .params(Names.of(reason), Sql.at(stamp.at()), destination.id())
                    .update();
            outbox.announce(
                    EventType.WEBHOOK_ENDPOINT_PAUSED,
                    destination.app(),
                    destination.id(),
                    new Paused(destination.id(), reason),
                    stamp);
        }
    }

    /** Also brings forward the retries that were waiting, since its owner says that it works now. */
    public void resume(String endpointId, Instant now) {
        database.sql(
                        "update webhook_endpoints set pause_reason = null, paused_at = null, failing_since = null, resumed_at = ? where id = ?")
                .params(Sql.at(now), endpointId)
                .update();
        database.sql("""
                update deliveries set due_at = :now, retry_at = null where ctid = any(array(
                  select ctid from deliveries
                  where endpoint_id = :id and least(tries, 1) = 1 and due_at > :now and retry_at is not null
                  for update skip locked))""").param("now", Sql.at(now)).param("id", endpointId).update();
    }

    /** Takes note of tries, in the transaction that records them. */
    void observe(List<DeliveryTry> tries) {
        Map<String, List<DeliveryTry>> byEndpoint = tries.stream()
                .collect(Collectors.groupingBy(
                        tried -> tried.delivery().endpointId(), TreeMap::new, Collectors.toList()));
        byEndpoint.forEach((endpointId, own) -> {
            List<DeliveryTry> failures =
                    own.stream().filter(tried -> tried.setback() != null).toList();
            if (!failures.isEmpty()) {
                endpoints
                        .lock(endpointId)
                        .ifPresent(
                                destination -> observeFailures(destination, failures, failures.size() == own.size()));
            }
        });
        List<String> working = tries.stream()
                .filter(tried -> tried.setback() == null)
                .map(tried -> tried.delivery().endpointId())
                .distinct()
                .toList();
        database.sql(
                        "update webhook_endpoints set failing_since = null where id = any(?::text[]) and failing_since is not null")
                .param(Sql.array(working))
                .update();
    }

    private void observeFailures(Destination destination, List<DeliveryTry> failures, boolean allFailed) {
        var stamp = Stamp.newTrace(failures.getLast().at());
        Instant since = destination.endpoint().failingSince();
        String firstFailed = database.sql("""
        update webhook_endpoints set failing_since = coalesce(failing_since, ?),
          failing_event_id = case when failing_since is null then ? else failing_event_id end
        where id = ? returning failing_event_id""")
                .params(
                        Sql.at(stamp.at()),
                        failures.getFirst().delivery().event().id(),
                        destination.id())
                .query(String.class)
                .single();
        // An endpoint that answers, and has refused only one event, may well take the next.
        boolean notJustOneEvent = failures.stream()
                .anyMatch(tried -> tried.response().httpStatus() == null
                        || !tried.delivery().event().id().equals(firstFailed));
        failures.stream()
                .filter(DeliveryTry::wasLast)
                .map(dead -> dead.delivery().event())
                .filter(event -> !event.type().equals(EventType.WEBHOOK_DELIVERY_FAILED.publicName()))
                .findFirst()
                .ifPresent(event -> alert(destination, event, stamp));
        boolean gone = failures.stream()
                .anyMatch(tried -> Integer.valueOf(GONE).equals(tried.response().httpStatus()));
        boolean hopeless = allFailed
                && notJustOneEvent
                && since != null
                && !since.plus(PAUSE_AFTER_FAILING_FOR).isAfter(stamp.at());
        if ((gone || hopeless) && destination.endpoint().status() == Endpoint.Status.ACTIVE) {
            log.warn(
                    "Pausing webhook endpoint {}: {}",
                    destination.id(),
                    gone ? "it answered 410" : "it has failed since " + since);
            pause(destination, gone ? Endpoint.PauseReason.GONE : Endpoint.PauseReason.FAILING, stamp);
        }
    }

    private void alert(Destination destination, StoredEvent event, Stamp stamp) {
        int mayAlert = database.sql(
                        "update webhook_endpoints set alerted_at = ? where id = ? and (alerted_at > ?) is not true")
                .params(Sql.at(stamp.at()), destination.id(), Sql.at(stamp.at().minus(ALERT_AT_MOST_EVERY)))
                .update();
        if (mayAlert == 1) {
            log.error(
                    "Gave up on event {} for webhook endpoint {}. It and any others can be replayed",
                    event.id(),
                    destination.id());
            var data = new Abandoned(destination.id(), event.id(), event.type());
            outbox.announce(EventType.WEBHOOK_DELIVERY_FAILED, destination.app(), destination.id(), data, stamp);
        }
    }
}
