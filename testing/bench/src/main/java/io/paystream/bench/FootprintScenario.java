package io.paystream.bench;

/** Measures the stack at rest, and its memory under load. */
final class FootprintScenario {
    private final Shop shop;
    private final Target target;
    private final Options options;
    private final Report report;
    private final Audit audit;

    FootprintScenario(Shop shop, Target target, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.target = target;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void measureIdle() {
        if (isPossible("Idle")) {
            var footprint = new Footprint(target);
            shop.loop.runFor(options.runDuration());
            double cores = footprint.coresBusy(
                    () -> shop.loop.runFor(options.runDuration().multipliedBy(2)));
            report.row(
                    "Idle",
                    Report.whole(cores * 100) + "%",
                    "of one core, in " + Report.megabytes(footprint.residentBytes()));
        }
    }

    void measureMemory() {
        if (isPossible("Memory")) {
            var footprint = new Footprint(target);
            var load = new PaymentLoad(shop, options, report);
            long most = 0;
            for (int run = 0; run < options.runs(); run++) {
                load.keepUp(options.runDuration().dividedBy(3));
                most = Math.max(most, footprint.residentBytes());
            }
            load.drain();
            audit.requireClean("memory", shop);
            report.row("Memory under load", Report.megabytes(most), "with Postgres, Kafka and the load generator");
        }
    }

    private boolean isPossible(String figure) {
        if (!Footprint.isKnown()) {
            report.row(figure, "not measured", "it is read from Linux's /proc");
        }
        return Footprint.isKnown();
    }
}
