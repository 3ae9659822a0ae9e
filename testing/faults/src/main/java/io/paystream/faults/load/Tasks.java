package io.paystream.faults.load;

import io.paystream.faults.rig.Waiting;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Steps that run now or later on a few threads. One that throws is noted as a surprise. */
final class Tasks implements AutoCloseable {
    /** How soon a step looks again at something that has not happened yet. */
    static final Duration LOOK_AGAIN = Duration.ofSeconds(2);

    interface Step {
        void run() throws InterruptedException;
    }

    private final ScheduledExecutorService threads;
    private final AtomicInteger unfinished;
    private final Consumer<String> surprises;

    /** The count is shared by all whose steps hand work to each other, so that it is zero only when all are done. */
    Tasks(String name, int threadCount, AtomicInteger unfinished, Consumer<String> surprises) {
        this.threads = Executors.newScheduledThreadPool(threadCount, Waiting.daemons(name));
        this.unfinished = unfinished;
        this.surprises = surprises;
    }

    void now(Step step) {
        after(Duration.ZERO, step);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The step's failure is noted.
    void after(Duration delay, Step step) {
        unfinished.incrementAndGet();
        threads.schedule(() -> run(step), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void run(Step step) {
        try {
            step.run();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            surprises.accept(e.toString());
        } finally {
            unfinished.decrementAndGet();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
