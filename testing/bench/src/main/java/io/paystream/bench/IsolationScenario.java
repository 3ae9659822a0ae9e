package io.paystream.bench;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Times a healthy endpoint beside healthy neighbours, and then beside the same neighbours when they are sick. The two
 * phases have the same traffic and the same pauses, so only the sickness differs.
 */
final class IsolationScenario {
    private static final int RATE = 100;

    /** Twice the gateway's deadline for a request, so that timeouts, retries and probes are all seen. */
    private static final Duration TELLING_SICKNESS = Duration.ofSeconds(30);

    /** Of this JVM, so it is the gateway's only if that runs here too. */
    private record Sample(Duration intoPhase, long liveHeapBytes, int threads) {
        static Sample since(long startNanos) {

            return new Sample(
                    Duration.ofNanos(System.nanoTime() - startNanos),
                    Footprint.liveHeapBytes(),
                    ManagementFactory.getThreadMXBean().getThreadCount());
        }
    }

    /** There is a footprint before each run, and one after the last. */
    private record Phase(List<Schedule> runs, List<Sample> footprints) {
        List<Double> micros(double percentile) {
            return runs.stream().map(run -> run.medianOfRuns(percentile)).toList();
        }

        double median(double percentile) {
            return Report.median(micros(percentile));
        }

        Sample last() {
            return footprints.getLast();
        }
    }

    private final Shop shop;
    private final Options options;
    private final Report report;
    private final Audit audit;

    IsolationScenario(Shop shop, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void run() {
        Neighbours neighbours = new Neighbours(shop);
        Phase quiet = measure("healthy", neighbours);
        neighbours.shops.forEach(Shop::drain);
        audit.requireClean("isolation", neighbours.shops);
        neighbours.fallSick();
        Phase sick = measure("sick", neighbours);
        neighbours.leave();
        if (neighbours.unanswered() == 0) {
            throw new BenchmarkException("isolation: the gateway never tried a sick endpoint");
        }
        reportComparison(quiet, sick, neighbours.unanswered());
    }

    private Phase measure(String health, Neighbours neighbours) {
        String name = "At " + RATE + "/s beside " + Neighbours.COUNT + " " + health + " endpoints";
        report.progress(name);
        Phase phase = new Phase(new ArrayList<>(), new ArrayList<>());
        long startNanos = System.nanoTime();
        neighbours.startPaying(options.runDuration().plus(shop.patience).multipliedBy(options.runs() + 1L));
        // Untimed, while the neighbours' connections open.
        play(options.perRun(RATE) / 10);
        phase.footprints().add(Sample.since(startNanos));
        while (phase.runs().size() < options.runs()) {
            phase.runs().add(play(options.perRun(RATE)));
            // A full collection stops everything, so it falls between runs, a second before the next callback is due.
            phase.footprints().add(Sample.since(startNanos));
        }
        neighbours.stopPaying();
        audit.requireClean("isolation", shop);
        report.latency(name, phase.median(50), phase.median(99), (long) options.perRun(RATE) * options.runs());
        report.row("  p99 of each run", "", Report.each(phase.micros(99), Report::millis));
        return phase;
    }

    private Schedule play(int payments) {
        Schedule schedule = new Schedule(shop, RATE, payments, 1);
        if (!schedule.play() || shop.tally.unfinished() > 0) {
            audit.requireClean("isolation", shop);
            throw new BenchmarkException("isolation: the gateway cannot keep up with " + RATE + " payments a second");
        }
        return schedule;
    }

    private void reportComparison(Phase quiet, Phase sick, long sickTries) {
        report.row(
                "  p99, sick to healthy",
                Report.ratio(sick.median(99), quiet.median(99)),
                "target 2x or less; p50 " + Report.ratio(sick.median(50), quiet.median(50)));
        Duration lasted = sick.last().intoPhase();
        report.row(
                "  sick for",
                Report.seconds(lasted),
                Neighbours.EVENTS_PER_SECOND + " events a second; " + Report.whole((double) sickTries)
                        + " tries hung, dripped or reset"
                        + (lasted.compareTo(TELLING_SICKNESS) < 0 ? "; too short to judge" : ""));
        reportSample("  live heap", quiet, sick, footprint -> Report.megabytes(footprint.liveHeapBytes()));
        reportSample("  threads", quiet, sick, footprint -> Report.whole(footprint.threads()));
    }

    private void reportSample(String name, Phase quiet, Phase sick, Function<Sample, String> figure) {
        String course = Report.each(
                sick.footprints(),
                each -> figure.apply(each) + " at " + each.intoPhase().toSeconds() + " s");
        report.row(name, figure.apply(sick.last()), "healthy " + figure.apply(quiet.last()) + "; sick " + course);
    }
}
