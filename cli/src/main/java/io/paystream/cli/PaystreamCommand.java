package io.paystream.cli;

import io.paystream.service.Failures;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Results go to standard output, and everything else to standard error. */
@Command(
        name = "paystream",
        description = "A self-hosted payment gateway.",
        subcommands = {
            DevCommand.class,
            DemoCommand.class,
            PayCommand.class,
            ListenCommand.class,
            VerifyCommand.class,
            BenchCommand.class,
            StatementCommand.class,
            FaultsCommand.class,
            KeygenCommand.class,
            AdminCommand.class
        },
        footerHeading = "Services, each configured by PAYSTREAM_ variables (docs/configuration.md):%n",
        footer = "  api-service, settle-worker, notifier-worker, outbox-relay")
public final class PaystreamCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private PaystreamCommand() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new PaystreamCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    LoggerFactory.getLogger(PaystreamCommand.class).debug("The command failed", failure);
                    command.getErr().println(Failures.rootCause(failure));
                    return 1;
                })
                .execute(args));
    }
}
