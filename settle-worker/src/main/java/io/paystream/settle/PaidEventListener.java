package io.paystream.settle;

import io.micrometer.core.instrument.MeterRegistry;
import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.db.PaymentPath;
import io.paystream.core.pipeline.Canaries;
import io.paystream.core.pipeline.Canary;
import io.paystream.core.repair.OutboxSweep;
import io.paystream.core.settle.ReportStored;
import io.paystream.service.kafka.BatchListener;
import io.paystream.service.kafka.KafkaCluster;
import io.paystream.service.kafka.ParkedRecords;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import tools.jackson.databind.ObjectReader;

/** Settles the stored reports that a poll names. */
final class PaidEventListener extends BatchListener {
    private static final ObjectReader MESSAGES = Json.MAPPER.readerFor(ReportStored.class);

    private record Named(String reportId, ConsumerRecord<byte[], byte[]> record) implements ParkedRecords.Parsed {}

    private final ReportSettling settling;
    private final ParkedRecords parked;

    private final Canaries canaries;
    private final OutboxSweep sweep;
    private final Clock clock;

    PaidEventListener(
            KafkaCluster kafka,
            ReportSettling settling,
            ParkedRecords parked,
            Canaries canaries,
            OutboxSweep sweep,
            MeterRegistry metrics,
            Clock clock) {
        super(kafka, parked, metrics, "paystream.settle-worker", List.of(ReportStored.TOPIC, Canary.TO_SETTLE));
        this.canaries = canaries;
        this.sweep = sweep;
        this.clock = clock;
        this.settling = settling;
        this.parked = parked;
    }

    @Override
    protected void handle(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Named> named = new ArrayList<>();
        List<Canary> toPassOn = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (isOn(Canary.TO_SETTLE, record)) {
                parked.readOrPark(record, Canary::read).ifPresent(toPassOn::add);
            } else {
                parked.readOrPark(
                                record,
                                value -> Ids.requireWellFormed(
                                        MESSAGES.<ReportStored>readValue(value).reportId()))
                        .ifPresent(reportId -> named.add(new Named(reportId, record)));
            }
        }
        PaymentPath.run(() -> {
            parked.actOrPark(named, this::settle, "it names no stored report");
            toPassOn.forEach(canary -> canaries.passOn(canary, clock.instant()));
        });
    }

    private List<Named> settle(List<Named> named) {
        Set<String> unknown = new HashSet<>(
                settling.settle(named.stream().map(Named::reportId).distinct().toList()));
        named.stream()
                .map(Named::reportId)
                .filter(id -> !unknown.contains(id))
                .findFirst()
                .ifPresent(sweep::cameThroughKafka);
        return named.stream().filter(each -> unknown.contains(each.reportId())).toList();
    }
}
