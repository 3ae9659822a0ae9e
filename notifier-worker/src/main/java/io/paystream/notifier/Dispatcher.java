package io.paystream.notifier;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.opentelemetry.api.trace.SpanKind;
import io.paystream.core.common.Logs;
import io.paystream.core.common.Tracing;
import io.paystream.core.order.OrderNumbers;
import io.paystream.core.webhook.Deliveries;
import io.paystream.core.webhook.Deliveries.Pick;
import io.paystream.core.webhook.Delivery;
import io.paystream.core.webhook.Destination;
import io.paystream.core.webhook.Endpoints;
import io.paystream.core.webhook.StoredEvent;
import io.paystream.service.Failures;
import io.paystream.service.Loop;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Feeds each endpoint's lane. New deliveries go straight in while there is room. The sweep brings in the rest:
 * overflow, woken retries, and the leases of a notifier that died.
 */
final class Dispatcher extends Loop {
    /** A try may wait this long in a lane and still end within its lease. */
    private static final Duration MAX_WAIT = Duration.ofSeconds(5);

    private static final Duration LEASE = MAX_WAIT.plus(WebhookSender.DEADLINE).plusSeconds(3);
    private static final Duration SWEEP_EVERY = Duration.ofMillis(500);
    private static final int SPARE_THREADS = 2048;
    private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);

    private final Deliveries deliveries;
    private final Endpoints endpoints;
    private final WebhookSender sender;
    private final TryRecorder recorder;
    private final Tracing tracing;
    private final Timer delivered;
    private final Timer failed;
    private final Clock clock;
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Set<String> askingForMore = ConcurrentHashMap.newKeySet();
    private volatile long nextSweepNanos = System.nanoTime();
    private final AtomicInteger busySenders = new AtomicInteger();
    // Not bounded itself: every lane can have a few threads, however many the hanging endpoints hold.
    private final ExecutorService senders = Executors.newCachedThreadPool(new CustomizableThreadFactory("webhook-"));

    Dispatcher(
            Deliveries deliveries,
            Endpoints endpoints,
            WebhookSender sender,
            TryRecorder recorder,
            Tracing tracing,
            MeterRegistry metrics,
            Clock clock) {
        super("webhook-sweep");
        this.tracing = tracing;
        this.delivered = metrics.timer("paystream.webhook.tries", "outcome", "delivered");
        this.failed = metrics.timer("paystream.webhook.tries", "outcome", "failed");
        this.deliveries = deliveries;
        this.endpoints = endpoints;
        this.sender = sender;
        this.recorder = recorder;
        this.clock = clock;
    }

    /** Returns once the deliveries are durable. Those that already exist are left alone. */
    void commitAndSend(Map<Destination, List<StoredEvent>> events) {
        Instant heard = clock.instant();
        List<Delivery> all = new ArrayList<>();
        Set<Delivery> leased = Collections.newSetFromMap(new IdentityHashMap<>());
        events.forEach((destination, toSend) -> {
            int room = laneOf(destination).roomFor(destination, toSend.size());
            for (int i = 0; i < toSend.size(); i++) {
                var delivery = new Delivery(toSend.get(i), destination.id(), 0, 0, heard);
                all.add(delivery);
                if (i < room) {
                    leased.add(delivery);
                }
            }
        });
        long startBy = System.nanoTime() + MAX_WAIT.toNanos();
        Instant leaseEnd = clock.instant().plus(LEASE);
        Map<String, List<Delivery>> added =
                deliveries.add(all, delivery -> leased.contains(delivery) ? leaseEnd : heard).stream()
                        .filter(leased::contains)
                        .collect(Collectors.groupingBy(Delivery::endpointId));
        events.keySet()
                .forEach(destination ->
                        laneOf(destination).add(destination, added.getOrDefault(destination.id(), List.of()), startBy));
    }

    /** Has every endpoint's queue looked at now. */
    void sweepSoon() {
        nextSweepNanos = System.nanoTime();
        nudge();
    }

    /** A lane with a backlog asks many times a second, which must not cost a visit to every other. */
    @Override
    protected Duration step() {
        List<String> asked = List.copyOf(askingForMore);
        asked.forEach(askingForMore::remove);
        if (System.nanoTime() - nextSweepNanos >= 0) {
            nextSweepNanos = System.nanoTime() + SWEEP_EVERY.toNanos();
            sweep();
        } else {
            endpoints.destinations(asked).forEach(this::refill);
        }
        // The loop rests for whole milliseconds.
        return Duration.ofNanos(Math.max(0, nextSweepNanos - System.nanoTime())).plusMillis(1);
    }

    private void sweep() {
        deliveries.release(lanes.values().stream()
                .flatMap(lane -> lane.takeUntried().stream())
                .toList());
        Set<String> deleted = new HashSet<>(deliveries.endpointsDue(clock.instant()));
        for (Destination destination : endpoints.destinations(deleted)) {
            deleted.remove(destination.id());
            refill(destination);
        }
        deleted.forEach(deliveries::cancelSomeFor);
    }

    private void refill(Destination destination) {
        Lane lane = laneOf(destination);
        int room = lane.roomFor(destination, Integer.MAX_VALUE);
        if (room > 0) {
            // The oldest may be the very events that opened the circuit, so they would make poor probes.
            claim(destination, lane.isProbing() ? Pick.NEWEST_UNTRIED : Pick.OLDEST_UNTRIED, room);
            claim(destination, Pick.OLDEST_RETRIES, lane.roomForRetries());
        }
    }

    private void claim(Destination destination, Pick pick, int room) {
        if (room > 0) {
            long startBy = System.nanoTime() + MAX_WAIT.toNanos();
            Instant now = clock.instant();
            laneOf(destination)
                    .add(destination, deliveries.claim(destination.id(), pick, room, now, now.plus(LEASE)), startBy);
        }
    }

    private Lane laneOf(Destination destination) {
        return lanes.computeIfAbsent(
                destination.id(),
                id -> new Lane(clock, this::onSenderThread, () -> busySenders.get() < SPARE_THREADS, this::send, () -> {
                    askingForMore.add(id);
                    nudge();
                }));
    }

    private void onSenderThread(Runnable work) {
        busySenders.incrementAndGet();
        senders.execute(() -> {
            try {
                work.run();
            } finally {
                busySenders.decrementAndGet();
            }
        });
    }

    private Outcome send(Destination destination, Delivery delivery) {
        StoredEvent event = delivery.event();
        String orderNo = OrderNumbers.isOrder(event.key()) ? event.key() : null;
        Tracing.Step step = tracing.begin("webhook", SpanKind.CLIENT, event.traceparent())
                .with("order_no", orderNo)
                .with("event_type", event.type())
                .with("endpoint_id", destination.id());
        Outcome outcome = sender.send(
                destination,
                new StoredEvent(event.id(), event.type(), event.key(), step.traceparent(), event.payload()));
        step.end(!outcome.succeeded());
        (outcome.succeeded() ? delivered : failed).record(outcome.response().durationMs(), TimeUnit.MILLISECONDS);
        // A failure is the endpoint's affair and is kept with the delivery, so it is no news for the platform's log.
        Logs.about(log, Level.DEBUG, orderNo)
                .log(
                        "Event {} was sent to {}: {}",
                        event.id(),
                        destination.id(),
                        outcome.response().httpStatus());
        recorder.record(delivery, outcome);
        return outcome;
    }

    /** Hands back what was not started, so that another notifier need not wait out the leases. */
    @Override
    protected void finish() {
        List<Delivery> unsent =
                lanes.values().stream().flatMap(lane -> lane.close().stream()).toList();
        senders.shutdown();
        try {
            deliveries.release(unsent);
            if (!senders.awaitTermination(WebhookSender.DEADLINE.toSeconds(), TimeUnit.SECONDS)) {
                log.info("Some webhooks are still waiting for an answer, and will be sent again");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            log.warn("{} deliveries will wait for their leases to end: {}", unsent.size(), Failures.rootCause(e));
        }
    }
}
