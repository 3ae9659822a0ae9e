package io.paystream.simulators.stripe;

import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

/** Something that happened to one of Stripe's objects. Its id and body never change; its signature is new each time. */
public final class StripeEvent {
    private static final String API_VERSION = "2026-10-28.endive";

    private final String id = Ids.next("evt_");
    private final String type;
    private final Subject subject;
    private final Instant createdAt;
    private final Webhooks webhooks;

    StripeEvent(String type, Subject subject, Instant createdAt, Webhooks webhooks) {
        this.type = type;
        this.subject = subject;
        this.createdAt = createdAt;
        this.webhooks = webhooks;
    }

    public String id() {
        return id;
    }

    public String type() {
        return type;
    }

    /** The session as the event left it. Throws if the event is about something else. */
    public CheckoutSession session() {
        if (subject instanceof CheckoutSession session) {
            return session;
        }
        throw new IllegalStateException(type + " is not about a session");
    }

    /** The intent as the event left it. Throws if the event is about something else. */
    public PaymentIntent intent() {
        if (subject instanceof PaymentIntent intent) {
            return intent;
        }
        throw new IllegalStateException(type + " is not about an intent");
    }

    /** Signs the event at the clock's present time, without sending it. */
    public SignedEvent signed() {
        ObjectNode json = SessionJson.object("event", id)
                .put("api_version", API_VERSION)
                .put("created", createdAt.getEpochSecond())
                .put("pending_webhooks", 1)
                .put("type", type);
        ObjectNode data = json.putObject("data").set("object", subject.json());
        subject.previousAttributes()
                .forEach((name, value) ->
                        data.withObjectProperty("previous_attributes").put(name, value));
        // Indented like Stripe's own, which defeats a receiver that verifies re-serialized JSON.
        return webhooks.sign(json.toPrettyString());
    }

    /**
     * Posts the event to the webhook URL and gives the HTTP status. Call it again to resend.
     *
     * @throws java.io.UncheckedIOException if the endpoint does not answer
     */
    public int send() {
        return webhooks.post(this);
    }

    /** For what happens outside a test's control. Without a webhook URL, nothing is sent. */
    void sendInBackground() {
        webhooks.postInBackground(this);
    }
}
