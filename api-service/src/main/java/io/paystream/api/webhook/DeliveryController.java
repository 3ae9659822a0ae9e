package io.paystream.api.webhook;

import io.paystream.api.admin.Changes;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.api.http.OpenTo;
import io.paystream.api.http.Query;
import io.paystream.api.listing.Listing;
import io.paystream.api.listing.Listings;
import io.paystream.core.access.Role;
import io.paystream.core.common.Refusal;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.idempotency.Idempotency;
import io.paystream.core.webhook.Destination;
import io.paystream.core.webhook.Endpoints;
import io.paystream.core.webhook.Replays;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** What was sent to an endpoint, and sending it again: for its app, and for operators. */
@Controller
@RequestMapping("/api/v2")
class DeliveryController {
    private static final Listing DELIVERIES = deliveries("true");
    private static final Listing OWNERS = Listing.of("webhook endpoint", """
            select e.id, e.app_id, a.merchant_id from webhook_endpoints e join apps a on a.id = e.app_id""");
    private static final Listing ENDPOINTS =
            Listing.of("webhook endpoint", """
            select e.id, e.app_id, a.merchant_id, a.mode, e.url,
              case when paused_at is not null then 'paused' when failing_since is not null then 'failing' else 'active' end as health,
              pause_reason, paused_at, failing_since,
              (select count(*) from deliveries where endpoint_id = e.id and status = 'dead') as dead_deliveries
            from webhook_endpoints e join apps a on a.id = e.app_id where deleted_at is null""", "app_id", "merchant_id", "mode", "health");

    private enum Status {
        PENDING,
        DELIVERED,
        DEAD,
        CANCELED
    }

    private final Endpoints endpoints;
    private final Replays replays;
    private final Idempotency idempotency;
    private final Changes changes;
    private final Listings listings;

    DeliveryController(
            Endpoints endpoints, Replays replays, Idempotency idempotency, Changes changes, Listings listings) {
        this.endpoints = endpoints;
        this.replays = replays;
        this.idempotency = idempotency;
        this.changes = changes;
        this.listings = listings;
    }

    @GetMapping("/admin/webhook-endpoints/{id}")
    @OpenTo(Role.MERCHANT)
    Answer endpoint(Call call, @PathVariable String id) {
        return listings.get(call, ENDPOINTS, id);
    }

    @GetMapping("/admin/webhook-endpoints")
    @OpenTo(Role.MERCHANT)
    Answer endpoints(Call call) {
        return listings.list(call, ENDPOINTS);
    }

    @GetMapping({"/webhook-endpoints/{id}/deliveries", "/admin/webhook-endpoints/{id}/deliveries"})
    @OpenTo(Role.MERCHANT)
    Answer list(Call call, @PathVariable String id) {
        Map<String, String> ofEndpoint = Map.of("endpoint_id", visible(call, id).id());
        Query query = call.query("status", "cursor", "limit");
        Listing listing = query.choice("status", Status.class)
                .map(DeliveryController::having)
                .orElse(DELIVERIES);
        return Answer.of(200, listings.page(call, listing, ofEndpoint, query.page()));
    }

    @GetMapping("/webhook-endpoints/{id}/deliveries/{event_id}")
    Answer get(Call call, @PathVariable String id, @PathVariable("event_id") String eventId) {
        return Answer.of(200, delivery(call, id, eventId));
    }

    @PostMapping("/webhook-endpoints/{id}/test")
    Answer sendTest(Call call, @PathVariable String id) {
        call.fields();
        return idempotency.once(
                call.idempotencyKey(),
                () -> Answer.of(201, delivery(call, id, replays.sendTest(visible(call, id), call.stamp()))));
    }

    @PostMapping("/webhook-endpoints/{id}/replay")
    Answer replay(Call call, @PathVariable String id) {
        return idempotency.once(call.idempotencyKey(), () -> replayAsAsked(call, id));
    }

    @PostMapping("/admin/webhook-endpoints/{id}/replay")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    Answer replayAsOperator(Call call, @PathVariable String id) {
        return changes.commit(call, () -> replayAsAsked(call, id));
    }

    private Answer replayAsAsked(Call call, String id) {
        Destination to = visible(call, id);
        Fields fields = call.fields("event_id", "from", "before", "failed", "cursor");
        boolean failed = fields.optionalFlag("failed").orElse(false);
        if (Stream.of(fields.has("event_id"), fields.has("from"), failed)
                                .filter(given -> given)
                                .count()
                        != 1
                || (fields.has("before") && !fields.has("from"))) {
            throw Refusal.invalid(
                    "event_id", "or from (with or without before) or failed is required, and only one of them");
        }
        if (fields.has("event_id")) {
            return Answer.of(200, replays.one(to, fields.text("event_id", 64), call.now()));
        }
        String cursor = fields.optionalText("cursor", 64).orElse(null);
        if (failed) {
            return Answer.of(200, replays.failed(to, cursor, call.now()));
        }
        Instant from = fields.optionalTime("from").orElseThrow();
        Instant before = fields.optionalTime("before").orElse(call.now().plusSeconds(1));
        if (!from.isBefore(before)) {
            throw Refusal.invalid("from", "must be earlier than before, which is now unless it is given");
        }
        return Answer.of(200, replays.period(to, from, before, cursor, call.now()));
    }

    private Map<String, Object> delivery(Call call, String endpointId, String eventId) {
        return listings.one(call, DELIVERIES, Map.of("endpoint_id", endpointId, "event_id", eventId));
    }

    private Destination visible(Call call, String id) {
        listings.one(call, OWNERS, id);
        return endpoints.destinations(List.of(id)).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("webhook endpoint"));
    }

    /** In the words of the indexes, since nearly all of an endpoint's rows are delivered. */
    private static Listing having(Status status) {
        return deliveries(
                switch (status) {
                    case PENDING -> "d.due_at is not null";
                    case DELIVERED -> "d.status = 'delivered'";
                    case DEAD -> "d.status = 'dead'";
                    // Only a deleted endpoint has any.
                    case CANCELED -> "false";
                });
    }

    private static Listing deliveries(String condition) {
        return Listing.of("delivery", """
            select d.event_id, (select topic from outbox where id = d.event_id and sequence is not null) as event_type,
              d.endpoint_id, e.app_id, a.merchant_id, d.status, d.retry_at, d.round as replays,
              ('[' || array_to_string(d.history, ',') || ']')::json as tries
            from deliveries d join webhook_endpoints e on e.id = d.endpoint_id join apps a on a.id = e.app_id
            where %s""".formatted(condition)).keyedBy("event_id");
    }
}
