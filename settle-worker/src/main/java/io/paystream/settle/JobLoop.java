package io.paystream.settle;

import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.common.FairShares;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.provider.PaymentProvider;
import io.paystream.service.Failures;
import io.paystream.service.Loop;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** The one loop that claims all timed work. Each lane has its own share, so a slow channel delays only itself. */
final class JobLoop extends Loop {
    private static final Logger log = LoggerFactory.getLogger(JobLoop.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);
    // Longer than a wait for the rate limit and a call that times out. Overrunning it only repeats a question.
    private static final Duration LEASE = Duration.ofSeconds(30);
    // Long enough for a call to a channel to end and its answer to be booked.
    private static final Duration DRAIN = PaymentProvider.CALL_TIMEOUT.plusSeconds(5);

    // An account has two lanes.
    private static final int MAX_PER_LANE = ChannelCalls.MAX_CALLS_PER_METHOD / 2;

    private final Jobs jobs;
    private final Clock clock;
    private final Map<Job.Kind, JobHandler> handlers;
    private final FairShares running = new FairShares(MAX_PER_LANE, 4 * MAX_PER_LANE);
    private final ChargeTurns chargeTurns = new ChargeTurns();
    private final ExecutorService runners = Executors.newCachedThreadPool(new CustomizableThreadFactory("job-"));

    JobLoop(Jobs jobs, Clock clock, List<JobHandler> handlers) {
        super("job-loop");
        this.jobs = jobs;
        this.clock = clock;
        this.handlers = handlers.stream().collect(Collectors.toMap(JobHandler::kind, handler -> handler));
    }

    @Override
    protected Duration step() {
        Instant now = clock.instant();
        Duration rest = LOOK_EVERY;
        for (String lane : jobs.lanesDue(now)) {
            int most = MAX_PER_LANE;
            if (ChargeTurns.governs(lane)) {
                if (chargeTurns.isRunning(lane)) {
                    continue;
                }
                Duration wait = chargeTurns.untilTurn(lane);
                if (!wait.isZero()) {
                    // The loop rests for whole milliseconds.
                    rest = Collections.min(List.of(rest, wait.plusMillis(1)));
                    continue;
                }
                most = ChargeTurns.BATCH;
            }
            claim(lane, most, now).stream()
                    .collect(Collectors.groupingBy(Job::kind))
                    .forEach((kind, batch) -> start(lane, kind, batch));
        }
        return rest;
    }

    private List<Job> claim(String lane, int most, Instant now) {
        int room = running.take(lane, most);
        List<Job> claimed = List.of();
        try {
            if (room > 0) {
                claimed = jobs.claim(lane, room, now, now.plus(LEASE));
            }
            return claimed;
        } finally {
            running.giveBack(lane, room - claimed.size());
        }
    }

    private void start(String lane, Job.Kind kind, List<Job> batch) {

        if (ChargeTurns.governs(lane)) {
            chargeTurns.begin(lane);
        }
        runners.execute(() -> {
            try {
                Objects.requireNonNull(handlers.get(kind)).run(batch);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException e) {
                log.warn("{} {} jobs will run again: {}", batch.size(), kind, Failures.rootCause(e));
            } finally {
                running.giveBack(lane, batch.size());
                chargeTurns.end(lane);
                nudge();
            }
        });
    }

    @Override
    protected void finish() {
        runners.shutdown();
        try {
            if (!runners.awaitTermination(DRAIN.toSeconds(), TimeUnit.SECONDS)) {
                runners.shutdownNow();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
