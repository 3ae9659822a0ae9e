package io.paystream.bench;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * How long and how hard to measure.
 *
 * @param warmUp whole payments for this long, uncounted, before the first scenario that uses the gateway
 * @param runs each rate and latency is the median of this many runs of {@code runDuration}
 * @param maxUnfinished how many payments may be between their order and their webhook
 * @param size of the scenarios that work on a given amount, such as the payments that {@link Scenario#LEDGER} settles
 */
public record Options(
        Duration warmUp,
        Duration runDuration,
        int runs,
        int connections,
        int maxUnfinished,
        int size,
        Set<Scenario> scenarios) {
    public Options {
        if (warmUp.isNegative() || runDuration.toMillis() < 100) {
            throw new IllegalArgumentException("The warm-up cannot be negative, and a run must last at least 100 ms");
        }
        if (runs < 1 || connections < 1 || maxUnfinished < 1) {
            throw new IllegalArgumentException("Runs, connections and unfinished payments must each be at least 1");
        }
        if (size < 1000 || size > 10_000_000) {
            throw new IllegalArgumentException("The size must be from 1,000 to 10,000,000");
        }
        if (scenarios.isEmpty()) {
            throw new IllegalArgumentException("Choose at least one scenario");
        }
        scenarios = Collections.unmodifiableSet(EnumSet.copyOf(scenarios));
    }

    /** How many things happen in one run at this rate, so that fixed amounts of work shrink with the runs. */
    int perRun(int perSecond) {
        return Math.toIntExact(perSecond * runDuration.toMillis() / 1000);
    }

    /** The method behind published figures. The JIT needs over a minute to settle on two cores. */
    public static Options standard() {
        return new Options(
                Duration.ofSeconds(90),
                Duration.ofSeconds(15),
                3,
                64,
                1000,
                1_000_000,
                EnumSet.complementOf(EnumSet.of(Scenario.SOAK, Scenario.BACKLOG)));
    }
}
