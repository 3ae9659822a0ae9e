package io.paystream.bench;

import io.paystream.bench.http.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Times every read in the gateway's OpenAPI document that needs no parameter, so that none is overlooked. */
final class ListWalk {
    private static final int SAMPLES = 9;

    private final Shop shop;
    private final Report report;

    ListWalk(Shop shop, Report report) {
        this.shop = shop;
        this.report = report;
    }

    void run() {
        Map<String, Double> medians = new HashMap<>();
        JsonNode routes = shop.admin.call(shop.api.get("/openapi.json")).path("paths");
        for (String path : routes.propertyNames()) {
            // Verifying reads every row by design, and is timed where it judges the run.
            if (routes.path(path).has("get") && !path.contains("{") && !path.equals("/admin/verify")) {
                Request request = (path.startsWith("/admin") ? shop.admin.api : shop.api).get(path);
                if (shop.connections.call(request).isSuccess()) {
                    medians.put(
                            path,
                            Report.median(Stream.generate(() -> micros(request))
                                    .limit(SAMPLES)
                                    .toList()));
                }
            }
        }
        report.slowest("Reads without parameters", medians, "p50");
    }

    private double micros(Request request) {
        long startNanos = System.nanoTime();
        shop.admin.answerTo(request);
        return (System.nanoTime() - startNanos) / 1000.0;
    }
}
