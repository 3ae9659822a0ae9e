package io.paystream.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.connect.Topics;
import io.paystream.relay.source.Publisher;
import io.paystream.relay.source.Source;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The relay for a database without logical replication. A trigger queues each outbox row, and this empties the queue. */
final class Poller implements Source {
    private static final int BATCH = 2000;
    private static final long REST_MS = 10;
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    // Rows of one key are written under its lock, so their positions are in the order of their commits.
    private static final String CLAIM = """
            with claimed as (
              delete from outbox_unsent where position = any(array(
                select position from outbox_unsent order by position limit ? for update)) returning *)
            select o.* from claimed, lateral (
              select * from outbox where tx_id = claimed.tx_id and position = claimed.position offset 0) o order by position""";

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final Topics topics;
    private final Publisher publisher;
    private final Thread thread = new Thread(this::pollUntilStopped, "outbox-poller");
    private volatile @Nullable RuntimeException failure;

    Poller(DataSource dataSource, Topics topics, Publisher publisher) {
        this.jdbc = JdbcClient.create(dataSource);
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(dataSource));
        this.topics = topics;
        this.publisher = publisher;
        thread.setDaemon(true);
        thread.start();
    }

    private void pollUntilStopped() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                if (transactions.execute(_ -> sendSome()) == 0) {
                    Thread.sleep(REST_MS);
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    /** The rows leave the queue when the transaction commits, which is after Kafka has them. */
    private int sendSome() {
        List<ProducerRecord<String, String>> batch =
                jdbc.sql(CLAIM).param(BATCH).query(this::toKafka).list();
        try {
            boolean beat = batch.isEmpty() && publisher.silence().compareTo(HEARTBEAT) > 0;
            publisher.publish(
                    beat
                            ? List.of(new ProducerRecord<>(topics.prefixed("paystream.heartbeat"), "heartbeat", "{}"))
                            : batch);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The relay is stopping", e);
        }
        return batch.size();
    }

    /** The same record as the connector's router makes. */
    private ProducerRecord<String, String> toKafka(ResultSet row, int index) throws SQLException {
        var record = new ProducerRecord<>(
                topics.prefixed(row.getString("topic")), row.getString("key"), row.getString("payload"));
        record.headers()
                .add("id", row.getString("id").getBytes(UTF_8))
                .add("event_type", row.getString("topic").getBytes(UTF_8));
        String traceparent = row.getString("traceparent");
        if (traceparent != null) {
            record.headers().add("traceparent", traceparent.getBytes(UTF_8));
        }
        return record;
    }

    @Override
    public boolean isFlowing() {
        return thread.isAlive();
    }

    @Override
    public void requireAlive() {
        if (!thread.isAlive()) {
            throw new IllegalStateException("The poller has stopped", failure);
        }
    }

    @Override
    public void stop() {
        thread.interrupt();
    }
}
