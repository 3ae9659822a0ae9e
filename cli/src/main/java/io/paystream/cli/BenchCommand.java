package io.paystream.cli;

import io.paystream.bench.Benchmark;
import io.paystream.bench.Options;
import io.paystream.bench.Scenario;
import io.paystream.bench.Target;
import io.paystream.bench.Workers;
import io.paystream.cli.local.DevInfo;
import io.paystream.cli.local.LocalStack;
import io.paystream.cli.local.Simulation;
import io.paystream.embedded.PostgresServer;
import io.paystream.service.Service;
import io.paystream.simulators.ChannelSimulator;
import io.paystream.simulators.all.Simulators;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Measure a throw-away stack. Exits 1 if a payment is lost or doubled.",
        showDefaultValues = true)
final class BenchCommand implements Callable<Integer> {
    private static final Options STANDARD = Options.standard();

    @Parameters(
            paramLabel = "<scenario>",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all but SOAK and BACKLOG",
            showDefaultValue = Visibility.NEVER)
    Set<Scenario> scenarios = EnumSet.noneOf(Scenario.class);

    @Option(names = "--warm-up", paramLabel = "<seconds>", description = "Uncounted load before measuring.")
    long warmUpSeconds = STANDARD.warmUp().toSeconds();

    @Option(names = "--seconds", paramLabel = "<seconds>", description = "The length of each run.")
    long runSeconds = STANDARD.runDuration().toSeconds();

    @Option(names = "--runs", description = "Each figure is the median of this many runs.")
    int runs = STANDARD.runs();

    @Option(
            names = "--size",
            paramLabel = "<count>",
            description = "The events of BACKLOG, the rows of RECONCILIATION, and the payments of LEDGER and CONSOLE.")
    int size = STANDARD.size();

    @Option(
            names = "--channel",
            paramLabel = "<method>",
            description = "The one method that CHANNELS measures. Default: all",
            showDefaultValue = Visibility.NEVER)
    String channel = "";

    @Option(names = "--separate", description = "Run each service in a JVM of its own.")
    boolean separate;

    @Option(
            names = "--keep",
            paramLabel = "<folder>",
            description = "A new data folder to run in and leave behind, for dev to open.",
            showDefaultValue = Visibility.NEVER)
    @Nullable
    Path keep;

    @Override
    public Integer call() {
        var options = new Options(
                Duration.ofSeconds(warmUpSeconds),
                Duration.ofSeconds(runSeconds),
                runs,
                STANDARD.connections(),
                STANDARD.maxUnfinished(),
                size,
                scenarios.isEmpty() ? STANDARD.scenarios() : scenarios);
        if (keep != null && Files.exists(keep)) {
            throw new IllegalArgumentException(
                    keep + " exists. The benchmark fills its folder with made-up payments, so name a new one.");
        }
        try (Simulation simulation = Simulation.startIf(options.scenarios().contains(Scenario.CHANNELS));
                LocalStack stack = keep == null
                        ? LocalStack.startThrowAway(simulation)
                        : LocalStack.start(keep, 0, simulation, Service.systemClock())) {
            if (separate) {
                stack.separateServices(Distribution.home().resolve("bin/paystream"));
            }
            DevInfo info = stack.info();
            PostgresServer postgres = stack.postgres();
            var target = new Target(
                    URI.create(info.baseUrl()),
                    info.adminKey(),
                    info.fakeSecret(),
                    postgres.jdbcUrl(),
                    postgres.user(),
                    postgres.password());
            Simulators simulators = simulation.simulators();
            List<ChannelSimulator> channels =
                    channel.isEmpty() || simulators.all().isEmpty()
                            ? simulators.all()
                            : List.of(simulators.of(channel));
            return new Benchmark(target, options, System.out, System.err)
                            .through(channels)
                            .controlling(workersOf(stack))
                            .run()
                    ? 0
                    : 1;
        }
    }

    private static Workers workersOf(LocalStack stack) {
        return new Workers() {
            @Override
            public void stop() {
                stack.stopWorkers();
            }

            @Override
            public void start() {
                stack.startWorkers();
            }
        };
    }
}
