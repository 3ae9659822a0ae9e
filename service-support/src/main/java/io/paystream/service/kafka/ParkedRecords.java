package io.paystream.service.kafka;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Keeps the records that cannot be acted on, so that they neither block their partition nor vanish. */
public final class ParkedRecords {
    private static final Logger log = LoggerFactory.getLogger(ParkedRecords.class);
    private static final long RECENT_MS = 3000;
    private static final long LATEST_STORABLE_MS =
            Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

    /** What was read from a record. */
    public interface Parsed {
        ConsumerRecord<byte[], byte[]> record();
    }

    private final JdbcClient jdbc;

    public ParkedRecords(DataSource dataSource) {
        jdbc = JdbcClient.create(dataSource);
    }

    /** Reads a record's value, or parks the record if the reader throws. */
    public <T> Optional<T> readOrPark(ConsumerRecord<byte[], byte[]> record, Function<byte[], T> reader) {
        try {
            return Optional.of(reader.apply(record.value()));
        } catch (RuntimeException e) {
            park(record, "it is unreadable (" + e.getClass().getSimpleName() + ")");
            return Optional.empty();
        }
    }

    /**
     * Acts on records that name stored rows, and parks those whose rows do not turn up. Postgres streams a commit a moment
     * before other sessions can see it, so a missing row is looked for again.
     *
     * @param act gives the records whose rows it did not find
     */
    public <T extends Parsed> void actOrPark(List<T> records, UnaryOperator<List<T>> act, String reason) {
        List<T> missing = records.isEmpty() ? records : act.apply(records);
        for (long waitMs = 1; !missing.isEmpty() && waitMs <= longestWaitMs(missing); waitMs *= 2) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(waitMs));
            missing = act.apply(missing);
        }
        missing.forEach(each -> park(each.record(), reason));
    }

    /** Old records have had their time, and a backlog of them must not crawl. */
    private static long longestWaitMs(List<? extends Parsed> missing) {
        long now = Instant.now().toEpochMilli();
        return missing.stream().anyMatch(each -> Math.abs(now - each.record().timestamp()) < RECENT_MS) ? 512 : 16;
    }

    private void park(ConsumerRecord<byte[], byte[]> record, String reason) {
        log.warn("Parked {}-{}@{}: {}", record.topic(), record.partition(), record.offset(), reason);
        jdbc.sql("""
                insert into parked_records (topic, partition, kafka_offset, produced_at, key, value, reason)
                values (?, ?, ?, ?, ?::bytea, ?::bytea, ?)
                        on conflict (topic, partition, kafka_offset, produced_at) do update
                        set status = 'parked', reason = excluded.reason, replays = parked_records.replays + 1
                        where parked_records.status = 'replaying'""")
                .param(record.topic())
                .param(record.partition())
                .param(record.offset())
                .param(Instant.ofEpochMilli(Math.min(record.timestamp(), LATEST_STORABLE_MS))
                        .atOffset(ZoneOffset.UTC))
                .param(record.key())
                .param(record.value())
                .param(reason)
                .update();
    }

    /** Hands over the records of these topics that an operator has asked to replay. The handler may park them anew. */
    public void replayRequested(List<String> topics, Consumer<List<ConsumerRecord<byte[], byte[]>>> handler) {
        Map<String, ConsumerRecord<byte[], byte[]>> byId = new LinkedHashMap<>();
        jdbc.sql(
                        "select * from parked_records where status = 'replaying' and topic = any(?::text[]) order by id limit 100")
                .param((Object) topics.toArray(String[]::new))
                .query(row -> {
                    byId.put(row.getString("id"), restore(row));
                });
        if (!byId.isEmpty()) {
            handler.accept(List.copyOf(byId.values()));
            jdbc.sql(
                            "update parked_records set status = 'replayed', replays = replays + 1 where status = 'replaying' and id = any(?::text[])")
                    .param((Object) byId.keySet().toArray(String[]::new))
                    .update();
        }
    }

    private static ConsumerRecord<byte[], byte[]> restore(ResultSet row) throws SQLException {
        return new ConsumerRecord<>(
                row.getString("topic"),
                row.getInt("partition"),
                row.getLong("kafka_offset"),
                row.getObject("produced_at", OffsetDateTime.class).toInstant().toEpochMilli(),
                TimestampType.CREATE_TIME,
                ConsumerRecord.NULL_SIZE,
                ConsumerRecord.NULL_SIZE,
                row.getBytes("key"),
                row.getBytes("value"),
                new RecordHeaders(),
                Optional.empty());
    }
}
