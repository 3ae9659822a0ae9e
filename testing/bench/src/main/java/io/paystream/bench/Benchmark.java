package io.paystream.bench;

import io.paystream.bench.http.EventLoop;
import io.paystream.simulators.ChannelSimulator;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the chosen scenarios against a gateway and prints a table. Every wait in it has a limit. */
public final class Benchmark {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Target target;
    private final Options options;
    private final PrintStream results;
    private final PrintStream progress;
    private final Duration patience;
    private List<ChannelSimulator> channels = List.of();
    private @Nullable Workers workers;

    public Benchmark(Target target, Options options, PrintStream results, PrintStream progress) {
        this(target, options, results, progress, PATIENCE);
    }

    Benchmark(Target target, Options options, PrintStream results, PrintStream progress, Duration patience) {
        this.target = target;
        this.options = options;
        this.results = results;
        this.progress = progress;
        this.patience = patience;
    }

    /** Names the channels of {@link Scenario#CHANNELS}. The platform must have one test account at each. */
    public Benchmark through(List<ChannelSimulator> simulators) {
        channels = simulators;
        return this;
    }

    /** {@link Scenario#BACKLOG} stops and starts them. */
    public Benchmark controlling(Workers services) {
        workers = services;
        return this;
    }

    /**
     * Measures, and prints whatever was measured even if it had to stop early.
     *
     * @return whether every run counted; if not, the last lines of the results say why
     */
    public boolean run() {
        Report report = new Report(options, progress);
        try {
            if (options.scenarios().contains(Scenario.BASELINE)) {
                report.baseline(new Baseline(target, options, report).measure());
            }
            if (!options.scenarios().equals(Set.of(Scenario.BASELINE))) {
                measureGateway(report);
            }
        } catch (BenchmarkException | UncheckedIOException e) {
            report.fail(String.valueOf(e.getMessage()));
        }
        report.printTo(results);
        return report.everyRunCounted();
    }

    private void measureGateway(Report report) {
        try (EventLoop loop = new EventLoop()) {
            Shop shop = new Shop(loop, target, options.connections(), patience);
            Audit audit = new Audit(options, report);
            var footprint = new FootprintScenario(shop, target, options, report, audit);
            ifChosen(Scenario.IDLE, footprint::measureIdle);
            new PaymentsScenario(shop, options, report, audit).run();
            ifChosen(Scenario.MEMORY, footprint::measureMemory);
            ifChosen(Scenario.LATENCY, new LatencyScenario(shop, options, report, audit)::run);
            ifChosen(Scenario.ISOLATION, new IsolationScenario(shop, options, report, audit)::run);
            ifChosen(Scenario.DELIVERY, new DeliveryScenario(shop, options, report, audit)::run);
            ifChosen(Scenario.REFUNDS, new RefundsScenario(shop, options, report, audit)::run);
            ifChosen(Scenario.CHARGES, new ChargesScenario(shop, options, report, audit)::run);
            var calls = new CallsScenario(shop, options, report, audit);
            ifChosen(Scenario.CALLS, calls::run);
            ifChosen(Scenario.MERCHANTS, new MerchantsScenario(shop, options, report, audit)::run);
            ifChosen(Scenario.SOAK, () -> {
                new SoakScenario(shop, target, options, report, audit).run();
                ifChosen(Scenario.CALLS, calls::run);
            });
            ifChosen(
                    Scenario.BACKLOG,
                    () -> new BacklogScenario(
                                    shop,
                                    Objects.requireNonNull(workers, "The backlog needs control of the workers"),
                                    options,
                                    report,
                                    audit)
                            .run());
            ifChosen(Scenario.CHANNELS, new ChannelsScenario(shop, target, channels, options, report, audit)::run);
            audit.requireSoundBooks(shop.admin);
            ifChosen(Scenario.ORDERS, new OrdersScenario(shop, options, report, audit)::run);
            shop.endpoint.remove();
            ifChosen(Scenario.RECONCILIATION, new ReconciliationScenario(shop, target, options, report)::run);
            ifChosen(Scenario.LEDGER, new LedgerScenario(shop, target, options, report)::run);
            ifChosen(Scenario.CONSOLE, new ConsoleScenario(shop, target, options, report)::run);
        }
    }

    private void ifChosen(Scenario scenario, Runnable measurement) {
        if (options.scenarios().contains(scenario)) {
            long startNanos = System.nanoTime();
            measurement.run();
            progress.println(scenario + " took " + Report.seconds(Duration.ofNanos(System.nanoTime() - startNanos)));
        }
    }
}
