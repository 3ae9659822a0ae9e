package io.paystream.notifier;

import io.micrometer.core.instrument.MeterRegistry;
import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.db.PaymentPath;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Owner;
import io.paystream.core.pipeline.Canaries;
import io.paystream.core.pipeline.Canary;
import io.paystream.core.repair.Republishing;
import io.paystream.core.webhook.Deliveries;
import io.paystream.core.webhook.Destination;
import io.paystream.core.webhook.Endpoints;
import io.paystream.core.webhook.StoredEvent;
import io.paystream.provider.Mode;
import io.paystream.service.kafka.BatchListener;
import io.paystream.service.kafka.KafkaCluster;
import io.paystream.service.kafka.ParkedRecords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;

/** Commits a delivery for each public event and each endpoint that wants it. Sending does not hold up the poll. */
final class EventListener extends BatchListener {
    private static final ObjectReader ENVELOPES = Json.MAPPER.readerFor(Envelope.class);

    /** Only a hint at which stored event to look for, and whether anybody wants it. */
    private record Envelope(
            String id,
            String eventType,
            @Nullable String appId,
            @Nullable String merchantId,
            Mode mode) {
        String audience() {
            return appId == null ? Owner.allAppsOf(Objects.requireNonNull(merchantId), mode) : appId;
        }
    }

    private record Heard(Envelope envelope, ConsumerRecord<byte[], byte[]> record) implements ParkedRecords.Parsed {}

    private final Endpoints endpoints;
    private final Deliveries deliveries;
    private final Dispatcher dispatcher;
    private final ParkedRecords parked;
    private final Republishing republishing;
    private final Canaries canaries;

    EventListener(
            KafkaCluster kafka,
            Endpoints endpoints,
            Deliveries deliveries,
            Dispatcher dispatcher,
            ParkedRecords parked,
            Republishing republishing,
            Canaries canaries,
            MeterRegistry metrics) {
        super(
                kafka,
                parked,
                metrics,
                "paystream.notifier-worker",
                Stream.concat(EventType.publicNames().stream(), Stream.of(Canary.TO_NOTIFY))
                        .toList());
        this.republishing = republishing;
        this.canaries = canaries;
        this.endpoints = endpoints;
        this.deliveries = deliveries;
        this.dispatcher = dispatcher;
        this.parked = parked;
    }

    @Override
    protected void handle(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Heard> heard = records.stream()
                .filter(record -> !isOn(Canary.TO_NOTIFY, record))
                .flatMap(record -> parked.readOrPark(record, _ -> read(record)).stream())
                .toList();
        if (!heard.isEmpty()) {
            PaymentPath.run(() -> {
                parked.actOrPark(
                        heard.stream()
                                .filter(event -> event.envelope().merchantId() != null)
                                .toList(),
                        this::deliver,
                        "it names no stored event, or its order is not paid");
                republishing.heard(
                        heard.stream().map(event -> event.envelope().id()).toList());
            });
        }
        records.stream()
                .filter(record -> isOn(Canary.TO_NOTIFY, record))
                .forEach(record -> parked.readOrPark(record, Canary::read).ifPresent(canaries::arrived));
    }

    /** Gives those that somebody wants and that cannot be sent. */
    private List<Heard> deliver(List<Heard> heard) {
        Map<String, Destination> byId = new HashMap<>();
        Map<String, List<Destination>> byAudience = new HashMap<>();
        for (Destination destination : endpoints.destinationsOf(heard.stream()
                .map(event -> Objects.requireNonNull(event.envelope().merchantId()))
                .collect(Collectors.toSet()))) {
            byId.put(destination.id(), destination);
            destination
                    .audiences()
                    .forEach(audience -> byAudience
                            .computeIfAbsent(audience, _ -> new ArrayList<>())
                            .add(destination));
        }
        Map<String, List<String>> wantedBy = new HashMap<>();
        for (Heard event : heard) {
            Envelope envelope = event.envelope();
            for (Destination destination : byAudience.getOrDefault(envelope.audience(), List.of())) {
                if (destination.endpoint().wants(envelope.eventType())) {
                    wantedBy.computeIfAbsent(envelope.id(), _ -> new ArrayList<>())
                            .add(destination.id());
                }
            }
        }
        if (wantedBy.isEmpty()) {
            return List.of();
        }
        Map<Destination, List<StoredEvent>> toDeliver = new HashMap<>();
        for (Deliveries.Owed owed : deliveries.sendable(wantedBy)) {
            wantedBy.remove(owed.event().id());
            owed.endpointIds()
                    .forEach(id -> toDeliver
                            .computeIfAbsent(byId.get(id), _ -> new ArrayList<>())
                            .add(owed.event()));
        }
        dispatcher.commitAndSend(toDeliver);
        return heard.stream()
                .filter(event -> wantedBy.containsKey(event.envelope().id()))
                .toList();
    }

    private static Heard read(ConsumerRecord<byte[], byte[]> record) {
        Envelope envelope = ENVELOPES.readValue(record.value());
        Objects.requireNonNull(envelope.eventType());
        Objects.requireNonNull(envelope.mode());
        if (envelope.merchantId() != null) {
            Ids.requireWellFormed(envelope.merchantId());
        }
        Ids.requireWellFormed(envelope.id());
        return new Heard(envelope, record);
    }
}
