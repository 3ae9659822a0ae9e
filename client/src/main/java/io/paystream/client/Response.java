package io.paystream.client;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;

/** The gateway's answer to {@link PaystreamClient#send}, whatever its status. */
public final class Response {
    private final Call call;
    private final int status;
    private final HttpHeaders headers;
    private final JsonNode json;
    private final boolean followsDoubtfulTry;

    Response(Call call, int status, HttpHeaders headers, JsonNode json, boolean followsDoubtfulTry) {
        this.call = call;
        this.status = status;
        this.headers = headers;
        this.json = json;
        this.followsDoubtfulTry = followsDoubtfulTry;
    }

    public int status() {
        return status;
    }

    public HttpHeaders headers() {
        return headers;
    }

    /** Returns the body, or a missing node if it is empty or not JSON. */
    public JsonNode json() {
        return json;
    }

    /** Returns this response if its status is 2xx, and throws {@link PaystreamException} otherwise. */
    public Response requireSuccess() {
        if (status / 100 != 2) {
            throw new PaystreamException(call, status, json, retryAfter().orElse(null));
        }
        return this;
    }

    boolean followsDoubtfulTry() {
        return followsDoubtfulTry;
    }

    Optional<Duration> retryAfter() {
        return headers.firstValue("Retry-After").flatMap(Response::parseRetryAfter);
    }

    private static Optional<Duration> parseRetryAfter(String value) {
        if (value.matches("[0-9]{1,18}")) {
            return Optional.of(Duration.ofSeconds(Long.parseLong(value)));
        }
        try {
            Instant at = ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant();
            return Optional.of(Duration.between(Instant.now(), at)).filter(wait -> !wait.isNegative());
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }

    <T> T as(Class<T> type) {
        return read(() -> Json.MAPPER.treeToValue(json, type));
    }

    <T> Page<T> asPageOf(Class<T> type) {
        JavaType pageType = Json.MAPPER.getTypeFactory().constructParametricType(Page.class, type);
        return read(() -> Json.MAPPER.treeToValue(json, pageType));
    }

    private <T> T read(Supplier<T> mapping) {
        requireSuccess();
        if (!json.isObject()) {
            throw new OutcomeUnknownException(call, "got a " + status + " that is not a JSON object", null);
        }
        try {
            return mapping.get();
        } catch (JacksonException e) {
            throw new OutcomeUnknownException(call, "got a " + status + " that could not be read", e);
        }
    }

    /** Leaves out the body, which may hold a new key or secret. */
    @Override
    public String toString() {
        return call + " answered " + status;
    }
}
