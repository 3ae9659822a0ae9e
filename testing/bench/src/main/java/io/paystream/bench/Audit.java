package io.paystream.bench;

import java.time.Duration;
import java.util.List;

/** Decides whether a scenario counts. A speed means nothing if a payment went missing on the way. */
final class Audit {
    private static final Duration MAX_LINGER = Duration.ofSeconds(1);

    private final Report report;
    private final Duration linger;

    Audit(Options options, Report report) {
        this.report = report;
        this.linger = options.runDuration().compareTo(MAX_LINGER) < 0 ? options.runDuration() : MAX_LINGER;
    }

    /** Stops the benchmark if anything went wrong in these shops since their last audit. */
    void requireClean(String scenario, List<Shop> shops) {
        linger(shops.getFirst());
        shops.forEach(shop -> requireClean(scenario, shop.tally.takeCounts()));
    }

    void requireClean(String scenario, Shop shop) {
        requireClean(scenario, List.of(shop));
    }

    /** Does the same, but also prints every count. */
    void reportAndRequireClean(String scenario, Shop shop) {
        linger(shop);
        Tally.Counts counts = shop.tally.takeCounts();
        row("lost", counts.lost(), "of " + Report.whole(shop.tally.started()) + ", the warm-up included");
        row("doubled", counts.doubled(), "a second event for one order");
        row("repeated deliveries", counts.repeated(), "the same event again, which is allowed");
        row("unexpected webhooks", counts.unexpected(), "");
        row("bad signatures", counts.badSignatures(), "");
        row("non-2xx answers", counts.refused(), "");
        row("requests sent again", shop.connections.resent(), "a kept-alive connection had closed");
        requireClean(scenario, counts);
    }

    /** Has the gateway check its own books. */
    void requireSoundBooks(Admin admin) {
        report.progress("Asking the gateway to verify its books");
        long startNanos = System.nanoTime();
        List<String> violations = admin.violations();
        report.row(
                "The gateway's verify",
                violations.isEmpty() ? "ok" : "violated",
                "in " + Report.seconds(Duration.ofNanos(System.nanoTime() - startNanos)));
        violations.forEach(violation -> report.fail("verify: " + violation));
        if (!violations.isEmpty()) {
            throw new BenchmarkException("The figures above do not count, and nothing further was run");
        }
    }

    /** A second webhook for the last orders would arrive just after the first. */
    private void linger(Shop shop) {
        shop.loop.runFor(linger);
    }

    private void row(String name, long count, String note) {
        report.row("  " + name, Report.whole((double) count), note);
    }

    private static void requireClean(String scenario, Tally.Counts counts) {
        if (!counts.isClean()) {
            throw new BenchmarkException(describe(scenario, counts));
        }
    }

    private static String describe(String scenario, Tally.Counts counts) {
        return scenario + ": " + counts.lost() + " lost, " + counts.doubled() + " doubled, " + counts.unexpected()
                + " unexpected, " + counts.badSignatures() + " bad signatures, " + counts.refused() + " refused"
                + (counts.refused() == 0 ? "" : "; first, " + counts.firstRefusal());
    }
}
