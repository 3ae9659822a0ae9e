package io.paystream.bench;

import io.paystream.bench.http.Receiver;
import io.paystream.bench.http.Receiver.Manner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Measures what an endpoint gets when it is slow, and when it comes back from an outage. */
final class DeliveryScenario {
    /** For each second of a run, which makes 3,000 by the standard method. */
    private static final int BACKLOG_PER_SECOND = 200;

    private static final int FIRST_SECONDS = 5;

    private final Shop mainShop;
    private final Options options;
    private final Report report;
    private final Audit audit;

    DeliveryScenario(Shop mainShop, Options options, Report report, Audit audit) {
        this.mainShop = mainShop;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void run() {
        measureSlowEndpoint(mainShop.another(options.connections()));
        measureRecovery(mainShop.another(options.connections()));
    }

    /** The events come from live payments, so the figure cannot pass that of whole payments. */
    private void measureSlowEndpoint(Shop shop) {
        String name = "Events to a " + Receiver.SLOW_ANSWER.toMillis() + " ms endpoint";
        Duration runDuration = options.runDuration().dividedBy(4);
        shop.endpoint.receiver.behave(Manner.SLOW);
        PaymentLoad load = new PaymentLoad(shop, options, report);
        // Uncounted, while the gateway learns how many requests the endpoint will take.
        load.keepUp(runDuration);
        List<Double> rates = new ArrayList<>();
        while (rates.size() < options.runs()) {
            double rate = load.keepUp(runDuration);
            rates.add(rate);
            report.progressOfRun(name, rates.size(), rate);
        }
        load.drain();
        audit.requireClean("slow endpoint", shop);
        shop.endpoint.remove();
        report.plainRate(name, rates, "target 500 or more");
    }

    private void measureRecovery(Shop shop) {
        int backlog = options.perRun(BACKLOG_PER_SECOND);
        String name = "Backlog of " + Report.whole(backlog) + " after an outage";
        report.progress(name);
        Receiver receiver = shop.endpoint.receiver;
        receiver.behave(Manner.RESET);
        shop.payOrders(backlog);
        if (!shop.loop.runUntil(() -> receiver.unanswered() > 0, shop.patience)) {
            throw new BenchmarkException("recovery: the gateway never tried the endpoint");
        }
        // The last events have yet to join the backlog.
        shop.loop.runFor(Duration.ofSeconds(1));

        List<Long> arrivalNanos = new ArrayList<>();
        shop.onFinished(_ -> arrivalNanos.add(System.nanoTime()));
        long recoveredNanos = System.nanoTime();
        receiver.behave(Manner.PROMPT);
        // The gateway's next probe may be half a minute away, so the rest get a patience of their own.
        shop.loop.runUntil(() -> !arrivalNanos.isEmpty(), shop.patience);
        shop.drain();
        audit.requireClean("recovery", shop);
        shop.endpoint.remove();

        report.row(
                name,
                Report.seconds(Duration.ofNanos(arrivalNanos.getLast() - recoveredNanos)),
                "until all had arrived; the first after "
                        + Report.seconds(Duration.ofNanos(arrivalNanos.getFirst() - recoveredNanos)));
        reportPace(countBySecond(arrivalNanos));
    }

    private void reportPace(List<Integer> arrivals) {
        int peak = arrivals.stream().limit(FIRST_SECONDS).reduce(0, Math::max);
        report.row(
                "  peak of the first " + FIRST_SECONDS + " s",
                Report.whole(peak) + "/s",
                "by second " + Report.each(arrivals, String::valueOf));
    }

    /** Seconds count from the first arrival. */
    private static List<Integer> countBySecond(List<Long> nanos) {
        int[] seconds = nanos.stream()
                .mapToInt(each -> (int) TimeUnit.NANOSECONDS.toSeconds(each - nanos.getFirst()))
                .toArray();
        int[] counts = new int[seconds[seconds.length - 1] + 1];
        for (int second : seconds) {
            counts[second]++;
        }
        return IntStream.of(counts).boxed().toList();
    }
}
