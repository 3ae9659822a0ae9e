package io.paystream.cli;

import io.paystream.cli.local.DevInfo;
import io.paystream.cli.local.Simulation;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.PaystreamClient;
import io.paystream.client.Session;
import io.paystream.core.common.Json;
import io.paystream.simulators.all.Simulators;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pay",
        description = "Play the payer of an order, on a running dev --simulate.",
        showDefaultValues = true)
final class PayCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);

    @Parameters(
            paramLabel = "<order>",
            description = "The order_no or biz_ref of an order of the test app.",
            showDefaultValue = Visibility.NEVER)
    String name = "";

    @Option(names = "--data-dir", paramLabel = "<folder>", description = "The folder that dev runs on.")
    Path dataDir = DevInfo.DEFAULT_FOLDER;

    /** What {@code dev} prints about it, after its own example has defined {@code dev} and {@code API}. */
    static String hint(Simulators simulators, Path dataDir) {
        String folder = dataDir.equals(DevInfo.DEFAULT_FOLDER)
                ? ""
                : " --data-dir '" + dataDir.toAbsolutePath().toString().replace("'", "'\\''") + "'";
        return simulators.all().isEmpty() ? "" : """

                These methods are simulated, and need no credentials: %s.
                Order through one, and play its payer:

                  curl -s $API/orders -H "Authorization: Bearer $(dev api_key)" \\
                    -d '{"biz_ref":"simulated-order","amount_minor":820,"currency":"CNY","subject":"Tea","method":"wechat"}'
                  ./paystream pay simulated-order%s
                """.formatted(String.join(", ", simulators.methods()), folder);
    }

    @Override
    public Integer call() throws InterruptedException {
        DevInfo info = DevInfo.ofRunning(dataDir)
                .orElseThrow(() -> new IllegalStateException(
                        "Nothing is running on " + dataDir + ". Start paystream dev --simulate, or give --data-dir."));
        PaystreamClient app =
                PaystreamClient.builder(info.baseUrl(), info.apiKey()).build();
        Order order = app.findOrder(name).orElseGet(() -> app.order(name));
        Session session = order.session();
        if (session == null) {
            throw new IllegalStateException(
                    "Order " + order.orderNo() + " is " + order.status() + ", and has no open session to pay.");
        }
        Simulation.pay(dataDir, Objects.requireNonNull(order.method()), Json.MAPPER.valueToTree(session));

        // A chain takes a few blocks.
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (app.order(order.orderNo()).status() != OrderStatus.PAID) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException(
                        "The payer has paid, but the order is not paid yet. See the log of dev.");
            }
            Thread.sleep(LOOK_EVERY);
        }
        System.out.println("Order " + order.orderNo() + " is paid through " + order.method() + ".");
        return 0;
    }
}
