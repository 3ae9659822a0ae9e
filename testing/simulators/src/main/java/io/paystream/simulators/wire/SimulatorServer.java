package io.paystream.simulators.wire;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A server on a free loopback port. It can be down, and can lose or hold back the reply to a request that it executed. */
@SuppressWarnings("ArrayRecordComponent") // Signatures cover the bytes, and messages are never compared.
public final class SimulatorServer implements AutoCloseable {
    static {
        // The JDK reads these once, when its first server starts. Without nodelay each reply waits 40 ms for an ACK.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxIdleConnections", "4096");
    }

    public record Request(String method, URI uri, Headers headers, byte[] body) {
        public String text() {
            return new String(body, StandardCharsets.UTF_8);
        }
    }

    public record Response(int status, Map<String, String> headers, byte[] body) {
        public static Response of(int status, String contentType, String body) {
            return new Response(status, Map.of("Content-Type", contentType), body.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Without a release, the reply is lost. */
    private record Fault(
            Predicate<Request> strikes, @Nullable CompletableFuture<Void> release) {}

    private final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("simulator").daemon().factory());
    private final HttpServer server;
    private volatile boolean outage;

    public SimulatorServer(Function<Request, Response> handler) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> serve(exchange, handler));
        server.setExecutor(threads);
        server.start();
    }

    /** Without a slash at its end. */
    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** While on, connections are closed unanswered and nothing is executed. */
    public void setOutage(boolean outage) {
        this.outage = outage;
    }

    /** Executes the next such request, and breaks off its reply. */
    public void loseNextReply(Predicate<Request> which) {
        faults.add(new Fault(which, null));
    }

    /** Executes the next such request, and answers it only once the returned action has run. */
    public Runnable holdNextReply(Predicate<Request> which) {
        var release = new CompletableFuture<Void>();
        faults.add(new Fault(which, release));
        return () -> release.complete(null);
    }

    /** Ends the outage, and forgets faults that have not struck. */
    public void clearFaults() {
        outage = false;
        faults.clear();
    }

    private void serve(HttpExchange exchange, Function<Request, Response> handler) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (outage) {
                return;
            }
            var request = new Request(
                    exchange.getRequestMethod(), exchange.getRequestURI(), exchange.getRequestHeaders(), body);
            Fault fault = takeFault(request);
            Response response = handler.apply(request);
            if (fault != null && fault.release() == null) {
                // Begun and cut short: a client would take silence for a stale connection, and quietly ask again.
                exchange.sendResponseHeaders(200, 1);
                exchange.getResponseBody().flush();
                return;
            }
            if (fault != null && fault.release() != null) {
                fault.release().join();
            }
            response.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(response.status(), response.body().length == 0 ? -1 : response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }

    private @Nullable Fault takeFault(Request request) {
        for (Fault fault : faults.toArray(Fault[]::new)) {
            if (fault.strikes().test(request) && faults.remove(fault)) {
                return fault;
            }
        }
        return null;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
