package io.paystream.channels.stripe;

import com.stripe.exception.SignatureVerificationException;
import com.stripe.net.Webhook;
import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.json.Utf8;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.Mode;
import io.paystream.provider.RawRequest;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;

/** Verifies and reads Stripe's webhook events. */
final class StripeCallbacks {
    private static final String SIGNATURE_HEADER = "Stripe-Signature";
    private static final long TOLERANCE_SECONDS = 300;
    private static final String COMPLETED = "checkout.session.completed";
    private static final String DELAYED_SUCCESS = "checkout.session.async_payment_succeeded";
    private static final String DELAYED_FAILURE = "checkout.session.async_payment_failed";
    private static final Set<String> SESSION_EVENTS = Set.of(COMPLETED, DELAYED_SUCCESS, DELAYED_FAILURE);
    private static final String INTENT_SUCCEEDED = "payment_intent.succeeded";
    private static final String INTENT_PROCESSING = "payment_intent.processing";
    private static final Set<String> INTENT_EVENTS =
            Set.of(INTENT_SUCCEEDED, INTENT_PROCESSING, "payment_intent.payment_failed");

    private final Clock clock;

    StripeCallbacks(Clock clock) {
        this.clock = clock;
    }

    CallbackOutcome verify(ChannelAccount account, RawRequest request) {
        Optional<String> signature = request.header(SIGNATURE_HEADER);
        if (signature.isEmpty()) {
            return new CallbackOutcome.BadSignature(SIGNATURE_HEADER + " is missing");
        }
        // The library verifies text, which stands for the bytes received only if they decode without loss.
        Optional<String> body = Utf8.decode(request.body());
        if (body.isEmpty()) {
            return new CallbackOutcome.BadSignature("The body is not UTF-8, so Stripe did not sign it");
        }
        String secret = StripeCredentials.webhookSecret(account);
        try {
            // Not constructEvent, which parses the body before it verifies it.
            Webhook.Signature.verifyHeader(body.get(), signature.get(), secret, TOLERANCE_SECONDS, clock);
        } catch (SignatureVerificationException e) {
            return new CallbackOutcome.BadSignature(String.valueOf(e.getMessage()));
        } catch (NumberFormatException | IndexOutOfBoundsException _) {
            return new CallbackOutcome.BadSignature(SIGNATURE_HEADER + " is not in Stripe's form");
        }
        try {
            return read(account, body.get());
        } catch (UnreadableMessageException e) {
            return new CallbackOutcome.Malformed(e.reason());
        }
    }

    private static CallbackOutcome read(ChannelAccount account, String body) throws UnreadableMessageException {
        JsonFields event = JsonFields.parse(body);
        String type = event.text("type");
        boolean afterPayment = type.startsWith(DisputeReports.EVENT_PREFIX) || type.equals(SavedMethods.DETACHED);
        if (!afterPayment
                && !SESSION_EVENTS.contains(type)
                && !INTENT_EVENTS.contains(type)
                && !TransferNotices.covers(type)) {
            return new CallbackOutcome.Ignored(type + " moves no payment");
        }
        if (event.flag("livemode") != (account.mode() == Mode.LIVE)) {
            return new CallbackOutcome.Ignored("livemode does not match the account's mode");
        }
        JsonFields object = event.object("data").object("object");
        // An event that names an account is a connected account's, whose owner can write any reference or metadata.
        if (event.has("account")) {
            return new CallbackOutcome.Ignored("This is about a connected account");
        }
        if (afterPayment) {
            return type.equals(SavedMethods.DETACHED)
                    ? SavedMethods.readDetached(event.object("data"))
                    : DisputeReports.read(object);
        }
        if (TransferNotices.covers(type)) {
            return TransferNotices.read(type, object);
        }
        return INTENT_EVENTS.contains(type)
                ? ofIntent(type, event, new IntentReport(account.id(), object, body))
                : ofSession(type, event, new SessionReport(account.id(), object, body));
    }

    /** Each payment is heard through one kind of event: Checkout's intents are left to their sessions. */
    private static CallbackOutcome ofIntent(String type, JsonFields event, IntentReport report)
            throws UnreadableMessageException {
        if (Metadata.of(report.intent(), Metadata.ATTEMPT_NO).isEmpty()) {
            return new CallbackOutcome.Ignored("Another system opened this PaymentIntent");
        }
        if (Metadata.of(report.intent(), Metadata.SCENE).isEmpty()) {
            return new CallbackOutcome.Ignored("This PaymentIntent is reported by its Checkout Session");
        }
        return switch (type) {
            case INTENT_SUCCEEDED -> new CallbackOutcome.Reported(report.succeeded(SessionReport.createdAt(event)));
            case INTENT_PROCESSING -> new CallbackOutcome.Reported(report.pending());
            default ->
                report.hasDelayedFailure()
                        ? new CallbackOutcome.Reported(report.failed())
                        : new CallbackOutcome.Ignored("The payer was declined, and can try again");
        };
    }

    private static CallbackOutcome ofSession(String type, JsonFields event, SessionReport report)
            throws UnreadableMessageException {
        if (report.isFree()) {
            return new CallbackOutcome.Ignored("The session took no money");
        }
        if (type.equals(DELAYED_FAILURE)) {
            return new CallbackOutcome.Reported(report.failed(SessionReport.PAYMENT_FAILED));
        }
        boolean paid = type.equals(DELAYED_SUCCESS) || report.isPaid();
        return new CallbackOutcome.Reported(paid ? report.succeeded(SessionReport.createdAt(event)) : report.pending());
    }
}
