package io.paystream.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A loopback server with the gateway's payment path, which can be told to get its fifth payment wrong. */
final class StandInGateway implements AutoCloseable {
    enum Fault {
        NONE,
        LOSE,
        LOSE_ALL,
        DOUBLE,
        REPEAT,
        FORGE,
        REFUSE,
        VIOLATE
    }

    private static final String FAULTY_ORDER = "pay-4";

    final Set<String> paid = ConcurrentHashMap.newKeySet();
    private final Fault fault;
    private final HttpServer server;
    private final ExecutorService notifier = Executors.newSingleThreadExecutor();
    private volatile Socket webhooks;

    StandInGateway(Fault fault) throws IOException {
        this.fault = fault;
        // Otherwise each answer waits 40 ms for an acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/v2/", this::handle);
        server.start();
    }

    Target target(String adminKey) {
        return new Target(
                URI.create("http://localhost:" + server.getAddress().getPort()), adminKey, "fake-secret", "", "", "");
    }

    private void handle(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        JsonNode json = JsonMapper.shared().readTree(body);
        String path = exchange.getRequestURI().getPath().substring("/api/v2".length());
        String key = path.startsWith("/admin") ? "Bearer admin-key" : "Bearer app-key";
        if (path.equals("/callback/fake")) {
            boolean signed = hmac("fake-secret", body)
                    .equals(exchange.getRequestHeaders().getFirst("X-Fake-Sign"));
            answer(exchange, signed ? pay(json.path("provider_ref").asString().substring("ref-".length())) : 401, "{}");
        } else if (key.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            answer(exchange, 200, route(exchange.getRequestMethod() + " " + path, json));
        } else {
            answer(exchange, 401, "{\"code\": \"unauthorized\"}");
        }
    }

    private String route(String call, JsonNode json) throws IOException {
        return switch (call) {
            case "POST /admin/merchants" -> "{\"id\": \"m1\"}";
            case "POST /admin/apps" -> "{\"id\": \"a1\", \"api_key\": \"app-key\"}";
            case "POST /webhook-endpoints" -> {
                URI url = URI.create(json.path("url").asString());
                webhooks = new Socket(url.getHost(), url.getPort());
                yield "{\"id\": \"w1\", \"secret\": \"whsec_1\"}";
            }
            case "POST /orders" ->
                "{\"order_no\": \"o1\", \"attempts\": [{\"provider_ref\": \"ref-"
                        + json.path("biz_ref").asString() + "\"}]}";
            case "GET /openapi.json" ->
                "{\"paths\": {\"/orders\": {\"get\": {}}, \"/orders/{order_no}\": {\"get\": {}}}}";
            case "GET /admin/verify" ->
                fault == Fault.VIOLATE
                        ? "{\"ok\": false, \"checks\": [{\"name\": \"ledger\", \"ok\": false, \"violations\": [\"off by 1\"]}]}"
                        : "{\"ok\": true, \"checks\": []}";
            default ->
                "{\"order_no\": \"o1\", \"refund_no\": \"r1\", \"data\": [{\"event_id\": \"e1\"}], \"next_cursor\": null}";
        };
    }

    private int pay(String bizRef) {
        Fault now = bizRef.equals(FAULTY_ORDER) || fault == Fault.LOSE_ALL ? fault : Fault.NONE;
        if (now == Fault.REFUSE) {
            return 503;
        }
        paid.add(bizRef);
        if (now != Fault.LOSE && now != Fault.LOSE_ALL) {
            deliver(bizRef, "evt_" + bizRef, now == Fault.FORGE ? "whsec_2" : "whsec_1");
        }
        if (now == Fault.REPEAT || now == Fault.DOUBLE) {
            deliver(bizRef, now == Fault.REPEAT ? "evt_" + bizRef : "evt_other", "whsec_1");
        }
        return 200;
    }

    private void deliver(String bizRef, String eventId, String secret) {
        String body = "{\"app_id\": \"a1\", \"data\": {\"biz_ref\": \"" + bizRef + "\"}, \"id\": \"" + eventId
                + "\", \"event_type\": \"payment.succeeded\"}";
        String request =
                "POST / HTTP/1.1\r\nx-pay-system: paystream\r\nX-Pay-Event: payment.succeeded\r\nX-Pay-Timestamp: 1\r\nX-Pay-Nonce: n\r\nX-Pay-Sign: v1="
                        + hmac(secret, "paystream\npayment.succeeded\n1\nn\n" + body) + "\r\nContent-Length: "
                        + body.length() + "\r\n\r\n" + body;
        notifier.execute(() -> {
            try {
                webhooks.getOutputStream().write(request.getBytes(UTF_8));
                webhooks.getInputStream().readNBytes("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".length());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static void answer(HttpExchange exchange, int status, String json) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(json.getBytes(UTF_8));
        exchange.close();
    }

    private static String hmac(String secret, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        server.stop(0);
        notifier.shutdownNow();
        if (webhooks != null) {
            webhooks.close();
        }
    }
}
