package io.paystream.core.pipeline;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Shows the {@link Pipeline}'s state as metrics. One scrape reads it once, and gets NaN while Postgres is away. */
public final class PipelineGauges {
    private final Cache<Boolean, Optional<Pipeline.Status>> latest =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(2)).build();
    private final Pipeline pipeline;
    private final MeterRegistry registry;

    public PipelineGauges(Pipeline pipeline, MeterRegistry registry) {
        this.pipeline = pipeline;
        this.registry = registry;
        gauge("canary.age.seconds", Pipeline.Status::canaryAgeSeconds);
        gauge("canary.seconds", status -> status.canaryMs() == null ? null : status.canaryMs() / 1000.0);
        gauge("slot.lag.bytes", Pipeline.Status::slotLagBytes);
        gauge("slot.safe.bytes", Pipeline.Status::slotSafeBytes);
        gauge("oldest.unsettled.seconds", Pipeline.Status::oldestUnsettledSeconds);
        gauge("oldest.undelivered.seconds", Pipeline.Status::oldestUndeliveredSeconds);
        gauge("oldest.job.seconds", Pipeline.Status::oldestJobSeconds);
        gauge("failing.endpoints", Pipeline.Status::failingEndpoints);
        gauge("parked.records", Pipeline.Status::parkedRecords);
        gauge("money.held", status -> status.awaitingCheck() || status.moneyHold() != null ? 1 : 0);
    }

    private void gauge(String name, Function<Pipeline.Status, @Nullable Number> figure) {
        Gauge.builder(
                        "paystream." + name,
                        () -> latest.get(true, _ -> read()).map(figure).orElse(Double.NaN))
                .register(registry);
    }

    private Optional<Pipeline.Status> read() {
        try {
            return Optional.of(pipeline.status());
        } catch (DataAccessException _) {
            return Optional.empty();
        }
    }
}
