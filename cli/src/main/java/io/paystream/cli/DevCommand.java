package io.paystream.cli;

import io.paystream.cli.local.DevInfo;
import io.paystream.cli.local.LocalStack;
import io.paystream.cli.local.Simulation;
import io.paystream.cli.sample.SampleWeek;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "dev", description = "Run Postgres, Kafka and every service on this machine.", showDefaultValues = true)
final class DevCommand implements Callable<Integer> {
    @Option(names = "--port", description = "The API's port, or 0 for any free one.")
    int port = 8080;

    @Option(names = "--data-dir", paramLabel = "<folder>", description = "Where the data is kept.")
    Path dataDir = DevInfo.DEFAULT_FOLDER;

    @Option(names = "--simulate", description = "Also run a simulator of each channel, with a test account ready.")
    boolean simulate;

    @Option(names = "--sample-data", description = "Fill a new data folder with a week of payments.")
    boolean sampleData;

    @Override
    public Integer call() throws InterruptedException, IOException {
        try (SampleWeek sample = SampleWeek.planIf(sampleData, dataDir);
                Simulation simulation = Simulation.startIf(simulate || Simulation.hasRunIn(dataDir), sample.clock());
                LocalStack stack = LocalStack.start(dataDir, port, simulation, sample.clock())) {
            sample.play(stack.info());
            System.out.print(welcome(stack.info()) + PayCommand.hint(simulation.simulators(), dataDir));
            System.out.print(stack.signInHint());
            System.out.flush();
            Thread.currentThread().join();
        }
        return 0;
    }

    // Keys are read from the file, not printed, since this output often ends up in a log.
    private String welcome(DevInfo info) {
        return """
                Paystream is ready at %1$s. Ctrl-C stops it.
                Keys and addresses are in %2$s.

                Take a test payment from another terminal:

                  dev() { sed -n "s/.*\\"$1\\" *: *\\"\\([^\\"]*\\)\\".*/\\1/p" '%2$s'; }
                  API=%1$s/api/v2

                  curl -s $API/orders -H "Authorization: Bearer $(dev api_key)" \\
                    -d '{"biz_ref":"first-order","amount_minor":1000,"currency":"USD","subject":"Tea"}' |
                    grep -o 'http[^"]*/checkout/[^"]*'

                That prints the order's checkout_url. Open it in a browser, and pay with the test method.

                The whole API is described at %1$s/api/v2/openapi.json.
                """.formatted(
                        info.baseUrl(),
                        DevInfo.fileIn(dataDir).toAbsolutePath().toString().replace("'", "'\\''"));
    }
}
