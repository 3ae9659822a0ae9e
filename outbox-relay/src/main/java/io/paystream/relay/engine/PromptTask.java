package io.paystream.relay.engine;

import io.debezium.connector.base.QueueProviderService;
import io.debezium.connector.postgresql.PostgresConnectorTask;
import io.debezium.pipeline.DataChangeEvent;
import io.debezium.service.spi.ServiceRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * Hands records over as they come, where Debezium would wait out its poll interval for a full batch. The batches made here
 * are the ones that the workers get, so under load it lets them grow.
 */
public final class PromptTask extends PostgresConnectorTask {
    private static final int MAX_BATCH = 2048;
    private static final Duration PATIENCE = Duration.ofMillis(500);

    private final Cadence cadence = new Cadence();
    private volatile @Nullable ServiceRegistry services;
    private int lastSize;
    private long handedOverNanos = System.nanoTime();
    private long askedNanos = handedOverNanos;

    @Override
    protected void registerServiceProviders(ServiceRegistry registry) {
        super.registerServiceProviders(registry);
        services = registry;
    }

    @Override
    public List<SourceRecord> doPoll() throws InterruptedException {
        long now = System.nanoTime();
        long restNanos = cadence.restNanosAfter(lastSize, now - handedOverNanos, now - askedNanos);
        askedNanos = now;
        // A backlog has gathered already.
        LockSupport.parkNanos(lastSize == MAX_BATCH ? 0 : restNanos);
        List<DataChangeEvent> events = arrivals().await(PATIENCE, MAX_BATCH);
        lastSize = events.size();
        handedOverNanos = System.nanoTime();
        // Debezium's own poll is where a failure of its reader comes out.
        return events.isEmpty()
                ? super.doPoll()
                : events.stream().map(DataChangeEvent::getRecord).toList();
    }

    private Arrivals arrivals() {
        Object queue = Objects.requireNonNull(services)
                .getService(QueueProviderService.class)
                .getQueueProvider();
        return (Arrivals) queue;
    }
}
