package io.paystream.cli.local;

import io.paystream.service.Service;
import java.util.Map;

/** Where a local stack's services run. */
public interface ServiceHost extends AutoCloseable {
    void start(Service service, Map<String, String> variables);

    void stop(Service service);

    /** Waits until every running service would pass its health check. */
    void awaitHealthy();

    @Override
    default void close() {
        Gateway.SERVICES.forEach(this::stop);
    }
}
