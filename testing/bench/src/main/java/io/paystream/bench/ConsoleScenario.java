package io.paystream.bench;

import java.net.CookieManager;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Fills the database with orders, signs in to the console, and times one page of each kind that its links lead to. */
final class ConsoleScenario {
    private static final int MERCHANTS = 20;
    private static final int SAMPLES = 9;
    private static final Pattern LINK = Pattern.compile("href=\"(/console/(?:test|live)/[^\"]*)\"");
    private static final Pattern CSRF = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    private final Admin admin;
    private final Target target;
    private final int orders;
    private final Report report;
    private final HttpClient browser = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    ConsoleScenario(Shop shop, Target target, Options options, Report report) {
        this.admin = shop.admin;
        this.target = target;
        this.orders = options.size();
        this.report = report;
    }

    void run() {
        report.progress("Writing " + Report.whole(orders) + " orders");
        List<String> merchants =
                Stream.generate(() -> admin.newMerchant().id()).limit(MERCHANTS).toList();
        try (ConsoleSeeder seeder = new ConsoleSeeder(target)) {
            seeder.seed(
                    orders,
                    merchants,
                    Admin.required(
                            admin.call(admin.api.get("/admin/channel-accounts?method=fake"))
                                    .at("/data/0"),
                            "id"));
        } catch (SQLException e) {
            throw new BenchmarkException("console: " + e.getMessage(), e);
        }
        signIn();
        Map<String, String> pages = crawl();
        report.progress("Timing " + pages.size() + " pages");
        Map<String, Double> medians = new HashMap<>();
        pages.forEach((kind, path) -> medians.put(
                kind,
                Report.median(Stream.generate(() -> micros(path)).limit(SAMPLES).toList())));
        report.slowest("Console pages", medians, "p50 at " + Report.whole(orders) + " orders; target 200 ms or less");
    }

    /** Gives a path for each kind of page. Downloads are not pages. */
    private Map<String, String> crawl() {
        Deque<String> found = new ArrayDeque<>(List.of("/console/test/overview", "/console/live/overview"));
        Stream.of("seeded-1", "session-2", "return-1", "receipt-c4ca4238a0b923820dcc509a6f75849b", "nothing")
                .forEach(reference -> found.add("/console/test/search?q=" + reference));
        Map<String, String> pages = new TreeMap<>();
        while (!found.isEmpty()) {
            String path = found.remove();
            String kind = path.substring("/console/".length())
                    .replaceAll("(?<=[/=])[^/=&?]*([0-9A-Z]{22}|%3A)[^/&?]*", "*")
                    .replaceAll("(cursor|from|to|day)=[^&]*", "$1=*");
            if (!path.matches(".*(lang=|/download|/export|/file$).*") && pages.putIfAbsent(kind, path) == null) {
                LINK.matcher(send(request(path)))
                        .results()
                        .forEach(link -> found.add(link.group(1).replace("&amp;", "&")));
            }
        }
        return pages;
    }

    private void signIn() {
        String name = "bench-" + UUID.randomUUID();
        String password = UUID.randomUUID().toString();
        JsonNode operator =
                admin.call(admin.api.post("/admin/operators", "{\"name\":\"" + name + "\",\"role\":\"admin\"}"));
        admin.call(new Api(target, Admin.required(operator, "admin_key"))
                .send("PUT", "/admin/me/password", "{\"credentials\":{\"password\":\"" + password + "\"}}"));
        String token = CSRF.matcher(send(request("/console/sign-in")))
                .results()
                .findFirst()
                .orElseThrow(() -> new BenchmarkException("console: the sign-in page has no form"))
                .group(1);
        send(request("/console/sign-in")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "name=" + name + "&password=" + password + "&_csrf=" + token)));
    }

    private double micros(String path) {
        long start = System.nanoTime();
        send(request(path));
        return (System.nanoTime() - start) / 1000.0;
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(target.baseUrl().resolve(path)).timeout(Duration.ofSeconds(60));
    }

    private String send(HttpRequest.Builder request) {
        HttpResponse<String> response = browser.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        if (response.statusCode() != 200) {
            throw new BenchmarkException("console: " + response.uri() + " answered " + response.statusCode());
        }
        return response.body();
    }
}
