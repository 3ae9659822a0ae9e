package io.paystream.system.input;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Api;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** A bad body gets a 4xx that names the cause, and harms nobody else. */
class BadBodyIT {
    private static final int MEBIBYTE = 1 << 20;

    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Shop shop = deployment.newShop();

    /** The body is text or bytes. The field is null if the whole body is at fault. */
    record Bad(String name, Object body, int status, String code, String field) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Bad> badOrders() {
        List<Bad> bad = new ArrayList<>();
        Stream.of(
                        "10.5",
                        "10.0",
                        "1e3",
                        "0",
                        "-0",
                        "-1",
                        "1000000000000000",
                        "9223372036854775808",
                        "18446744073709551617",
                        "1e999999999",
                        "\"1000\"",
                        "true",
                        "[1]")
                .forEach(amount -> bad.add(field("amount_minor", amount, "invalid_field")));
        Stream.of("\"\"", "\" \"", "1", "\"a\\u0000b\"", "\"a\\ud83cb\"", quoted("x".repeat(257)))
                .forEach(text -> {
                    bad.add(field("biz_ref", text, "invalid_field"));
                    bad.add(field("subject", text, "invalid_field"));
                });
        Stream.of("0", "-1", "1.5", "31622401", "9223372036854775807")
                .forEach(seconds -> bad.add(field("expires_in_seconds", seconds, "invalid_field")));
        Stream.of(
                        "javascript:alert(1)",
                        "/thanks",
                        "http://",
                        "http://local host/",
                        "http://user:pw@localhost/",
                        "http://localhost:99999/",
                        "http://localhost/" + "x".repeat(2048))
                .forEach(url -> bad.add(field("return_url", quoted(url), "invalid_field")));
        Stream.of(
                        "[]",
                        "\"text\"",
                        "{\"a\": [\"\\u0000\"]}",
                        "{\"\\u0000\": 1}",
                        "{\"a\": " + quoted("é".repeat(9000)) + "}")
                .forEach(metadata -> bad.add(field("metadata", metadata, "invalid_field")));
        Stream.of("biz_ref", "amount_minor", "currency", "subject")
                .forEach(name -> bad.add(field(name, "null", "missing_field")));
        bad.add(field("currency", "\"XXX\"", "unknown_currency"));
        bad.add(field("currency", "\"usd\"", "unknown_currency"));
        bad.add(field("method", "\"barter\"", "unknown_method"));
        bad.add(field("scene", "\"shop\"", "invalid_field"));
        bad.add(field("amount", "1000", "unknown_field"));
        bad.add(new Bad("unknown inner field", order("payer", "{\"name\": 1}"), 400, "unknown_field", "payer.name"));
        bad.addAll(badWholes());
        return bad;
    }

    private static List<Bad> badWholes() {
        String good = order("subject", "\"Tea\"");
        return List.of(
                whole("cut short", good.substring(0, 30), "malformed_json"),
                whole("a form", "biz_ref=1&amount_minor=1", "malformed_json"),
                whole("an array", "[" + good + "]", "malformed_json"),
                whole("null", "null", "malformed_json"),
                whole("two objects", good + good, "malformed_json"),
                whole("repeated field", good.replace("{", "{\"amount_minor\": 1, "), "malformed_json"),
                whole("raw NUL", order("subject", "\"a\0b\""), "malformed_json"),
                whole("NaN", order("amount_minor", "NaN"), "malformed_json"),
                whole("exponent beyond an int", order("metadata", "{\"a\": 1e99999999999}"), "malformed_json"),
                whole("invalid UTF-8", order("subject", "\"\u00ff\u00fe\""), "malformed_json"),
                whole("overlong UTF-8", order("subject", "\"a\u00c0\u00afb\""), "malformed_json"),
                whole("UTF-8 beyond Unicode", order("subject", "\"\u00f7\u00bf\u00bf\u00bf\""), "malformed_json"),
                whole("invalid UTF-32", "\0\0\0{\u00ff\u00ff\u00ff\u00ff\0\0", "malformed_json"),
                whole("UTF-32 in a strange byte order", "\0\0{\0\0\0}\0", "malformed_json"),
                new Bad("UTF-16", good.getBytes(UTF_16LE), 400, "malformed_json", null),
                whole(
                        "deep arrays",
                        order("metadata", "{\"a\": " + "[".repeat(100_000) + "]".repeat(100_000) + "}"),
                        "json_too_complex"),
                whole(
                        "deep objects",
                        order("metadata", "{\"a\":".repeat(32) + "1" + "}".repeat(32)),
                        "json_too_complex"),
                whole("long number", order("amount_minor", "9".repeat(100_000)), "json_too_complex"),
                whole("long name", order("x".repeat(100_000), "1"), "json_too_complex"),
                new Bad("over 1 MiB", padded(MEBIBYTE + 1), 413, "body_too_large", null));
    }

    @ParameterizedTest
    @MethodSource("badOrders")
    void refusalNamesTheCause(Bad bad) {
        Response refusal = shop.api().post("/orders", bad.body());

        assertRefused(refusal, bad.status(), bad.code());
        assertThat(refusal.json().path("field").stringValue(null)).isEqualTo(bad.field());
    }

    @Test
    void goodOrdersSentAmongBadOnesAreUnharmed() {
        List<Bad> bad = badOrders();

        List<Response> answers = together(
                2 * bad.size(),
                i -> shop.api()
                        .post(
                                "/orders",
                                i % 2 == 0 ? Shop.teaFields() : bad.get(i / 2).body()));

        for (int i = 0; i < answers.size(); i++) {
            assertThat(answers.get(i).status())
                    .as("%s", bad.get(i / 2))
                    .isEqualTo(i % 2 == 0 ? 201 : bad.get(i / 2).status());
        }
        assertThat(shop.client().orders()).hasSize(bad.size());
    }

    @Test
    void goodCallbacksSentAmongBadOnesAreUnharmed() {
        List<Order> orders = together(10, _ -> shop.order());

        List<Response> answers = together(20, i -> {
            FakeReport paid = FakeReport.paid(orders.get(i / 2));
            return deployment.fake().callback((i % 2 == 0 ? paid : paid.with("provider_ref", "\0")).json());
        });

        assertThat(answers)
                .map(Response::status)
                .isEqualTo(IntStream.range(0, 20)
                        .mapToObj(i -> i % 2 == 0 ? 200 : 400)
                        .toList());
        orders.forEach(order -> shop.awaitStatus(order, OrderStatus.PAID));
    }

    static List<String> ordersAtTheLimits() {
        return List.of(
                order("biz_ref", quoted("🍵".repeat(128))),
                order("subject", quoted("🍵".repeat(256))),
                order("expires_in_seconds", "31622400"),
                order("metadata", "{\"a\":" + quoted("x".repeat(16 * 1024 - 8)) + "}"),
                order("metadata", "{\"a\":".repeat(31) + "1" + "}".repeat(31)),
                order("metadata", "{\"big\": 1e999999999, \"small\": 1e-999999999}"),
                "\uFEFF" + order("subject", "\"After a byte order mark\""),
                padded(MEBIBYTE));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("ordersAtTheLimits")
    void orderAtALimitGoesAllTheWay(String body) {
        Receiver receiver = shop.listen("payment.succeeded");
        Order order = shop.client()
                .order(shop.api().create("/orders", body).get("order_no").asString());

        deployment.fake().pay(order);

        assertThat(receiver.await(1).get(0).event().data().get("metadata")).isEqualTo(order.metadata());
    }

    @Test
    void everyRouteBoundsItsBody() {
        byte[] large = padded(2 * MEBIBYTE).getBytes(UTF_8);

        assertThat(deployment.contract().routes())
                .filteredOn(route -> route.method().startsWith("P"))
                // A statement is a file, with a limit of its own.
                .filteredOn(route -> !route.path().endsWith("/statements"))
                .isNotEmpty()
                .allSatisfy(route -> {
                    Api caller = route.path().startsWith("/admin") ? deployment.admin() : shop.api();
                    assertRefused(caller.send(route.method(), route.with("fake"), large), 413, "body_too_large");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"url": "ftp://localhost/"}                                  | url
            {"url": "localhost/webhooks"}                                | url
            {"url": "http://localhost:0/"}                               | url
            {"url": "http://user@localhost/"}                            | url
            {"url": "http://localhost/\\r\\nX-Injected: 1"}              | url
            {"url": "http://localhost/", "event_types": []}              | event_types
            {"url": "http://localhost/", "event_types": ["order.eaten"]} | event_types
            {"url": "http://localhost/", "event_types": "order.created"} | event_types
            """)
    void badEndpointNamesItsField(String body, String field) {
        assertRefused(shop.api().post("/webhook-endpoints", body), 400, "invalid_field", field);
    }

    private static Bad field(String name, String json, String code) {
        return new Bad(name + " " + json.substring(0, Math.min(json.length(), 30)), order(name, json), 400, code, name);
    }

    /** Each character stands for one byte. */
    private static Bad whole(String name, String bytes, String code) {
        return new Bad(name, bytes.getBytes(ISO_8859_1), 400, code, null);
    }

    /** A good order, but for one field whose JSON is given. */
    private static String order(String name, String json) {
        Map<String, String> fields = new LinkedHashMap<>();
        Shop.teaFields()
                .forEach((field, value) -> fields.put(field, JsonMapper.shared().writeValueAsString(value)));
        fields.put(name, json);
        return fields.entrySet().stream()
                .map(field -> quoted(field.getKey()) + ": " + field.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String padded(int bytes) {
        String good = order("subject", "\"Tea\"");
        return good + " ".repeat(bytes - good.length());
    }

    private static String quoted(String text) {
        return '"' + text + '"';
    }
}
