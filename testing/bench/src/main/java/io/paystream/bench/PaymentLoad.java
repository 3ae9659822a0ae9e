package io.paystream.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Keeps as many of a shop's payments in flight as the options allow. */
final class PaymentLoad {
    private final Shop shop;
    private final Options options;
    private final Report report;
    private final Runnable startPayment;
    private long lastWebhookNanos = System.nanoTime();

    PaymentLoad(Shop shop, Options options, Report report) {
        this(shop, options, report, shop::startPayment);
    }

    PaymentLoad(Shop shop, Options options, Report report, Runnable startPayment) {
        this.startPayment = startPayment;
        this.shop = shop;
        this.options = options;
        this.report = report;
    }

    /** Returns the webhooks a second that arrived meanwhile. Payments stay in flight from one call to the next. */
    double keepUp(Duration duration) {
        shop.onFinished(_ -> lastWebhookNanos = System.nanoTime());
        long finishedBefore = shop.tally.finished();
        long startNanos = System.nanoTime();
        shop.loop.runUntil(this::startPayments, duration);
        return (shop.tally.finished() - finishedBefore) * 1e9 / (System.nanoTime() - startNanos);
    }

    /** Gives each run's rate. It stops early once a run cannot count. */
    List<Double> measure(String name) {
        List<Double> rates = new ArrayList<>();
        do {
            double rate = keepUp(options.runDuration());
            rates.add(rate);
            report.progressOfRun(name, rates.size(), rate);
        } while (rates.size() < options.runs() && !cannotCount());
        return rates;
    }

    boolean cannotCount() {
        return shop.tally.hasRefusals() || hasStalled();
    }

    void drain() {
        if (hasStalled()) {
            report.fail("No genuine webhook came for " + Report.seconds(shop.patience));
        } else {
            shop.drain();
        }
    }

    /** Fills the free connections, and returns true if there is no point in going on. */
    private boolean startPayments() {
        if (cannotCount()) {
            return true;
        }
        while (shop.connections.hasFreeConnection() && shop.tally.unfinished() < options.maxUnfinished()) {
            startPayment.run();
        }
        return false;
    }

    private boolean hasStalled() {
        return System.nanoTime() - lastWebhookNanos > shop.patience.toNanos();
    }
}
