package io.paystream.bench;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Times a statement from its upload to its completed run, while payments go on at a steady rate. */
final class ReconciliationScenario {
    private static final int PAYMENTS_PER_SECOND = 100;
    private static final Duration LIMIT = Duration.ofMinutes(10);
    private static final Duration POLL_EVERY = Duration.ofMillis(100);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Shop shop;
    private final Admin admin;
    private final Target target;
    private final Options options;
    private final Report report;
    private long startNanos;
    private long started;
    private long lastWebhookNanos;
    private long longestSilenceNanos;

    ReconciliationScenario(Shop shop, Target target, Options options, Report report) {
        this.shop = shop;
        this.admin = shop.admin;
        this.target = target;
        this.options = options;
        this.report = report;
    }

    void run() {
        Shop payer = shop.another(options.connections());
        try {
            Duration few = measure(options.size() / 10, payer);
            Duration many = measure(options.size(), payer);
            report.row(
                    "  time, many rows to few",
                    Report.ratio((double) many.toNanos(), (double) few.toNanos()),
                    "target about 10x or less");
        } catch (SQLException | IOException e) {
            throw new BenchmarkException("reconciliation: " + e.getMessage(), e);
        }
        payer.endpoint.remove();
    }

    private Duration measure(int rows, Shop payer) throws SQLException, IOException {
        String name = "Reconcile " + Report.whole(rows) + " rows";
        report.progress(name + ": booking their payments");
        var day = newDay(rows);
        Path file = Files.createTempFile("paystream-statement-", ".csv");
        try {
            day.book(target);
            day.writeStatement(file);
            long finishedBefore = payer.tally.finished();
            beginPaying(payer);
            String path = "/admin/reconciliations/" + upload(day, file, payer);
            report.progress(name + ": accepted after " + Report.seconds(elapsed()));
            JsonNode run = awaitCompletion(path, payer);
            Duration took = elapsed();
            double rate = (payer.tally.finished() - finishedBefore) * 1e9 / took.toNanos();
            payer.drain();
            new Audit(options, report).requireClean("reconciliation", payer);
            requireExactlyTheSeeded(run.path("summary"), rows);
            report.row(
                    name,
                    Report.seconds(took),
                    "from upload to result, the differences exact; target under 30 s for a million; max heap "
                            + Report.megabytes(Runtime.getRuntime().maxMemory()));
            report.row(
                    "  whole payments meanwhile",
                    Report.whole(rate) + "/s",
                    "of " + PAYMENTS_PER_SECOND + "/s offered; longest gap between webhooks "
                            + Report.millis(longestSilenceNanos / 1000.0));
            return took;
        } finally {
            Files.delete(file);
        }
    }

    /** Yesterday, on another merchant's own account, once the channel's own empty statement is out of the way. */
    private StatementDay newDay(int rows) {
        LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(1);
        String accountId = Admin.required(
                admin.call(admin.api.post(
                        "/admin/channel-accounts",
                        "{\"method\":\"fake\",\"mode\":\"test\",\"merchant_id\":\""
                                + admin.newMerchant().id() + "\",\"credentials\":{\"secret\":\"" + UUID.randomUUID()
                                + "\"},\"reconciliation\":{\"start_date\":\"" + day + "\",\"fee_bps\":" + Admin.FEE_BPS
                                + "}}")),
                "id");
        startNanos = System.nanoTime();
        while (admin.call(admin.api.get("/admin/reconciliations?status=completed&account_id=" + accountId))
                .path("data")
                .isEmpty()) {
            requireInTime();
            shop.loop.runFor(POLL_EVERY);
        }
        return new StatementDay(accountId, day, rows);
    }

    /** Streamed by the JDK's client, since the benchmark's own would hold the whole file in the gateway's heap. */
    private String upload(StatementDay day, Path file, Shop payer) throws IOException {
        String path = admin.api.fullPath("/admin/channel-accounts/" + day.accountId() + "/statements?day=" + day.day());
        CompletableFuture<HttpResponse<String>> answer = http.sendAsync(
                HttpRequest.newBuilder(target.baseUrl().resolve(path))
                        .header("Authorization", "Bearer " + target.adminKey())
                        .POST(HttpRequest.BodyPublishers.ofFile(file))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        while (!answer.isDone()) {
            keepPaying(payer);
        }
        if (answer.isCompletedExceptionally() || answer.join().statusCode() != 202) {
            throw new IOException("the upload failed: "
                    + answer.handle((refusal, failure) -> refusal == null ? failure : refusal.body())
                            .join());
        }
        return JsonText.required(answer.join().body(), "id");
    }

    private JsonNode awaitCompletion(String path, Shop payer) {
        String shown = "";
        while (true) {
            JsonNode run = admin.call(admin.api.get(path));
            String status = Admin.required(run, "status");
            if (status.equals("completed")) {
                return run;
            }
            if (status.equals("refused")) {
                throw new BenchmarkException("reconciliation: " + run.path("problem"));
            }
            if (!status.equals(shown)) {
                shown = status;
                report.progress("  " + status + " after " + Report.seconds(elapsed()));
            }
            keepPaying(payer);
        }
    }

    private void beginPaying(Shop payer) {
        startNanos = System.nanoTime();
        started = 0;
        lastWebhookNanos = startNanos;
        longestSilenceNanos = 0;
        payer.onFinished(_ -> {
            long now = System.nanoTime();
            longestSilenceNanos = Math.max(longestSilenceNanos, now - lastWebhookNanos);
            lastWebhookNanos = now;
        });
    }

    private void keepPaying(Shop payer) {
        requireInTime();
        long due = elapsed().plus(POLL_EVERY).toMillis() * PAYMENTS_PER_SECOND / 1000;
        for (; started < due && payer.tally.unfinished() < options.maxUnfinished(); started++) {
            payer.startPayment();
        }
        shop.loop.runFor(POLL_EVERY);
    }

    private static void requireExactlyTheSeeded(JsonNode summary, int rows) {
        int amounts = rows / StatementDay.ONE_WRONG_IN;
        int missing = (rows + StatementDay.ONE_WRONG_IN / 2) / StatementDay.ONE_WRONG_IN;
        JsonNode found = summary.path("differences");
        if (summary.path("matched").asLong(-1) != rows - amounts - missing
                || found.path("amount").asInt(0) != amounts
                || found.path("missing_here").asInt(0) != missing
                || found.path("missing_there").asInt(0) != missing) {
            throw new BenchmarkException("reconciliation: other differences were found than were seeded: " + summary);
        }
    }

    private void requireInTime() {
        if (elapsed().compareTo(LIMIT) > 0) {
            throw new BenchmarkException("reconciliation: a run had not ended after " + Report.seconds(LIMIT));
        }
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
