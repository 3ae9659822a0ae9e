package io.paystream.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.paystream.embedded.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy that makes a channel lose both guards against a second refund: its idempotency keys and its look-up. */
final class ForgetfulChannel implements AutoCloseable {
    private static final byte[] NO_REFUNDS =
            "{\"object\":\"list\",\"url\":\"/v1/refunds\",\"has_more\":false,\"data\":[]}".getBytes(UTF_8);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(Loopback.at(0), 128);
    private final String channel;

    ForgetfulChannel(String channel) throws IOException {
        this.channel = channel;
        server.createContext("/", this::forward);
        server.setExecutor(threads);
        server.start();
    }

    String address() {
        return "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
    }

    /** A reply that the channel drops is dropped here too. */
    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean refunds = exchange.getRequestURI().getPath().equals("/v1/refunds");
            if (refunds && exchange.getRequestMethod().equals("GET")) {
                reply(exchange, 200, NO_REFUNDS);
                return;
            }
            var request = HttpRequest.newBuilder(URI.create(channel + exchange.getRequestURI()))
                    .method(
                            exchange.getRequestMethod(),
                            HttpRequest.BodyPublishers.ofByteArray(
                                    exchange.getRequestBody().readAllBytes()));
            exchange.getRequestHeaders().forEach((name, values) -> {
                if (name.matches("(?i)authorization|content-type|stripe-.*")
                        || (!refunds && name.equalsIgnoreCase("Idempotency-Key"))) {
                    request.header(name, values.get(0));
                }
            });
            HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            reply(exchange, response.statusCode(), response.body());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
