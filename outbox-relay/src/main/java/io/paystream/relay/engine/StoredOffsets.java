package io.paystream.relay.engine;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.storage.MemoryOffsetBackingStore;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Keeps Debezium's offsets beside the slot that they belong to, so a takeover reads one row and waits for no broker. */
public final class StoredOffsets extends MemoryOffsetBackingStore {
    private static final String TICKET = "offset.storage.ticket";
    // Debezium makes the store by its class name, and can pass it only text.
    private static final Map<String, DataSource> LENT = new ConcurrentHashMap<>();

    private @Nullable JdbcClient jdbc;

    /** The settings of one engine that keeps its offsets in this database. */
    static Map<String, String> in(DataSource database) {
        String ticket = UUID.randomUUID().toString();
        LENT.put(ticket, database);
        return Map.of("offset.storage", StoredOffsets.class.getName(), TICKET, ticket);
    }

    @Override
    public void configure(WorkerConfig config) {
        jdbc = JdbcClient.create(
                Objects.requireNonNull(LENT.remove(config.originalsStrings().get(TICKET))));
    }

    @Override
    public void start() {
        super.start();
        Objects.requireNonNull(jdbc).sql("select key, value from relay_offsets").query(row -> {
            data.put(ByteBuffer.wrap(row.getBytes("key")), ByteBuffer.wrap(row.getBytes("value")));
        });
    }

    @Override
    protected void save() {
        // A relay that has lost its place must not bring back the offsets of a slot that is gone.
        data.forEach((key, value) -> Objects.requireNonNull(jdbc)
                .sql("""
                        insert into relay_offsets select :key, :value from relay_slot
                        where strpos(convert_from(:key, 'UTF8'), generation) > 0
                        on conflict (key) do update set value = excluded.value""")
                .param("key", Utils.toArray(key))
                .param("value", Utils.toArray(value))
                .update());
    }

    /** Only Kafka Connect's REST API asks. */
    @Override
    public Set<Map<String, Object>> connectorPartitions(String connector) {
        throw new UnsupportedOperationException();
    }
}
