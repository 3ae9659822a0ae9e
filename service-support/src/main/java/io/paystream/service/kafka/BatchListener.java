package io.paystream.service.kafka;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.paystream.service.Failures;
import io.paystream.service.Loop;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.KafkaException;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.util.backoff.FixedBackOff;

/**
 * Hands each poll to {@link #handle}, again and again until that returns, and only then acknowledges it. It starts in
 * the background, so the rest of its service runs while Kafka is down, and restarts a container that has died.
 */
public abstract class BatchListener extends Loop {
    private final Logger log = LoggerFactory.getLogger(getClass());
    private final KafkaCluster kafka;
    private final ParkedRecords parked;
    private final List<String> topics;
    private final GroupProgress progress;
    private final KafkaMessageListenerContainer<byte[], byte[]> container;
    private volatile double lag = Double.NaN;

    protected BatchListener(
            KafkaCluster kafka, ParkedRecords parked, MeterRegistry metrics, String group, List<String> topics) {
        super(group);
        this.kafka = kafka;
        this.parked = parked;
        this.topics = topics.stream().map(kafka.topics()::prefixed).toList();
        this.progress = new GroupProgress(kafka, group, topics);
        var properties = new ContainerProperties(this.topics.toArray(String[]::new));
        properties.setMessageListener((BatchMessageListener<byte[], byte[]>) this::handleOrLog);
        // Handling a record twice is harmless, so offsets need not cost a round trip for each poll.
        properties.setAckMode(ContainerProperties.AckMode.TIME);
        properties.setAckTime(1000);
        properties.setPollTimeout(1000);
        properties.setMicrometerEnabled(false);
        container = new KafkaMessageListenerContainer<>(kafka.consumers(group), properties);
        container.setBeanName(group);
        container.setCommonErrorHandler(retryingForEver());
        Gauge.builder("paystream.consumer.lag.records", () -> lag)
                .tag("group", group)
                .register(metrics);
    }

    /**
     * Commits the records' effects. It throws only for an outage: a bad record is parked or given to a job. A replay
     * calls it from another thread.
     */
    protected abstract void handle(List<ConsumerRecord<byte[], byte[]>> records);

    public final GroupProgress progress() {
        return progress;
    }

    /** Whether the record is on this topic, named without the prefix. */
    protected final boolean isOn(String topic, ConsumerRecord<byte[], byte[]> record) {
        return record.topic().equals(kafka.topics().prefixed(topic));
    }

    // Spring's default gives up after ten tries, or at once for some exceptions, and then skips the records.
    private static DefaultErrorHandler retryingForEver() {
        var handler = new DefaultErrorHandler(new FixedBackOff(500, FixedBackOff.UNLIMITED_ATTEMPTS));
        handler.setClassifications(Map.of(), true);
        handler.setLogLevel(KafkaException.Level.DEBUG);
        return handler;
    }

    private void handleOrLog(List<ConsumerRecord<byte[], byte[]>> records) {
        try {
            handle(records);
        } catch (RuntimeException e) {
            log.warn("{} records will be tried again: {}", records.size(), Failures.rootCause(e));
            throw e;
        }
    }

    @Override
    protected final Duration step() throws InterruptedException {
        if (container.isRunning()) {
            parked.replayRequested(topics, this::handle);
            measureLag();
        } else {
            kafka.createTopics();
            container.start();
        }
        return Duration.ofSeconds(5);
    }

    private void measureLag() throws InterruptedException {
        try {
            lag = (double) progress.recordsBefore(progress.ends());
        } catch (IllegalStateException _) {
            // A worker goes on with its jobs while Kafka is down, so this must not fail its health check.
            lag = Double.NaN;
        }
    }

    @Override
    protected final void finish() {
        container.stop();
    }

    @Override
    public final boolean isHealthy() {
        return super.isHealthy() && container.isRunning();
    }
}
