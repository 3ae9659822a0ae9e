package io.paystream.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.core.common.Ids;
import io.paystream.core.webhook.DeliveryTry.Response;
import io.paystream.core.webhook.Destination;
import io.paystream.core.webhook.NetworkPolicy;
import io.paystream.core.webhook.StoredEvent;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Makes one try: a signed POST with a total deadline, no redirects, and a bounded response. */
final class WebhookSender implements AutoCloseable {
    static final Duration DEADLINE = Duration.ofSeconds(15);
    private static final int MAX_RESPONSE_BYTES = 8192;
    private static final int KEPT_RESPONSE_BYTES = 512;
    private static final int MAX_ERROR_CHARS = 300;
    private static final ContentType JSON = ContentType.create("application/json");

    private final String system;
    private final Clock clock;
    private final Duration deadline;
    private final GuardedClients clients;
    private final ScheduledThreadPoolExecutor deadlines =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("webhook-deadline-"));

    WebhookSender(String system, NetworkPolicy forAllApps, DnsResolver dns, Clock clock, Duration deadline) {
        this.system = system;
        this.clock = clock;
        this.deadline = deadline;
        this.clients = new GuardedClients(forAllApps, dns, deadline);
        deadlines.setRemoveOnCancelPolicy(true);
    }

    /** Never throws. */
    Outcome send(Destination destination, StoredEvent event) {
        long start = System.nanoTime();
        try {
            HttpPost post = signedPost(destination, event);
            Future<?> timer = deadlines.schedule(post::cancel, deadline.toMillis(), TimeUnit.MILLISECONDS);
            try {
                ClassicHttpResponse response =
                        clients.allowing(destination.allowedNetworks()).executeOpen(null, post, null);
                int status = response.getCode();
                String body = readStart(post, response);
                String error = status / 100 == 2 ? null : "The endpoint answered " + status;
                return new Outcome(new Response(status, error, millisSince(start), body), retryAfter(response));
            } finally {
                timer.cancel(false);
            }
        } catch (IOException | RuntimeException e) {
            long tookMs = millisSince(start);
            String error =
                    tookMs >= deadline.toMillis() ? "No answer within " + deadline.toMillis() + " ms" : describe(e);
            return new Outcome(new Response(null, error, tookMs, ""), Duration.ZERO);
        }
    }

    private HttpPost signedPost(Destination destination, StoredEvent event) {
        byte[] body = event.payload().getBytes(UTF_8);
        Instant now = clock.instant();
        String timestamp = Long.toString(now.getEpochSecond());
        List<String> secrets = destination.secretsAt(now);
        String nonce = Ids.randomHex();
        var post = new HttpPost(destination.endpoint().url());
        post.addHeader("X-Pay-System", system);
        post.addHeader("X-Pay-Event", event.type());
        post.addHeader("X-Pay-Timestamp", timestamp);
        post.addHeader("X-Pay-Nonce", nonce);
        post.addHeader(
                "X-Pay-Sign",
                secrets.stream()
                        .map(secret -> WebhookSigner.paySignature(secret, system, event.type(), timestamp, nonce, body))
                        .collect(Collectors.joining(",")));
        post.addHeader("webhook-id", event.id());
        post.addHeader("webhook-timestamp", timestamp);
        post.addHeader(
                "webhook-signature",
                secrets.stream()
                        .map(secret -> WebhookSigner.standardSignature(secret, event.id(), timestamp, body))
                        .collect(Collectors.joining(" ")));
        if (event.traceparent() != null) {
            post.addHeader("traceparent", event.traceparent());
        }
        post.setEntity(new ByteArrayEntity(body, JSON));
        return post;
    }

    /** Reads a short body whole, to keep the connection, and drops the connection under a long one. */
    private static String readStart(HttpPost post, ClassicHttpResponse response) {
        byte[] body = {};
        try (response) {
            HttpEntity entity = response.getEntity();
            if (entity != null && entity.getContentLength() != 0) {
                body = entity.getContent().readNBytes(MAX_RESPONSE_BYTES + 1);
            }
            if (body.length > MAX_RESPONSE_BYTES) {
                post.cancel();
            }
        } catch (IOException _) {
            // The status is the answer, however the body ends.
        }
        return new String(body, 0, Math.min(body.length, KEPT_RESPONSE_BYTES), UTF_8).replace('\0', '?');
    }

    /** The header holds seconds or a date. */
    private Duration retryAfter(ClassicHttpResponse response) {
        Header header = response.getFirstHeader(HttpHeaders.RETRY_AFTER);
        String value = header == null ? "" : header.getValue().strip();
        if (value.isEmpty()) {
            return Duration.ZERO;
        }
        if (value.matches("[0-9]{1,12}")) {
            return Duration.ofSeconds(Long.parseLong(value));
        }
        Instant date = DateUtils.parseStandardDate(value);
        Instant now = clock.instant();
        return date == null || date.isBefore(now) ? Duration.ZERO : Duration.between(now, date);
    }

    private static long millisSince(long startNanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    // The text can quote what the endpoint sent.
    private static String describe(Exception failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        String text = failure instanceof GuardedResolver.RefusedAddressException
                ? message
                : failure.getClass().getSimpleName() + ": " + message;
        return text.substring(0, Math.min(text.length(), MAX_ERROR_CHARS)).replaceAll("[^ -~]", "?");
    }

    @Override
    public void close() {
        deadlines.shutdownNow();
        clients.close();
    }
}
