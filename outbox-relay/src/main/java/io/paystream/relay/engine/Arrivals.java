package io.paystream.relay.engine;

import io.debezium.connector.base.QueueProvider;
import io.debezium.pipeline.DataChangeEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What Debezium's reader has decoded, in a queue that can be waited on. Debezium bounds its size. */
public final class Arrivals implements QueueProvider<DataChangeEvent> {
    static final String NAME = "paystream-arrivals";

    private final BlockingQueue<DataChangeEvent> events = new LinkedBlockingQueue<>();

    /** Returns as soon as there is one. */
    List<DataChangeEvent> await(Duration patience, int most) throws InterruptedException {
        List<DataChangeEvent> batch = new ArrayList<>();
        DataChangeEvent first = events.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
        if (first != null) {
            batch.add(first);
            events.drainTo(batch, most - 1);
        }
        return batch;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void enqueue(DataChangeEvent event) {
        events.add(event);
    }

    @Override
    public @Nullable DataChangeEvent poll() {
        return events.poll();
    }

    @Override
    public int size() {
        return events.size();
    }
}
