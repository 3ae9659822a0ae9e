package io.paystream.service;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** A thread that repeats one step for as long as its service runs, and outlives the step's failures. */
public abstract class Loop implements SmartLifecycle, HealthCheck {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

    private final Logger log = LoggerFactory.getLogger(getClass());
    private final Semaphore nudges = new Semaphore(0);
    private final String name;
    private volatile @Nullable Thread thread;
    private volatile boolean running;
    private volatile @Nullable String failure;

    protected Loop(String name) {
        this.name = name;
    }

    /** Does some work, and gives the time to rest before the next step. */
    protected abstract Duration step() throws Exception;

    /** Runs on the loop's thread after its last step. */
    protected void finish() {}

    /** Cuts the current or next rest short. */
    public final void nudge() {
        nudges.release();
    }

    @Override
    public final void start() {
        running = true;
        Thread started = Thread.ofPlatform().name(name).daemon().unstarted(this::repeat);
        thread = started;
        started.start();
    }

    @Override
    public final void stop() {
        Thread stopping = thread;
        if (stopping != null) {
            // Together, or the interrupt could come after the last step and cut the draining short.
            synchronized (nudges) {
                running = false;
                stopping.interrupt();
            }
            try {
                stopping.join(STOP_TIMEOUT.toMillis());
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public final boolean isRunning() {
        return running;
    }

    @Override
    public boolean isHealthy() {
        Thread current = thread;
        return current != null && current.isAlive() && failure == null;
    }

    private void repeat() {
        try {
            while (running) {
                if (nudges.tryAcquire(stepOrPause().toMillis(), TimeUnit.MILLISECONDS)) {
                    nudges.drainPermits();
                }
            }
        } catch (InterruptedException _) {
            log.debug("{} is stopping", name);
        } finally {
            synchronized (nudges) {
                Thread.interrupted();
            }
            finish();
        }
    }

    private Duration stepOrPause() throws InterruptedException {
        try {
            Duration rest = step();
            if (failure != null) {
                log.info("{} works again", name);
                failure = null;
            }
            return rest;
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            // An outage would otherwise log the same line every second.
            String cause = Failures.rootCause(e);
            if (running && !cause.equals(failure)) {
                log.warn("{} failed and will keep trying: {}", name, cause);
                log.debug("{} failed", name, e);
            }
            failure = cause;
            Thread.sleep(PAUSE_AFTER_FAILURE);
            return Duration.ZERO;
        }
    }
}
