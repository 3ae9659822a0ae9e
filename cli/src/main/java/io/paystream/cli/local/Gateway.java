package io.paystream.cli.local;

import io.paystream.api.ApiService;
import io.paystream.notifier.NotifierWorker;
import io.paystream.relay.OutboxRelay;
import io.paystream.service.HealthCheck;
import io.paystream.service.Service;
import io.paystream.settle.SettleWorker;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.springframework.context.ConfigurableApplicationContext;

/** The services as sibling contexts. They share a clock, and otherwise only Postgres and Kafka. */
public final class Gateway implements ServiceHost {
    /** In the order of stopping: what takes work first, what passes it on last. */
    public static final List<Service> SERVICES =
            List.of(ApiService.SERVICE, SettleWorker.SERVICE, NotifierWorker.SERVICE, OutboxRelay.SERVICE);

    private static final Duration HEALTHY_WITHIN = Duration.ofSeconds(90);

    private final Clock clock;
    private final Map<Service, ConfigurableApplicationContext> running = new ConcurrentHashMap<>();

    public Gateway(Clock clock) {
        this.clock = clock;
    }

    @Override
    public void start(Service service, Map<String, String> variables) {
        running.put(service, service.start(variables, clock));
    }

    @Override
    public void stop(Service service) {
        ConfigurableApplicationContext context = running.remove(service);
        if (context != null) {
            context.close();
        }
    }

    public <T> T bean(Service service, Class<T> type) {
        return Objects.requireNonNull(running.get(service), service.name()).getBean(type);
    }

    @Override
    public void awaitHealthy() {
        long deadline = System.nanoTime() + HEALTHY_WITHIN.toNanos();
        running.forEach((service, context) -> {
            while (!context.getBeansOfType(HealthCheck.class).values().stream().allMatch(HealthCheck::isHealthy)) {
                if (System.nanoTime() - deadline > 0) {
                    throw new IllegalStateException(service.name() + " did not become healthy. Its log says why.");
                }
                LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
            }
        });
    }
}
