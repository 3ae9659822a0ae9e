package io.paystream.settle;

import io.paystream.core.job.Job;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Paces each account's charges. Nobody waits for one and a month's come at once, so they go in small batches, one at a
 * time and evenly spaced, which leaves the database and the processors to payers.
 */
final class ChargeTurns {
    static final int BATCH = 16;
    /** Between the calls of one batch, which would otherwise all want a processor at once. */
    static final Duration SPACING = Duration.ofMillis(2);

    // At most 320 a second for each account and worker.
    private static final Duration INTERVAL = Duration.ofMillis(50);

    private final Set<String> running = ConcurrentHashMap.newKeySet();
    // Only the loop's thread touches this.
    private final Map<String, Long> nextTurnNanos = new HashMap<>();

    static boolean governs(String lane) {
        return lane.endsWith(Job.CHARGES_LANE_SUFFIX);
    }

    boolean isRunning(String lane) {
        return running.contains(lane);
    }

    /** Zero if the lane's turn has come. */
    Duration untilTurn(String lane) {
        long now = System.nanoTime();
        return Duration.ofNanos(Math.max(0, nextTurnNanos.getOrDefault(lane, now) - now));
    }

    void begin(String lane) {
        running.add(lane);
        nextTurnNanos.put(lane, System.nanoTime() + INTERVAL.toNanos());
    }

    void end(String lane) {
        running.remove(lane);
    }
}
