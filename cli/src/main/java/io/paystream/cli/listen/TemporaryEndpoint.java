package io.paystream.cli.listen;

import io.paystream.client.NewWebhookEndpoint;
import io.paystream.client.OutcomeUnknownException;
import io.paystream.client.PaystreamClient;
import io.paystream.client.PaystreamException;
import io.paystream.client.WebhookEndpoint;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The endpoint that lasts as long as one run. Its methods share a lock, so a Ctrl-C during registration waits for the id. */
public final class TemporaryEndpoint {
    private final URI gateway;
    private final PaystreamClient client;
    private final RunPath path;
    private @Nullable String id;

    public TemporaryEndpoint(URI gateway, String apiKey, RunPath path) {
        this.gateway = gateway;
        this.client = PaystreamClient.builder(gateway.toString(), apiKey)
                .timeout(Duration.ofSeconds(5))
                .build();
        this.path = path;
    }

    /**
     * Deletes what killed runs left, registers this one, and gives its id.
     *
     * @param address where the gateway reaches the receiver
     * @param eventTypes null for all
     */
    public synchronized String register(URI address, String secret, @Nullable List<String> eventTypes) {
        String base = address.toASCIIString().replaceAll("/+$", "");
        NewWebhookEndpoint wanted =
                NewWebhookEndpoint.at(base + path.text()).secret(secret).maxConcurrency(Receiver.THREADS);
        if (eventTypes != null) {
            wanted.eventTypes(eventTypes.toArray(String[]::new));
        }
        try {
            for (WebhookEndpoint other : client.webhookEndpoints()) {
                if (path.supersedes(other.url(), base)) {
                    deleteIfThere(other.id());
                    System.err.println("Deleted endpoint " + other.id() + ", which an earlier run left.");
                }
            }
            id = client.createWebhookEndpoint(wanted).id();
            return id;
        } catch (OutcomeUnknownException _) {
            throw new IllegalStateException("Paystream does not answer at " + gateway + ".");
        } catch (PaystreamException e) {
            throw new IllegalStateException(explain(e, base));
        }
    }

    public synchronized void delete() {
        if (id == null) {
            return;
        }
        try {
            deleteIfThere(id);
            System.err.println("Deleted endpoint " + id + ".");
        } catch (OutcomeUnknownException | PaystreamException e) {
            System.err.println("Endpoint " + id + " is left for the next run to delete: " + e.getMessage());
        }
    }

    private void deleteIfThere(String endpointId) {
        try {
            client.deleteWebhookEndpoint(endpointId);
        } catch (PaystreamException e) {
            if (e.status() != 404) {
                throw e;
            }
        }
    }

    private static String explain(PaystreamException refusal, String address) {
        if (refusal.code().equals("address_not_allowed")) {
            return "The gateway will not send webhooks to " + address + ", which is not a public address. Open a tunnel"
                    + " to a fixed --port and give its address as --public-url, or have an operator allow the network"
                    + " in the app's webhook_allowed_networks.";
        }
        return "The gateway refused to register the endpoint: " + refusal.detail();
    }
}
