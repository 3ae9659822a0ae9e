package io.paystream.faults.rig;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waiting for other processes, which can only be asked again and again. */
public final class Waiting {
    private static final Duration ASK_EVERY = Duration.ofMillis(200);

    private Waiting() {}

    /** Tells whether the condition came to hold in time. */
    public static boolean until(BooleanSupplier condition, Duration limit) throws InterruptedException {
        long startedNanos = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (since(startedNanos).compareTo(limit) > 0) {
                return false;
            }
            pause(ASK_EVERY);
        }
        return true;
    }

    public static void pause(Duration length) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(length.toNanos());
    }

    public static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    /** Threads that never keep the JVM from ending. */
    public static ThreadFactory daemons(String name) {
        return Thread.ofPlatform().name(name).daemon().factory();
    }
}
