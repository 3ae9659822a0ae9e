package io.paystream.api.webhook;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.core.db.Page;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.idempotency.Idempotency;
import io.paystream.core.webhook.Destination;
import io.paystream.core.webhook.Endpoint;
import io.paystream.core.webhook.EndpointHealth;
import io.paystream.core.webhook.Endpoints;
import io.paystream.core.webhook.NetworkPolicy;
import java.time.Instant;
import java.util.function.Function;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/api/v2/webhook-endpoints")
class EndpointController {
    private record WithSecret(@JsonUnwrapped Endpoint endpoint, String secret) {}

    private final Endpoints endpoints;
    private final EndpointHealth health;
    private final NetworkPolicy allowedForAllApps;
    private final Idempotency idempotency;

    EndpointController(
            Endpoints endpoints, EndpointHealth health, NetworkPolicy allowedForAllApps, Idempotency idempotency) {
        this.endpoints = endpoints;
        this.health = health;
        this.allowedForAllApps = allowedForAllApps;
        this.idempotency = idempotency;
    }

    @PostMapping
    Answer create(Call call) {
        Fields fields = call.fields("url", "event_types", "max_concurrency", "max_per_second", "secret");
        Endpoint.Settings settings = EndpointFields.settings(fields, null, policyFor(call));
        String secret = EndpointFields.secret(fields);
        return idempotency.once(
                call.idempotencyKey(),
                () -> Answer.of(
                        201, new WithSecret(endpoints.add(call.app().id(), settings, secret, call.now()), secret)));
    }

    @GetMapping
    Answer list(Call call) {
        return Answer.of(200, Page.whole(endpoints.list(call.app().id())));
    }

    @GetMapping("/{id}")
    Answer get(Call call, @PathVariable String id) {
        return Answer.of(200, endpoints.get(call.app().id(), id).endpoint());
    }

    @PatchMapping("/{id}")
    Answer change(Call call, @PathVariable String id) {
        Fields fields = call.fields("url", "event_types", "max_concurrency", "max_per_second");
        return locked(call, id, current -> {
            Endpoint before = current.endpoint();
            Endpoint.Settings settings = EndpointFields.settings(fields, before.settings(), policyFor(call));
            // The old URL's failures say nothing about the new one.
            if (before.status() == Endpoint.Status.ACTIVE
                    && before.failingSince() != null
                    && !settings.url().equals(before.url())) {
                health.resume(id, call.now());
            }
            return Answer.of(200, endpoints.change(id, settings));
        });
    }

    @DeleteMapping("/{id}")
    Answer delete(Call call, @PathVariable String id) {
        return locked(call, id, _ -> {
            endpoints.delete(id, call.now());
            return new Answer(204, "");
        });
    }

    @PostMapping("/{id}/pause")
    Answer pause(Call call, @PathVariable String id) {
        call.fields();
        return locked(call, id, current -> {
            health.pause(current, Endpoint.PauseReason.REQUESTED, call.stamp());
            return get(call, id);
        });
    }

    @PostMapping("/{id}/resume")
    Answer resume(Call call, @PathVariable String id) {
        call.fields();
        return locked(call, id, _ -> {
            health.resume(id, call.now());
            return get(call, id);
        });
    }

    @PostMapping("/{id}/rotate-secret")
    Answer rotateSecret(Call call, @PathVariable String id) {
        Fields fields = call.fields("overlap_seconds", "secret");
        Instant overlapEnd = call.now().plus(fields.overlap());
        String secret = EndpointFields.secret(fields);
        return locked(
                call, id, _ -> Answer.of(200, new WithSecret(endpoints.rotateSecret(id, secret, overlapEnd), secret)));
    }

    private Answer locked(Call call, String id, Function<Destination, Answer> change) {
        return idempotency.once(
                call.idempotencyKey(),
                () -> change.apply(endpoints.get(call.app().id(), id)));
    }

    private NetworkPolicy policyFor(Call call) {
        return allowedForAllApps.alsoAllowing(call.app().webhookAllowedNetworks());
    }
}
