package io.paystream.system.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.system.harness.Deployment;
import io.paystream.system.money.Desk;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;

/** A browser without an engine: it keeps cookies, follows no redirect, and fills in forms. */
final class Visitor {
    static final String PASSWORD = "correct horse battery";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Page(HttpResponse<String> response, Document html) {
        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        String location() {
            return header("Location");
        }

        String text() {
            return html.text();
        }

        /** What the page's own form would send. */
        Map<String, String> form() {
            Map<String, String> values = new LinkedHashMap<>();
            ((FormElement) html.expectFirst("form.entry"))
                    .formData()
                    .forEach(pair -> values.put(pair.key(), pair.value()));
            return values;
        }
    }

    private final String baseUrl;
    final Map<String, String> cookies = new ConcurrentHashMap<>();
    final Map<String, String> headers = new HashMap<>();

    Visitor(String baseUrl) {
        this.baseUrl = baseUrl;
    }

    /** Gives the operator the usual password, and gives their name. */
    static String givePassword(Desk operator) {
        return operator.send("PUT", "/me/password", "{'credentials': {'password': ?}}", PASSWORD)
                .requireSuccess()
                .json()
                .get("name")
                .asString();
    }

    static Visitor signedIn(Deployment deployment, Desk operator) {
        var visitor = new Visitor(deployment.variable("PAYSTREAM_PUBLIC_URL"));
        assertThat(visitor.signIn(givePassword(operator), PASSWORD).location()).isEqualTo("/console");
        return visitor;
    }

    Page signIn(String name, String password) {
        return submit("/console/sign-in", Map.of("name", name, "password", password));
    }

    boolean isSignedIn() {
        return get("/console/test/me").status() == 200;
    }

    Page get(String pathOrUrl) {
        return send(HttpRequest.newBuilder(URI.create(baseUrl).resolve(pathOrUrl)));
    }

    /** Opens a form, changes these inputs, and sends it. */
    Page submit(String path, Map<String, String> typed) {
        Page page = get(path);
        Map<String, String> values = page.form();
        values.putAll(typed);
        return post(page.html().expectFirst("form.entry").attr("action"), values);
    }

    Page post(String path, Map<String, String> values) {
        return post(
                path,
                "application/x-www-form-urlencoded",
                values.entrySet().stream()
                        .map(value -> URLEncoder.encode(value.getKey(), UTF_8) + "="
                                + URLEncoder.encode(value.getValue(), UTF_8))
                        .collect(Collectors.joining("&")));
    }

    Page post(String path, String contentType, String body) {
        return send(HttpRequest.newBuilder(URI.create(baseUrl + path))
                .header("Content-Type", contentType)
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private Page send(HttpRequest.Builder request) {
        headers.forEach(request::header);
        request.header(
                "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        for (String cookie : response.headers().allValues("Set-Cookie")) {
            String[] pair = cookie.replaceFirst(";.*", "").split("=", 2);
            cookies.compute(pair[0], (_, _) -> pair[1].isEmpty() ? null : pair[1]);
        }
        return new Page(response, Jsoup.parse(response.body(), baseUrl));
    }
}
