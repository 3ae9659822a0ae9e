package io.paystream.notifier;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.webhook.Deliveries;
import io.paystream.core.webhook.DeliveryNotice;
import io.paystream.service.Loop;
import io.paystream.service.kafka.KafkaCluster;
import io.paystream.service.kafka.ParkedRecords;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads the retry topics and wakes each row when its time comes. A partition whose next record is not due is paused, so
 * one consumer serves every delay. Spring's retry topics cannot do this for batches, nor follow our clock.
 */
final class RetryListener extends Loop {
    private static final String GROUP = "paystream.webhook-retries";
    private static final Duration REPLAY_EVERY = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(250);
    // Longer than any step, so only a foreign record is so far ahead, and it must not stall its partition.
    private static final Duration TOO_FAR_AHEAD = Duration.ofDays(1);

    private final KafkaCluster kafka;
    private final Deliveries deliveries;
    private final Dispatcher dispatcher;
    private final ParkedRecords parked;
    private final Clock clock;
    private final Map<TopicPartition, Instant> pausedUntil = new HashMap<>();
    private @Nullable Consumer<byte[], byte[]> consumer;
    private long nextReplayNanos = System.nanoTime();

    RetryListener(KafkaCluster kafka, Deliveries deliveries, Dispatcher dispatcher, ParkedRecords parked, Clock clock) {
        super(GROUP);
        this.kafka = kafka;
        this.deliveries = deliveries;
        this.dispatcher = dispatcher;
        this.parked = parked;
        this.clock = clock;
    }

    @Override
    protected Duration step() throws InterruptedException {
        if (consumer == null) {
            kafka.createTopics();
            consumer = kafka.consumers(GROUP).createConsumer();
            consumer.subscribe(RetrySchedule.topics().stream()
                    .map(kafka.topics()::prefixed)
                    .toList());
        }
        try {
            replayParked();
            resumeDue(consumer);
            wakeDue(consumer, consumer.poll(POLL));
            return Duration.ZERO;
        } catch (RuntimeException e) {
            // A new consumer starts again from what was committed.
            finish();
            throw e;
        }
    }

    private void replayParked() {
        if (System.nanoTime() - nextReplayNanos > 0) {
            nextReplayNanos = System.nanoTime() + REPLAY_EVERY.toNanos();
            parked.replayRequested(
                    RetrySchedule.topics().stream()
                            .map(kafka.topics()::prefixed)
                            .toList(),
                    records -> deliveries.wake(records.stream()
                            .flatMap(record ->
                                    parked.readOrPark(record, value -> read(value, clock.instant())).stream())
                            .toList()));
        }
    }

    private void resumeDue(Consumer<byte[], byte[]> from) {
        Instant now = clock.instant();
        pausedUntil.values().removeIf(until -> !until.isAfter(now));
        from.resume(from.paused().stream()
                .filter(partition -> !pausedUntil.containsKey(partition))
                .toList());
    }

    private void wakeDue(Consumer<byte[], byte[]> from, ConsumerRecords<byte[], byte[]> records) {
        Instant now = clock.instant();
        List<DeliveryNotice> due = new ArrayList<>();
        for (TopicPartition partition : records.partitions()) {
            for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
                Optional<DeliveryNotice> notice = parked.readOrPark(record, value -> read(value, now));
                Instant wakeAt = notice.map(DeliveryNotice::wakeAt).orElse(now);
                if (wakeAt.isAfter(now)) {
                    from.seek(partition, record.offset());
                    from.pause(List.of(partition));
                    pausedUntil.put(partition, wakeAt);
                    break;
                }
                notice.ifPresent(due::add);
            }
        }
        if (!records.isEmpty()) {
            deliveries.wake(due);
            dispatcher.sweepSoon();
            from.commitSync();
        }
    }

    private static DeliveryNotice read(byte[] value, Instant now) {
        DeliveryNotice notice = Json.MAPPER.readValue(value, DeliveryNotice.class);
        Ids.requireWellFormed(notice.eventId());
        Ids.requireWellFormed(notice.endpointId());
        if (Objects.requireNonNull(notice.wakeAt()).isAfter(now.plus(TOO_FAR_AHEAD))) {
            throw new IllegalArgumentException("No retry waits that long");
        }
        return notice;
    }

    @Override
    protected void finish() {
        Consumer<byte[], byte[]> closing = consumer;
        consumer = null;
        pausedUntil.clear();
        if (closing != null) {
            boolean interrupted = Thread.interrupted();
            closing.close(CloseOptions.timeout(Duration.ofSeconds(2)));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
