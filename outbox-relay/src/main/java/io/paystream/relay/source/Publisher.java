package io.paystream.relay.source;

import io.micrometer.core.instrument.Counter;
import io.paystream.service.kafka.KafkaCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends a batch, and returns only once Kafka has acknowledged all of it. */
public final class Publisher {
    private final Producer<String, String> producer;
    private final Counter published;
    private volatile long progressNanos = System.nanoTime();
    private volatile boolean hasPublished;

    public Publisher(KafkaCluster kafka, Counter published) {
        Map<String, Object> config = kafka.clientSettings();
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 * 1024);
        // Each batch is flushed, so this never delays one; it only keeps it from leaving in pieces.
        config.put(ProducerConfig.LINGER_MS_CONFIG, 100);
        // A frozen broker is given up on well before the relay counts as stuck.
        config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);
        this.producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
        this.published = published;
    }

    public void publish(List<ProducerRecord<String, String>> batch) throws InterruptedException {
        if (!batch.isEmpty()) {
            List<Future<RecordMetadata>> acknowledgements =
                    batch.stream().map(producer::send).toList();
            producer.flush();
            for (Future<RecordMetadata> acknowledgement : acknowledgements) {
                try {
                    acknowledgement.get();
                } catch (ExecutionException e) {
                    throw new IllegalStateException("Kafka did not take a record", e);
                }
            }
            published.increment(batch.size());
            hasPublished = true;
            progressNanos = System.nanoTime();
        }
    }

    /** Since Kafka last took a batch. An idle outbox still has its heartbeats. */
    public Duration silence() {
        return Duration.ofNanos(System.nanoTime() - progressNanos);
    }

    public boolean hasPublished() {
        return hasPublished;
    }

    public void close() {
        producer.close(Duration.ZERO);
    }
}
