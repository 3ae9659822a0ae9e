package io.paystream.simulators.stripe;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Gives a repeated request its first answer for 24 hours. A request that was rejected leaves its key unused. */
final class IdempotencyKeys {
    private static final Duration KEPT_FOR = Duration.ofHours(24);

    private record FirstUse(UUID fingerprint, Instant at, Reply reply) {}

    private final Map<String, FirstUse> byKey = new ConcurrentHashMap<>();

    void forgetAll() {
        byKey.clear();
    }

    Reply once(String key, ApiRequest request, Form form, Supplier<Reply> execution) {
        String identity = request.operation() + " " + request.objectId() + " " + form.values();
        UUID fingerprint = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8));
        FirstUse first = Objects.requireNonNull(byKey.compute(
                key,
                (_, known) -> known != null && request.at().isBefore(known.at().plus(KEPT_FOR))
                        ? new FirstUse(
                                known.fingerprint(), known.at(), known.reply().asReplay())
                        : new FirstUse(fingerprint, request.at(), execution.get())));
        if (!first.fingerprint().equals(fingerprint)) {
            throw new ApiError(400, "idempotency_error", null, null, "This key was first used with other parameters.");
        }
        return first.reply();
    }
}
