package io.paystream.embedded;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.utils.internals.Exit;

/**
 * Kafka answers some faults by ending the JVM. While a guard is open, the thread that opened it is interrupted instead,
 * so that a failed start becomes an exception. A fault in a running broker still ends the JVM.
 */
final class KafkaExitGuard implements AutoCloseable {
    private static final Set<KafkaExitGuard> open = ConcurrentHashMap.newKeySet();

    static {
        Exit.setExitProcedure((status, _) -> {
            throwIfStarting();
            System.exit(status);
        });
        Exit.setHaltProcedure((status, _) -> {
            throwIfStarting();
            Runtime.getRuntime().halt(status);
        });
        // Kafka's one hook only stops its metrics, and adding it fails when the JVM is already shutting down.
        Exit.setShutdownHookAdder((_, _) -> {});
    }

    private final Thread starter = Thread.currentThread();
    private boolean interruptible = true;
    private boolean tripped;

    private KafkaExitGuard() {}

    static KafkaExitGuard open() {
        KafkaExitGuard guard = new KafkaExitGuard();
        open.add(guard);
        return guard;
    }

    private static void throwIfStarting() {
        if (!open.isEmpty()) {
            open.forEach(KafkaExitGuard::trip);
            throw new IllegalStateException("Kafka met a fatal fault while starting");
        }
    }

    private synchronized void trip() {
        // The starter may be waiting for the thread that has just failed.
        if (interruptible && !tripped && !starter.equals(Thread.currentThread())) {
            starter.interrupt();
        }
        tripped = true;
    }

    /** Lets the starter clean up undisturbed, and tells whether Kafka tried to end the JVM. */
    synchronized boolean stopInterrupting() {
        interruptible = false;
        if (tripped) {
            Thread.interrupted();
        }
        return tripped;
    }

    @Override
    public void close() {
        open.remove(this);
    }
}
