package io.paystream.bench;

import java.lang.management.ManagementFactory;
import java.util.List;

/** Makes whole payments as fast as the gateway takes them. This is also the warm-up for every other scenario. */
final class PaymentsScenario {
    private final Shop shop;
    private final Options options;
    private final Report report;
    private final Audit audit;
    private final PaymentLoad load;

    PaymentsScenario(Shop shop, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.options = options;
        this.report = report;
        this.audit = audit;
        this.load = new PaymentLoad(shop, options, report);
    }

    void run() {
        report.progress("Warming up for " + Report.seconds(options.warmUp()));
        load.keepUp(options.warmUp());
        if (options.scenarios().contains(Scenario.PAYMENTS)) {
            measure();
            load.drain();
            audit.reportAndRequireClean("payments", shop);
        } else {
            load.drain();
            audit.requireClean("warm-up", shop);
        }
    }

    private void measure() {

        long cpuBeforeNanos = cpuNanos();
        long finishedBefore = shop.tally.finished();
        List<Double> rates = load.measure("Whole payments");
        if (load.cannotCount()) {
            return;
        }
        long payments = shop.tally.finished() - finishedBefore;
        report.rate("Whole payments", rates);
        if (payments == 0) {
            report.row("  finished during the runs", "0", "the gateway was still cold: warm up or run for longer");
        } else {
            report.row(
                    "  load generator",
                    Report.whole((cpuNanos() - cpuBeforeNanos) / 1000.0 / payments) + " us",
                    "of CPU a payment");
        }
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
