package io.paystream.cli;

import io.paystream.cli.local.DevInfo;
import io.paystream.client.OutcomeUnknownException;
import io.paystream.client.PaystreamClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "verify", description = "Check the promises against a running system. Exits 1 if any is broken.")
final class VerifyCommand implements Callable<Integer> {
    @Option(
            names = "--data-dir",
            paramLabel = "<folder>",
            description = "The folder of a running `paystream dev`. Default: ${DEFAULT-VALUE}")
    Path dataDir = DevInfo.DEFAULT_FOLDER;

    @Option(names = "--url", description = "A deployed API instead, with its admin key in PAYSTREAM_ADMIN_KEY.")
    @Nullable
    String url;

    @Override
    public Integer call() {
        if (url != null) {
            String adminKey = System.getenv("PAYSTREAM_ADMIN_KEY");
            if (adminKey == null || adminKey.isBlank()) {
                throw new IllegalStateException("--url needs an admin key in PAYSTREAM_ADMIN_KEY.");
            }
            return verify(url, adminKey, "");
        }
        DevInfo info = DevInfo.ofRunning(dataDir)
                .orElseThrow(() -> new IllegalStateException(
                        "No `paystream dev` is running on " + dataDir + ". Start one, or give --data-dir or --url."));
        return verify(info.baseUrl(), info.adminKey(), "");
    }

    static int verify(String baseUrl, String adminKey, String indent) {
        JsonNode verdict;
        try {
            verdict = PaystreamClient.builder(baseUrl, adminKey)
                    .timeout(Duration.ofMinutes(30))
                    .build()
                    .send("GET", "/admin/verify", null, Map.of())
                    .requireSuccess()
                    .json();
        } catch (OutcomeUnknownException _) {
            throw new IllegalStateException("Paystream does not answer at " + baseUrl + ".");
        }
        for (JsonNode check : verdict.required("checks")) {
            System.out.println(indent
                    + (check.required("ok").asBoolean() ? "ok      " : "BROKEN  ")
                    + check.required("name").asString());
            check.required("violations")
                    .forEach(violation -> System.out.println(indent + "          " + violation.asString()));
        }
        return verdict.required("ok").asBoolean() ? 0 : 1;
    }
}
