package io.paystream.cli;

import io.paystream.faults.FaultRun;
import io.paystream.faults.Options;
import io.paystream.faults.Report;
import io.paystream.faults.Sabotage;
import io.paystream.faults.load.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "faults",
        description =
                "Kill, freeze and cut off a throw-away deployment under load. Exits 1 if anything is lost or doubled.",
        showDefaultValues = true)
final class FaultsCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = "--seed",
            description = "Decides the faults and the load. Default: a new one, which is printed",
            showDefaultValue = Visibility.NEVER)
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(names = "--payments", paramLabel = "<count>", description = "Orders that are paid.")
    int payments = Options.FULL_WORKLOAD.payments();

    @Option(names = "--refunds", paramLabel = "<count>", description = "Payments that are partly refunded.")
    int refunds = Options.FULL_WORKLOAD.refunds();

    @Option(names = "--payouts", paramLabel = "<count>", description = "Payouts, by settlement and by hand.")
    int payouts = Options.FULL_WORKLOAD.payouts();

    @Option(names = "--faults", paramLabel = "<count>", description = "One strikes about every six seconds.")
    int faults = Options.FULL_FAULTS;

    @Option(names = "--brokers", paramLabel = "1|3", description = "Kafka nodes.")
    int brokers = 3;

    @Option(names = "--relay", paramLabel = "stream|poll", description = "How the relays read the outbox.")
    Options.Relay relay = Options.Relay.STREAM;

    @Option(
            names = "--keep-logs",
            paramLabel = "<folder>",
            description = "Leave every process's log there.",
            showDefaultValue = Visibility.NEVER)
    @Nullable
    Path keptLogs;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        Report report = new FaultRun(Distribution.home(), options(), System.err).run(Sabotage.NONE);
        System.out.println(report);
        return report.verdict().passed() ? 0 : 1;
    }

    private Options options() {
        try {
            var workload = new Workload(payments, refunds, payouts);
            return new Options(seed, workload, faults, brokers, relay, Options.PROMISED_PATIENCE, keptLogs);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
