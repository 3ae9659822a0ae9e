package io.paystream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.paystream.cli.local.DevInfo;
import io.paystream.cli.local.FakeSignature;
import io.paystream.cli.local.LocalStack;
import io.paystream.client.Event;
import io.paystream.client.NewOrder;
import io.paystream.client.NewWebhookEndpoint;
import io.paystream.client.Order;
import io.paystream.client.PaystreamClient;
import io.paystream.client.WebhookVerifier;
import io.paystream.core.common.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;

/** Plays both the business system and the channel. */
@Command(name = "demo", description = "Take one payment from order to verified webhook on a throw-away stack.")
final class DemoCommand implements Callable<Integer> {
    private record Webhook(String body, Map<String, List<String>> headers) {}

    private final BlockingQueue<Webhook> received = new LinkedBlockingQueue<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println("1. Starting Postgres, Kafka and the four services in a temporary folder");
        HttpServer shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        shop.createContext("/", this::receive);
        shop.start();
        try (LocalStack stack = LocalStack.startThrowAway()) {
            return takePayment(
                    stack.info(), "http://127.0.0.1:" + shop.getAddress().getPort() + "/webhooks");
        } finally {
            shop.stop(0);
        }
    }

    private int takePayment(DevInfo info, String webhookUrl) throws InterruptedException {
        PaystreamClient paystream =
                PaystreamClient.builder(info.baseUrl(), info.apiKey()).build();

        System.out.println("2. The shop registers " + webhookUrl);
        var verifier = new WebhookVerifier(paystream
                .createWebhookEndpoint(NewWebhookEndpoint.at(webhookUrl))
                .secret());

        System.out.println("3. The shop creates an order for 10.00 USD");
        Order order = paystream.createOrder(
                NewOrder.forAmount("demo-1", 1000, "USD", "A pot of tea").method("fake"));
        awaitEvent("order.created", verifier);

        System.out.println("4. The payer pays, and the fake channel sends its signed callback");
        String callback = Json.write(Map.of(
                "provider_ref",
                        Objects.requireNonNull(order.attempts().getFirst().providerRef()),
                "status", "succeeded",
                "amount_minor", order.amountMinor(),
                "currency", order.currency()));
        paystream
                .send(
                        "POST",
                        "/callback/fake",
                        callback,
                        Map.of("X-Fake-Sign", FakeSignature.of(callback, info.fakeSecret())))
                .requireSuccess();
        awaitEvent(Event.PAYMENT_SUCCEEDED, verifier);

        System.out.println("5. Order " + order.orderNo() + " is "
                + paystream.order(order.orderNo()).status() + ". Its timeline:");
        paystream.timeline(order.orderNo()).stream()
                .forEach(entry -> System.out.printf("   %-24s %-13s %s%n", entry.at(), entry.kind(), entry.detail()));

        System.out.println("6. Checking the books");
        return VerifyCommand.verify(info.baseUrl(), info.adminKey(), "   ");
    }

    private void awaitEvent(String type, WebhookVerifier verifier) throws InterruptedException {
        while (true) {
            Webhook webhook = received.poll(60, TimeUnit.SECONDS);
            if (webhook == null) {
                throw new IllegalStateException("No " + type + " webhook came within a minute");
            }
            Event event = verifier.verify(webhook.body().getBytes(UTF_8), webhook.headers());
            System.out.println("   Webhook " + event.eventType() + ", signature verified:");
            System.out.println("   " + webhook.body());
            if (event.eventType().equals(type)) {
                return;
            }
        }
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            var webhook = new Webhook(
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8), exchange.getRequestHeaders());
            exchange.sendResponseHeaders(204, -1);
            received.add(webhook);
        }
    }
}
