package io.paystream.core.outbox;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.common.Stamp;
import io.paystream.provider.Mode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row on its way to Kafka. The payload is written once, so every reader gets the same bytes. */
public record OutboxRecord(
        String id,
        String topic,
        String key,
        @Nullable Integer sequence,
        @Nullable String audience,
        Stamp stamp,
        String payload) {

    /** An event's id goes on with its time, so the index of ids finds a period. */
    public static final String EVENT_PREFIX = "evt_";

    private record Envelope(
            String id,
            String eventType,
            Instant createdAt,
            @Nullable String appId,
            @Nullable String merchantId,
            Mode mode,
            int sequence,
            Object data) {}

    /** A public event. Its sequence orders the events of one key across topics. */
    public static OutboxRecord event(EventType type, Owner owner, String key, int sequence, Object data, Stamp stamp) {
        String id = Ids.at(EVENT_PREFIX, stamp.at());
        var envelope = new Envelope(
                id, type.publicName(), stamp.at(), owner.appId(), owner.merchantId(), owner.mode(), sequence, data);
        return new OutboxRecord(id, type.publicName(), key, sequence, owner.audience(), stamp, Json.write(envelope));
    }

    /** A message from one of our services to another. */
    public static OutboxRecord internal(String id, String topic, String key, Object message, Stamp stamp) {
        return new OutboxRecord(id, topic, key, null, null, stamp, Json.write(message));
    }
}
