package io.paystream.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sends one call, as many times as the retry policy allows, under one idempotency key. */
final class Transport {
    static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    /** Lets tests see the pauses between tries without waiting for them. */
    interface Sleeper {
        void sleep(Duration pause) throws InterruptedException;
    }

    private final HttpClient http;
    private final String apiUrl;
    private final String apiKey;
    private final Duration timeout;
    private final RetryPolicy retries;
    private final Sleeper sleeper;

    Transport(HttpClient http, String apiUrl, String apiKey, Duration timeout, RetryPolicy retries, Sleeper sleeper) {
        this.http = http;
        this.apiUrl = apiUrl;
        this.apiKey = apiKey;
        this.timeout = timeout;
        this.retries = retries;
        this.sleeper = sleeper;
    }

    static String newIdempotencyKey() {
        return UUID.randomUUID().toString();
    }

    String apiUrl() {
        return apiUrl;
    }

    Response send(String method, String path, @Nullable Object body, Map<String, String> headers) {
        HttpRequest request = request(method.toUpperCase(Locale.ROOT), path, body, headers);
        Call call = new Call(
                request.method(),
                path,
                request.headers().firstValue(IDEMPOTENCY_KEY).orElse(null));
        try {
            return sendWithRetries(call, request);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OutcomeUnknownException(call, "was interrupted", e);
        }
    }

    private Response sendWithRetries(Call call, HttpRequest request) throws InterruptedException {
        IOException silence = null;
        boolean doubtful = false;
        for (int tries = 1; ; tries++) {
            Duration asked = Duration.ZERO;
            Response response = null;
            try {
                HttpResponse<byte[]> answer = exchange(request);
                response = new Response(call, answer.statusCode(), answer.headers(), json(answer), doubtful);
                if (!RetryPolicy.isTransient(response.status())) {
                    return response;
                }
                asked = response.retryAfter().orElse(Duration.ZERO);
                doubtful |= response.status() >= 500;
            } catch (IOException e) {
                silence = e;
                doubtful = true;
            }
            Optional<Duration> pause = retries.pauseAfter(tries, asked);
            if (pause.isPresent()) {
                sleeper.sleep(pause.get());
            } else if (response != null && silence == null) {
                return response;
            } else {
                // A later 429 or 5xx says nothing about the try that went unanswered.
                throw new OutcomeUnknownException(call, "got no answer (tries: " + tries + ")", silence);
            }
        }
    }

    private HttpResponse<byte[]> exchange(HttpRequest request) throws IOException, InterruptedException {
        // The request's own timeout would stop counting once the headers arrive.
        CompletableFuture<HttpResponse<byte[]>> answer =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        try {
            return answer.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (TimeoutException e) {
            throw new IOException("Timed out after " + timeout.toMillis() + " ms", e);
        } finally {
            answer.cancel(true);
        }
    }

    private HttpRequest request(String method, String path, @Nullable Object body, Map<String, String> headers) {
        if (!path.startsWith("/")) {
            throw new IllegalArgumentException("The path must start with /");
        }
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.put("Authorization", "Bearer " + apiKey);
        all.put("Accept", "application/json, application/problem+json");
        if (body != null) {
            all.put("Content-Type", "application/json");
        }
        all.putAll(headers);
        if (method.equals("POST")) {
            all.computeIfAbsent(IDEMPOTENCY_KEY, _ -> newIdempotencyKey());
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(apiUrl + path))
                .version(HttpClient.Version.HTTP_1_1)
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(bytes(body)));
        all.forEach(request::header);
        return request.build();
    }

    private static byte[] bytes(Object body) {
        if (body instanceof byte[] raw) {
            return raw;
        }
        return body instanceof String text ? text.getBytes(UTF_8) : Json.MAPPER.writeValueAsBytes(body);
    }

    private JsonNode json(HttpResponse<byte[]> answer) {
        String text = new String(answer.body(), UTF_8);
        // An error's text ends up in logs, and a proxy may quote the request in it.
        return Json.treeOrMissing(answer.statusCode() < 300 ? text : text.replace(apiKey, "[key]"));
    }
}
