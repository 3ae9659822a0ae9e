package io.paystream.notifier;

import io.paystream.core.db.Batches;
import io.paystream.core.db.PaymentPath;
import io.paystream.core.webhook.Delivery;
import io.paystream.core.webhook.DeliveryTries;
import io.paystream.core.webhook.DeliveryTry;
import io.paystream.service.Failures;
import io.paystream.service.Loop;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records tries in bulk. Nobody waits for this: a try that is never recorded is made again when its lease ends. The
 * queue cannot outgrow the lanes, since no delivery is leased while the database is away.
 */
final class TryRecorder extends Loop {
    private static final Logger log = LoggerFactory.getLogger(TryRecorder.class);
    private static final Duration GATHER_FOR = Duration.ofMillis(100);
    private static final int MAX_BATCH = 2000;

    private final DeliveryTries tries;
    private final Clock clock;
    private final BlockingQueue<DeliveryTry> queue = new LinkedBlockingQueue<>();
    private final List<DeliveryTry> unrecorded = new ArrayList<>();

    TryRecorder(DeliveryTries tries, Clock clock) {
        super("webhook-recorder");
        this.tries = tries;
        this.clock = clock;
    }

    void record(Delivery delivery, Outcome outcome) {
        Instant now = clock.instant();
        DeliveryTry.Setback setback =
                outcome.succeeded() ? null : RetrySchedule.after(delivery.tries() + 1, outcome.retryAfter(), now);
        queue.add(new DeliveryTry(delivery, now, outcome.response(), setback));
    }

    @Override
    protected Duration step() throws InterruptedException {
        if (unrecorded.isEmpty()) {
            unrecorded.add(queue.take());
        }
        queue.drainTo(unrecorded, MAX_BATCH - unrecorded.size());
        write();
        return queue.size() < MAX_BATCH ? GATHER_FOR : Duration.ZERO;
    }

    @Override
    protected void finish() {
        try {
            queue.drainTo(unrecorded);
            write();
        } catch (RuntimeException e) {
            log.warn("{} webhooks will be sent again: {}", unrecorded.size(), Failures.rootCause(e));
        }
    }

    private void write() {
        Batches.run(
                unrecorded,
                batch -> PaymentPath.run(() -> tries.record(batch)),
                (tried, failure) -> log.error(
                        "A try of event {} could not be recorded",
                        tried.delivery().event().id(),
                        failure));
        unrecorded.clear();
    }
}
