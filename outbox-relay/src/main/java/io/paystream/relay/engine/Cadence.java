package io.paystream.relay.engine;

import java.time.Duration;

/**
 * How long to let records gather before the next batch. It is next to nothing unless they come thick and the machine is
 * slow to publish them. It follows averages, since a rest that grew with one late batch would make the next ones late too.
 */
final class Cadence {
    private static final double MEMORY_NANOS = 1e9;
    /** The rest grows with the square of the rate: 0.07 ms at 300 records a second, 7 ms at 3,000. */
    private static final double NANOS_PER_SQUARED_RATE = 0.8;

    private static final double REST_PER_PUBLISHING_TIME = 5;
    private static final double WEIGHT_OF_LATEST = 0.05;
    private static final long MAX_REST_NANOS = Duration.ofMillis(50).toNanos();

    private double recordsPerSecond;
    private double publishingNanos;

    /** Takes note of a batch, given the time that publishing it took and the time since the one before. */
    long restNanosAfter(int records, long tookNanos, long sinceLastNanos) {
        recordsPerSecond = recordsPerSecond * Math.exp(-sinceLastNanos / MEMORY_NANOS) + records;
        publishingNanos += WEIGHT_OF_LATEST * (tookNanos - publishingNanos);
        double wanted = Math.min(
                NANOS_PER_SQUARED_RATE * recordsPerSecond * recordsPerSecond,
                REST_PER_PUBLISHING_TIME * publishingNanos);
        return Math.min(MAX_REST_NANOS, (long) wanted);
    }
}
