package io.paystream.settle;

import io.paystream.core.hold.MoneyHold;
import io.paystream.core.pipeline.Canaries;
import io.paystream.core.pipeline.Canary;
import io.paystream.service.Loop;
import io.paystream.service.kafka.KafkaCluster;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends the canary. After a restart of Postgres, it first asks Kafka whether the database has gone back in time. */
final class CanaryLoop extends Loop {
    private static final Logger log = LoggerFactory.getLogger(CanaryLoop.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    // A relay that starts over publishes older canaries after the newest.
    private static final int LOOK_BACK = 5000;

    private final Canaries canaries;
    private final MoneyHold hold;
    private final KafkaCluster kafka;
    private final Clock clock;

    CanaryLoop(Canaries canaries, MoneyHold hold, KafkaCluster kafka, Clock clock) {
        super("canary");
        this.canaries = canaries;
        this.hold = hold;
        this.kafka = kafka;
        this.clock = clock;
    }

    @Override
    protected Duration step() {
        hold.vouch(this::latestOnKafka, clock.instant());
        canaries.send(clock.instant());
        return Canaries.EVERY;
    }

    private long latestOnKafka() {
        var partition = new TopicPartition(kafka.topics().prefixed(Canary.TO_SETTLE), 0);
        List<TopicPartition> only = List.of(partition);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try (var consumer = kafka.consumers("paystream.canary").createConsumer()) {
            consumer.assign(only);
            long end = consumer.endOffsets(only, PATIENCE).getOrDefault(partition, 0L);
            consumer.seek(
                    partition,
                    Math.max(
                            end - LOOK_BACK,
                            consumer.beginningOffsets(only, PATIENCE).getOrDefault(partition, 0L)));
            long latest = 0;
            while (consumer.position(partition, PATIENCE) < end) {
                if (System.nanoTime() - deadline > 0) {
                    throw new IllegalStateException("Kafka does not give its canaries, so refunds and payouts wait");
                }
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                    latest = Math.max(latest, numberIn(record));
                }
            }
            return latest;
        }
    }

    private static long numberIn(ConsumerRecord<byte[], byte[]> record) {
        try {
            // Capped, so that a foreign record cannot leave the counter without room.
            return Math.min(Canary.read(record.value()).number(), Long.MAX_VALUE / 2);
        } catch (RuntimeException _) {
            log.debug("The listener parks the foreign record at offset {}", record.offset());
            return 0;
        }
    }
}
