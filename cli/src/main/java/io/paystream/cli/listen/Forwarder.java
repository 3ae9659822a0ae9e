package io.paystream.cli.listen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Passes a webhook on as it came, so that the developer's own verification and the gateway's retries are both real. */
public final class Forwarder {
    // The gateway's own deadline. It does not hear an answer that comes later.
    private static final Duration DEADLINE = Duration.ofSeconds(15);
    private static final int KEPT_ANSWER_BYTES = 512;
    private static final Pattern PASSED_HEADERS =
            Pattern.compile("x-pay-.*|webhook-.*|traceparent|content-type", Pattern.CASE_INSENSITIVE);

    private final URI target;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public Forwarder(URI target) {
        this.target = target;
    }

    /** No answer becomes a 502 or 504, which the gateway takes for an endpoint that is down. */
    Reply forward(byte[] body, Map<String, List<String>> headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(target).POST(HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach((name, values) -> {
            if (PASSED_HEADERS.matcher(name).matches()) {
                values.forEach(value -> request.header(name, value));
            }
        });
        var start = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> pending = http.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> part.ifPresent(
                        bytes -> start.write(bytes, 0, Math.min(bytes.length, KEPT_ANSWER_BYTES - start.size())))));
        try {
            HttpResponse<Void> answer = pending.get(DEADLINE.toSeconds(), TimeUnit.SECONDS);
            return new Reply(
                    answer.statusCode(),
                    answer.headers().firstValue("Retry-After").orElse(null),
                    start.toString(UTF_8));
        } catch (ExecutionException e) {
            return unanswered(502, String.valueOf(e.getCause()));
        } catch (TimeoutException _) {
            return unanswered(504, "no answer within " + DEADLINE.toSeconds() + " s");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return unanswered(503, "stopping");
        } finally {
            pending.cancel(true);
        }
    }

    private Reply unanswered(int status, String cause) {
        System.err.println("Could not forward to " + target + ": " + cause);
        return Reply.of(status, "paystream listen could not forward it: " + cause);
    }
}
