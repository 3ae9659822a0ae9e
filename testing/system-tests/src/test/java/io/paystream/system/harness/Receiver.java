package io.paystream.system.harness;

import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.paystream.client.CreatedWebhookEndpoint;
import io.paystream.client.Delivery;
import io.paystream.client.EndpointCalls;
import io.paystream.client.NewWebhookEndpoint;
import io.paystream.client.PaystreamClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** A registered webhook endpoint on loopback. It records every request, and acknowledges unless told otherwise. */
public final class Receiver implements AutoCloseable {
    /** As a status, drops the connection instead of answering. */
    public static final int NO_ANSWER = 0;

    public record Reply(int status, Map<String, String> headers, String body) {}

    private final PaystreamClient client;
    private final Contract contract;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final CreatedWebhookEndpoint endpoint;
    private final List<Webhook> received = new CopyOnWriteArrayList<>();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger mostInFlight = new AtomicInteger();
    private volatile Function<Webhook, Reply> reply = _ -> new Reply(204, Map.of(), "");
    private volatile Predicate<Webhook> held = _ -> false;
    private volatile CompletableFuture<Void> released = CompletableFuture.completedFuture(null);

    Receiver(PaystreamClient client, Contract contract, String host, String... eventTypes) {
        this.client = client;
        this.contract = contract;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::receive);
        server.setExecutor(threads);
        server.start();
        var wanted = NewWebhookEndpoint.at(
                "http://" + host + ":" + server.getAddress().getPort() + "/webhooks");
        try {
            endpoint = client.createWebhookEndpoint(eventTypes.length == 0 ? wanted : wanted.eventTypes(eventTypes));
        } catch (RuntimeException e) {
            server.stop(0);
            throw e;
        }
    }

    public CreatedWebhookEndpoint endpoint() {
        return endpoint;
    }

    /** Manages the endpoint, as its app. */
    public EndpointCalls calls() {
        return client.webhookEndpoint(endpoint.id());
    }

    /** Ends any hanging. A redirect points back at this receiver. */
    public void answer(int httpStatus) {
        answer(_ -> httpStatus);
    }

    public void answer(ToIntFunction<Webhook> httpStatus) {
        reply(webhook -> new Reply(httpStatus.applyAsInt(webhook), Map.of("Location", "/elsewhere"), ""));
    }

    public void reply(Function<Webhook, Reply> next) {
        reply = next;
        released.complete(null);
    }

    /** Holds every request until the next {@link #answer}. */
    public void hang() {
        hang(_ -> true);
    }

    public void hang(Predicate<Webhook> which) {
        held = which;
        released = new CompletableFuture<>();
    }

    public int inFlight() {
        return inFlight.get();
    }

    public int mostInFlight() {
        return mostInFlight.get();
    }

    /** Waits until the endpoint has so many deliveries in this state, and gives them. */
    public List<Delivery> awaitDeliveries(Delivery.Status status, int count) {
        return eventually(
                () -> calls().deliveries(status).stream().toList(),
                found -> assertThat(found).hasSize(count));
    }

    /** Waits until at least so many tries of the event are recorded. */
    public Delivery awaitTries(String eventId, int count) {
        return eventually(
                () -> calls().delivery(eventId),
                delivery -> assertThat(delivery.tries()).hasSizeGreaterThanOrEqualTo(count));
    }

    /** Every request so far, in the order of arrival, each checked against the contract. */
    public List<Webhook> received() {
        List<Webhook> all = List.copyOf(received);
        all.forEach(webhook -> contract.checkWebhook(webhook.headers(), webhook.body()));
        return all;
    }

    /** Waits for at least so many requests, and gives all. */
    public List<Webhook> await(int count) {
        atLeast(count, () -> List.copyOf(received));
        return received();
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            var webhook = new Webhook(
                    HttpHeaders.of(exchange.getRequestHeaders(), (_, _) -> true),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    Instant.now());
            mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            received.add(webhook);
            if (held.test(webhook)) {
                released.join();
            }
            Reply answer = reply.apply(webhook);
            inFlight.decrementAndGet();
            if (answer.status() != NO_ANSWER) {
                byte[] body = answer.body().getBytes(UTF_8);
                answer.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    /** Also removes the endpoint, or its retries could reach whoever gets this port next. */
    @Override
    public void close() {
        released.complete(null);
        try {
            client.send("DELETE", "/webhook-endpoints/" + endpoint.id(), null, Map.of());
        } finally {
            server.stop(0);
            threads.shutdownNow();
        }
    }
}
