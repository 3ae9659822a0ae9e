package io.paystream.core.channel;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A circuit breaker for each account. Each instance counts its own calls, and the verdict is stored, since the API may
 * only sign an account's forms while it is a worker that finds the channel down.
 */
public final class Breakers {
    private static final Logger log = LoggerFactory.getLogger(Breakers.class);
    private static final int WINDOW = 10;
    private static final int FAILURES_TO_OPEN = 5;
    private static final Duration OPEN_FOR = Duration.ofSeconds(30);

    // A bit for each of an account's latest calls, set if it failed.
    private final Map<String, AtomicInteger> recent = new ConcurrentHashMap<>();
    private final Accounts accounts;
    private final Clock clock;

    public Breakers(Accounts accounts, Clock clock) {
        this.accounts = accounts;
        this.clock = clock;
    }

    void observe(Account account, boolean failed) {
        AtomicInteger calls = recent.computeIfAbsent(account.id(), _ -> new AtomicInteger());
        int latest = calls.updateAndGet(bits -> ((bits << 1) | (failed ? 1 : 0)) & ((1 << WINDOW) - 1));
        if (Integer.bitCount(latest) >= FAILURES_TO_OPEN && calls.compareAndSet(latest, 0)) {
            Instant now = clock.instant();
            // Each change to an account has every instance read all its keys and accounts again.
            boolean longEnough = accounts.get(account.id()).avoidedUntil().isAfter(now.plus(OPEN_FOR.dividedBy(2)));
            if (!longEnough && accounts.avoid(account.id(), now, now.plus(OPEN_FOR))) {
                log.warn(
                        "{} account {} keeps failing, so routing prefers others for {} s",
                        account.method(),
                        account.id(),
                        OPEN_FOR.toSeconds());
            }
        }
    }
}
