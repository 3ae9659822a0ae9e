package io.paystream.channels.usdt;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** A service's URL, and the pace that this process keeps there with each API key. */
final class Endpoint {
    private final HttpUrl url;
    private final long nanosApart;
    private final Map<Headers, Long> lastTurns = new ConcurrentHashMap<>();

    /** @param requestsPerSecond 0 for no limit */
    Endpoint(HttpUrl url, int requestsPerSecond) {
        this.url = url;
        this.nanosApart = requestsPerSecond == 0 ? 0 : TimeUnit.SECONDS.toNanos(1) / requestsPerSecond;
    }

    HttpUrl url() {
        return url;
    }

    /** Turns are given in the order asked for, so a statement cannot starve a scan. */
    void awaitTurn(Headers key) throws InterruptedException {
        if (nanosApart > 0) {
            long now = System.nanoTime();
            long turn = lastTurns.merge(key, now, (last, _) -> now + Math.max(0, last + nanosApart - now));
            TimeUnit.NANOSECONDS.sleep(turn - now);
        }
    }

    /** The least time that so many requests take. */
    Duration timeFor(int requests) {
        return Duration.ofNanos(nanosApart * requests);
    }
}
