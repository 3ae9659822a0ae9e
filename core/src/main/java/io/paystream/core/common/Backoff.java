package io.paystream.core.common;

import java.time.Duration;
import java.time.Instant;

/** When to ask a channel again. The wait is half the time already waited, so no counter has to be stored. */
public final class Backoff {
    /** Most payers who will pay have not done so sooner, and a request that opens an attempt is over by then. */
    public static final Duration FIRST_QUERY = Duration.ofSeconds(10);
    /** While a payer waits for a session, an order to be closed, or money to be sent. */
    public static final Duration URGENT = Duration.ofSeconds(2);

    private static final Duration LONGEST = Duration.ofMinutes(5);

    private Backoff() {}

    public static Instant next(Instant since, Instant now, Duration shortest) {
        long halfMillis = Duration.between(since, now).toMillis() / 2;
        return now.plusMillis(Math.clamp(halfMillis, shortest.toMillis(), LONGEST.toMillis()));
    }
}
