package io.paystream.core.common;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Long background work, done so that no payment waits for more than one short slice of it. */
public final class Slices {
    /** Well inside a job's lease. */
    private static final Duration TURN = Duration.ofSeconds(3);

    private static final int REST_PER_WORK = 3;

    private Slices() {}

    /** Takes slices for a few seconds. Both a slice and this give whether more is left. */
    public static boolean take(BooleanSupplier slice) throws InterruptedException {
        long end = System.nanoTime() + TURN.toNanos();
        boolean more = true;
        while (more && end - System.nanoTime() > 0) {
            long start = System.nanoTime();
            more = slice.getAsBoolean();
            if (more) {
                TimeUnit.NANOSECONDS.sleep(Math.min(TURN.toNanos(), REST_PER_WORK * (System.nanoTime() - start)));
            }
        }
        return more;
    }
}
