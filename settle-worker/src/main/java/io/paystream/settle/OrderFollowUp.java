package io.paystream.settle;

import io.paystream.core.common.Logs;
import io.paystream.core.db.Batches;
import io.paystream.core.followup.FollowUps;
import io.paystream.core.followup.FollowUps.Round;
import io.paystream.core.job.Job;
import io.paystream.core.order.Order;
import io.paystream.core.order.Orders;
import io.paystream.service.Failures;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Asks about a batch of orders side by side, and commits the answers together. */
final class OrderFollowUp implements JobHandler, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(OrderFollowUp.class);

    private final Orders orders;
    private final FollowUps followUps;
    private final Clock clock;
    // Bounded by the number of jobs that the loop runs at once.
    private final ExecutorService askers = Executors.newCachedThreadPool(new CustomizableThreadFactory("channel-"));

    OrderFollowUp(Orders orders, FollowUps followUps, Clock clock) {
        this.orders = orders;
        this.followUps = followUps;
        this.clock = clock;
    }

    @Override
    public Job.Kind kind() {
        return Job.Kind.FOLLOW_UP;
    }

    @Override
    public void run(List<Job> claimed) throws InterruptedException {
        List<String> orderNos = claimed.stream().map(Job::subject).toList();
        Duration spacing = ChargeTurns.governs(claimed.getFirst().lane()) ? ChargeTurns.SPACING : Duration.ZERO;
        List<Future<Round>> answers = new ArrayList<>();
        for (Order order : orders.read(orderNos).values()) {
            answers.add(askers.submit(() -> followUps.ask(order, clock.instant())));
            LockSupport.parkNanos(spacing.toNanos());
        }
        List<Round> rounds = new ArrayList<>();
        for (Future<Round> answer : answers) {
            try {
                rounds.add(answer.get());
            } catch (ExecutionException e) {
                log.warn("A channel could not be asked about an order: {}", Failures.rootCause(e));
            }
        }
        Batches.run(
                rounds,
                batch -> followUps.conclude(batch, clock.instant()),
                (round, failure) -> Logs.about(log, Level.ERROR, round.inquiry().orderNo())
                        .setCause(failure)
                        .log("The order could not be followed up"));
    }

    @Override
    public void close() {
        askers.shutdownNow();
    }
}
