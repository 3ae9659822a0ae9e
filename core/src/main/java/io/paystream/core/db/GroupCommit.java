package io.paystream.core.db;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent callers share one commit. The writer takes whatever arrived while it was busy, so
 * a lone caller waits for nobody.
 */
public final class GroupCommit<T, R> implements AutoCloseable {
    private static final int MAX_BATCH = 256;
    private static final int WORTH_A_COMMIT = 32;
    private static final int MAX_WAITING = 4096;
    private static final int MAX_WAIT_SECONDS = 60;

    /** How long the writer waits for more, once callers come together. */
    public enum Pace {
        /** For callers that somebody is waiting for. */
        PROMPT(1, 4, 3),
        /** For bulk work, whose many small commits would hold up the rest. */
        UNHURRIED(10, 50, 50);

        private final long stepNanos;
        private final long mostNanos;
        private final int mostCommitTimes;

        Pace(int stepMs, int mostMs, int mostCommitTimes) {
            this.stepNanos = TimeUnit.MILLISECONDS.toNanos(stepMs);
            this.mostNanos = TimeUnit.MILLISECONDS.toNanos(mostMs);
            this.mostCommitTimes = mostCommitTimes;
        }
    }

    private record Waiting<T, R>(T item, CompletableFuture<R> result, long sinceNanos) {}

    private final BlockingQueue<Waiting<T, R>> queue = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Function<List<T>, List<R>> transaction;
    private final Pace pace;
    private final Thread writer;
    private volatile @Nullable Waiting<T, R> oldest;

    public GroupCommit(String name, Function<List<T>, List<R>> transaction) {
        this(name, Pace.PROMPT, transaction);
    }

    /**
     * Starts the writer.
     *
     * @param transaction commits a batch and gives one result an item, in order; it may see an item again after a
     *     rollback
     */
    public GroupCommit(String name, Pace pace, Function<List<T>, List<R>> transaction) {
        this.pace = pace;
        this.transaction = transaction;
        writer = new Thread(() -> PaymentPath.run(this::writeUntilClosed), name);
        writer.setDaemon(true);
        writer.start();
    }

    /** Returns once the item is durable, or throws what its transaction threw. */
    public R commit(T item) {
        Database.requireNoTransaction();
        var waiting = new Waiting<T, R>(item, new CompletableFuture<>(), System.nanoTime());
        if (!writer.isAlive() || !queue.offer(waiting)) {
            throw new RejectedExecutionException(writer.getName() + " takes no more work");
        }
        try {
            return waiting.result().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    public Duration longestWait() {
        Waiting<T, R> first = oldest;
        return first == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - first.sinceNanos());
    }

    private void writeUntilClosed() {
        try {
            int lastSize = 0;
            long lastTookNanos = 0;
            while (true) {
                List<Waiting<T, R>> batch = new ArrayList<>();
                batch.add(queue.take());
                queue.drainTo(batch, MAX_BATCH - 1);
                if (lastSize > 1) {
                    gather(batch, Math.min(pace.mostNanos, pace.mostCommitTimes * lastTookNanos));
                }
                lastSize = batch.size();
                oldest = batch.get(0);
                long start = System.nanoTime();
                write(batch);
                lastTookNanos = System.nanoTime() - start;
                oldest = null;
            }
        } catch (InterruptedException _) {
            var stopped = new RejectedExecutionException(writer.getName() + " has stopped");
            queue.forEach(waiting -> waiting.result().completeExceptionally(stopped));
        }
    }

    /** A commit costs as much as a dozen of its items, so among many callers it pays to wait while more keep coming. */
    private void gather(List<Waiting<T, R>> batch, long atMostNanos) {
        long end = System.nanoTime() + atMostNanos;
        boolean growing = true;
        while (growing && batch.size() < WORTH_A_COMMIT && end - System.nanoTime() > 0) {
            LockSupport.parkNanos(Math.min(pace.stepNanos, end - System.nanoTime()));
            growing = queue.drainTo(batch, MAX_BATCH - batch.size()) > 0;
        }
    }

    private void write(List<Waiting<T, R>> batch) {
        try {
            Batches.run(
                    batch, this::writeTogether, (bad, failure) -> bad.result().completeExceptionally(failure));
        } catch (RuntimeException | Error failure) {
            // Those who queued up meanwhile would only wait for the same outage a second time.
            queue.drainTo(batch);
            batch.forEach(waiting -> waiting.result().completeExceptionally(failure));
        }
    }

    private void writeTogether(List<Waiting<T, R>> batch) {
        List<R> results = transaction.apply(batch.stream().map(Waiting::item).toList());
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).result().complete(results.get(i));
        }
    }

    @Override
    public void close() {
        writer.interrupt();
        try {
            writer.join(TimeUnit.SECONDS.toMillis(MAX_WAIT_SECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
