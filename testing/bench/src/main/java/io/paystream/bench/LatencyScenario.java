package io.paystream.bench;

import java.util.List;

/** Times callback to webhook at fixed rates. */
final class LatencyScenario {
    private static final List<Integer> RATES = List.of(100, 1000);

    private final Shop shop;
    private final Options options;
    private final Report report;
    private final Audit audit;

    LatencyScenario(Shop shop, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void run() {
        for (int rate : RATES) {
            String name = "Callback to webhook at " + Report.whole(rate) + "/s";
            report.progress(name);
            // Small batches run other code hot than large ones, and the last load's background work is still to do.
            new Schedule(shop, rate, Math.toIntExact(rate * options.warmUp().toSeconds() / 3) + 1, 1).play();
            Schedule schedule = new Schedule(shop, rate, options.perRun(rate), options.runs());
            boolean keptUp = schedule.play();
            audit.requireClean("latency", shop);
            if (keptUp) {
                report.progress(name + ": p99 " + Report.millis(schedule.medianOfRuns(99)));
                report.latency(name, schedule.medianOfRuns(50), schedule.medianOfRuns(99), schedule.timed());
            } else {
                report.fail("latency: the gateway cannot keep up with " + Report.whole(rate) + " payments a second");
            }
        }
    }
}
