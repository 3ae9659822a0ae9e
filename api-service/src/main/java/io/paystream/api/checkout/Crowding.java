package io.paystream.api.checkout;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bucket;
import io.paystream.core.common.FairShares;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Anybody can call the checkout, so it gets few of the threads, and one link gets few of those. */
final class Crowding extends HttpFilter {
    private static final int MAX_IN_FLIGHT = 64;
    private static final int MAX_IN_FLIGHT_PER_LINK = 8;
    private static final int BURST_PER_LINK = 120;
    private static final int PER_SECOND_PER_LINK = 10;
    private static final int MAX_LINKS_TRACKED = 20_000;

    // FairShares lets every owner have a few, and anybody can make up links.
    private final Semaphore threads = new Semaphore(MAX_IN_FLIGHT);
    private final transient FairShares shares = new FairShares(MAX_IN_FLIGHT_PER_LINK, MAX_IN_FLIGHT);
    private final transient Cache<String, Bucket> rates = Caffeine.newBuilder()
            .maximumSize(MAX_LINKS_TRACKED)
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();
    private final transient CheckoutPages pages;

    Crowding(CheckoutPages pages) {
        this.pages = pages;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        PagePolicy.STRICT.writeTo(response);
        if (!threads.tryAcquire()) {
            pages.showTrouble(request, response, 503);
            return;
        }
        try {
            // The secret is part of the key, so knowing an order's number is not enough to crowd its payer out.
            String link = Visit.linkOf(request);
            if (link.isEmpty()) {
                chain.doFilter(request, response);
            } else if (!withinRate(link) || shares.take(link, 1) == 0) {
                pages.showTrouble(request, response, 429);
            } else {
                try {
                    chain.doFilter(request, response);
                } finally {
                    shares.giveBack(link, 1);
                }
            }
        } finally {
            threads.release();
        }
    }

    private boolean withinRate(String link) {
        return rates.get(
                        link,
                        _ -> Bucket.builder()
                                .addLimit(rate -> rate.capacity(BURST_PER_LINK)
                                        .refillGreedy(PER_SECOND_PER_LINK, Duration.ofSeconds(1)))
                                .build())
                .tryConsume(1);
    }
}
