package io.paystream.simulators.stripe;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.paystream.simulators.stripe.Faults.Fault;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;

/** The API's HTTP side: routing, the log and the faults. */
final class ApiHandler implements HttpHandler {
    private final Api api;
    private final Faults faults;
    private final RequestLog log;
    private final Clock clock;

    ApiHandler(Api api, Faults faults, RequestLog log, Clock clock) {
        this.api = api;
        this.faults = faults;
        this.log = log;
        this.clock = clock;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Optional<ApiRequest> request = read(exchange);
            if (request.isEmpty()) {
                write(
                        exchange,
                        ApiError.withStatus(404, null, "Unrecognized request URL.")
                                .reply());
                return;
            }
            log.add(request.get());
            if (faults.isOutage()) {
                breakOff(exchange);
            } else {
                serve(exchange, request.get());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve(HttpExchange exchange, ApiRequest request) throws IOException, InterruptedException {
        Fault fault = faults.take(request.operation()).orElse(null);
        Reply reply = fault instanceof Fault.Reject reject ? reject.reply() : api.answer(request);
        if (fault instanceof Fault.Hold hold) {
            hold.reply().hold();
        }
        if (fault instanceof Fault.Drop) {
            breakOff(exchange);
        } else {
            write(exchange, reply);
        }
    }

    /** Begins a reply and cuts it short: a client would take silence for a stale connection, and quietly ask again. */
    private static void breakOff(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(200, 1);
        exchange.getResponseBody().flush();
    }

    private Optional<ApiRequest> read(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        String methodAndPath =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        for (Operation operation : Operation.values()) {
            Matcher route = operation.match(methodAndPath);
            if (route.matches()) {
                return Optional.of(new ApiRequest(
                        clock.instant(),
                        System.nanoTime(),
                        operation,
                        route.groupCount() == 1 ? route.group(1) : null,
                        headers(exchange),
                        operation.onlyReads()
                                ? Objects.toString(exchange.getRequestURI().getRawQuery(), "")
                                : body,
                        exchange.getRemoteAddress().getPort()));
            }
        }
        return Optional.empty();
    }

    private static Map<String, String> headers(HttpExchange exchange) {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
        return headers;
    }

    private static void write(HttpExchange exchange, Reply reply) throws IOException {
        byte[] body = reply.body().get().toString().getBytes(StandardCharsets.UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.getResponseHeaders().set("Request-Id", Ids.next("req_"));
        if (reply.replayed()) {
            exchange.getResponseHeaders().set("Idempotent-Replayed", "true");
        }
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
    }
}
