package io.paystream.simulators.stripe;

import io.paystream.simulators.wire.Callback;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Records, signs and delivers events. */
final class Webhooks {
    static final String COMPLETED = "checkout.session.completed";
    static final String DELAYED_SUCCESS = "checkout.session.async_payment_succeeded";
    static final String DELAYED_FAILURE = "checkout.session.async_payment_failed";
    static final String EXPIRED = "checkout.session.expired";

    private final String secret = Ids.next("whsec_");
    private final Map<String, List<StripeEvent>> eventsBySubject = new ConcurrentHashMap<>();
    private final Clock clock;
    private volatile @Nullable URI url;

    Webhooks(Clock clock) {
        this.clock = clock;
    }

    String secret() {
        return secret;
    }

    void setUrl(URI url) {
        this.url = url;
    }

    StripeEvent record(String type, Subject subject) {
        StripeEvent event = new StripeEvent(type, subject, clock.instant(), this);
        eventsBySubject
                .computeIfAbsent(subject.id(), _ -> new CopyOnWriteArrayList<>())
                .add(event);
        return event;
    }

    List<StripeEvent> events(String subjectId) {
        return List.copyOf(eventsBySubject.getOrDefault(subjectId, List.of()));
    }

    SignedEvent sign(String body) {
        return new SignedEvent(body, signature(body.getBytes(StandardCharsets.UTF_8)));
    }

    String signature(byte[] body) {
        long seconds = clock.instant().getEpochSecond();
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), mac.getAlgorithm()));
            mac.update((seconds + ".").getBytes(StandardCharsets.UTF_8));
            return "t=" + seconds + ",v1=" + HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HmacSHA256", e);
        }
    }

    int post(StripeEvent event) {
        return callback(event)
                .orElseThrow(() -> new IllegalStateException("No webhook URL is set"))
                .send()
                .statusCode();
    }

    void postInBackground(StripeEvent event) {
        callback(event).ifPresent(Callback::sendInBackground);
    }

    private Optional<Callback> callback(StripeEvent event) {
        return Optional.ofNullable(url).map(target -> {
            SignedEvent signed = event.signed();
            return new Callback(target.toString(), signed.headers(), signed.bodyBytes());
        });
    }
}
