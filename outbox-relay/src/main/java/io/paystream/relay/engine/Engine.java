package io.paystream.relay.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.paystream.relay.source.Publisher;
import io.paystream.relay.source.Source;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of the Debezium engine, from its start to its first failure. */
public final class Engine implements Source {
    private static final Logger log = LoggerFactory.getLogger(Engine.class);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private static final Duration REHEARSAL = Duration.ofSeconds(3);

    private final Publisher publisher;
    private final DebeziumEngine<ChangeEvent<SourceRecord, SourceRecord>> debezium;
    private final Thread thread;
    private volatile boolean streaming;
    private volatile @Nullable Throwable failure;

    /** Streams from the slot, and keeps its offsets in the database. */
    public static Engine stream(Map<String, String> connector, DataSource database, Publisher publisher) {
        return new Engine(connector, StoredOffsets.in(database), publisher);
    }

    /** Starts and stops an engine that touches no slot and reads no row. Loading its code is most of a takeover's time. */
    public static void rehearse(Map<String, String> connector, Publisher publisher) throws InterruptedException {
        var engine = new Engine(
                connector,
                Map.of(
                        "name", "rehearsal",
                        "custom.metric.tags", "rehearsal=" + UUID.randomUUID(),
                        "offset.storage", "memory",
                        "heartbeat.interval.ms", "0",
                        "snapshot.mode", "initial_only",
                        "snapshot.select.statement.overrides.public.outbox", "select * from outbox where false"),
                publisher);
        try {
            while (engine.thread.isAlive() && !engine.streaming) {
                engine.thread.join(100);
            }
            // The snapshot, which is empty, begins only now.
            engine.thread.join(REHEARSAL.toMillis());
        } finally {
            engine.stop();
        }
    }

    private Engine(Map<String, String> connector, Map<String, String> overrides, Publisher publisher) {
        this.publisher = publisher;
        debezium = DebeziumEngine.create(Connect.class)
                .using(properties(connector, overrides))
                .using((_, _, error) -> failure = error)
                .using(new DebeziumEngine.ConnectorCallback() {
                    @Override
                    public void pollingStarted() {
                        streaming = true;
                    }
                })
                .notifying(this::handleBatch)
                .build();
        thread = new Thread(debezium, "debezium");
        thread.setDaemon(true);
        thread.start();
    }

    /** What Kafka Connect's worker would add to the connector's own definition. */
    private static Properties properties(Map<String, String> connector, Map<String, String> overrides) {
        var properties = new Properties();
        properties.putAll(connector);
        properties.putAll(overrides);
        properties.put("connector.class", PromptConnector.class.getName());
        // This bounds what a crash publishes twice.
        properties.put("offset.flush.interval.ms", "1000");
        properties.put("record.processing.threads", "1");
        // Retrying inside the engine would hide a failure from the health check. The supervisor restarts it instead.
        properties.put("errors.max.retries", "0");
        properties.put("slot.retry.delay.ms", "1000");
        return properties;
    }

    /** The slot moves past a batch only after Kafka has acknowledged all of it. */
    private void handleBatch(
            List<ChangeEvent<SourceRecord, SourceRecord>> batch,
            DebeziumEngine.RecordCommitter<ChangeEvent<SourceRecord, SourceRecord>> committer)
            throws InterruptedException {
        List<ProducerRecord<String, String>> records = new ArrayList<>(batch.size());
        for (ChangeEvent<SourceRecord, SourceRecord> event : batch) {
            // Debezium's own heartbeats are structs. They matter only for the offset that they carry.
            if (event.value().value() instanceof String payload) {
                records.add(toKafka(event.value(), payload));
            }
        }
        publisher.publish(records);
        for (ChangeEvent<SourceRecord, SourceRecord> event : batch) {
            committer.markProcessed(event);
        }
        committer.markBatchFinished();
    }

    private static ProducerRecord<String, String> toKafka(SourceRecord routed, String payload) {
        var record = new ProducerRecord<>(routed.topic(), (String) routed.key(), payload);
        for (Header header : routed.headers()) {
            if (header.value() != null) {
                record.headers().add(header.key(), header.value().toString().getBytes(UTF_8));
            }
        }
        return record;
    }

    @Override
    public boolean isFlowing() {
        return streaming && thread.isAlive();
    }

    @Override
    public void requireAlive() {
        if (!thread.isAlive()) {
            throw new IllegalStateException("The Debezium engine has stopped", failure);
        }
    }

    /** Debezium waits for minutes on a task that is stuck, unless it is interrupted. */
    @Override
    public void stop() {
        var stopper = new Thread(this::askUntilStopped, "debezium-stop");
        stopper.setDaemon(true);
        stopper.start();
        try {
            stopper.join(STOP_TIMEOUT.toMillis());
            stopper.interrupt();
            stopper.join(STOP_TIMEOUT.toMillis());
        } catch (InterruptedException _) {
            stopper.interrupt();
            Thread.currentThread().interrupt();
        }
    }

    private void askUntilStopped() {
        while (thread.isAlive()) {
            askToStop();
            try {
                thread.join(100);
            } catch (InterruptedException _) {
                log.debug("The engine is slow to stop");
            }
        }
    }

    private void askToStop() {
        try {
            debezium.close();
        } catch (IOException | IllegalStateException e) {
            // It refuses while its task is starting, and when it is already stopping.
            log.debug("The engine cannot be stopped just now", e);
        }
    }
}
