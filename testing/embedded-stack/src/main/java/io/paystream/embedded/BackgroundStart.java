package io.paystream.embedded;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts one server on a thread of its own. */
final class BackgroundStart<T> {
    private static final Logger log = LoggerFactory.getLogger(BackgroundStart.class);

    private final String name;
    private final CompletableFuture<T> server = new CompletableFuture<>();

    BackgroundStart(String name, Callable<T> starter) {
        this.name = name;
        new Thread(() -> run(starter), "start-" + name).start();
    }

    private void run(Callable<T> starter) {
        long startedNanos = System.nanoTime();
        try {
            server.complete(starter.call());
            log.info("{} started in {} ms", name, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos));
        } catch (Throwable failure) {
            // Errors too, or the callers would wait for ever.
            server.completeExceptionally(failure);
        }
    }

    T await() {
        try {
            return server.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof StartupException explained) {
                throw explained;
            }
            throw new StartupException(name + " could not start", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StartupException("Stopped waiting for " + name, e);
        }
    }

    /** Waits through interrupts, and is empty if the start failed. */
    Optional<T> outcome() {
        try {
            return Optional.of(server.join());
        } catch (CompletionException _) {
            return Optional.empty();
        }
    }
}
