package io.paystream.bench;

import java.time.Duration;

/** Takes orders and callbacks with only the API running, then starts the rest and times the last webhook. */
final class BacklogScenario {
    /** Its order's and its callback's. */
    private static final int EVENTS_PER_PAYMENT = 2;

    private final Shop shop;
    private final Workers workers;
    private final Options options;
    private final Report report;
    private final Audit audit;

    BacklogScenario(Shop shop, Workers workers, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.workers = workers;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void run() {
        drain(options.size() / 10);
        drain(options.size());
    }

    private void drain(int events) {
        String name = "A backlog of " + Report.whole(events) + " events";
        report.progress(name + " builds up");
        workers.stop();
        try {
            fill(shop.tally.started() + events / EVENTS_PER_PAYMENT);
        } catch (RuntimeException e) {
            workers.start();
            throw e;
        }
        report.progress(name + " drains");
        long startNanos = System.nanoTime();
        workers.start();
        int before;
        do {
            before = shop.tally.unfinished();
            shop.drain();
        } while (shop.tally.unfinished() > 0 && shop.tally.unfinished() < before);
        Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
        audit.requireClean("backlog", shop);
        report.row(
                name,
                Report.seconds(took),
                "to the last webhook: " + Report.whole(events * 1000.0 / EVENTS_PER_PAYMENT / took.toMillis())
                        + " payments a second");
    }

    private void fill(int end) {
        boolean done = false;
        while (!done) {
            done = shop.loop.runUntil(
                    () -> {
                        while (shop.connections.hasFreeConnection()
                                && shop.tally.started() < end
                                && !shop.tally.hasRefusals()) {
                            shop.startPayment();
                        }
                        return shop.connections.isQuiet();
                    },
                    shop.patience);
        }
    }
}
