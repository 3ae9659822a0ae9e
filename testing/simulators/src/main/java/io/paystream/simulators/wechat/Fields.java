package io.paystream.simulators.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.simulators.wire.SimulatorServer.Request;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request's JSON, held to WeChat's rules. A breach is a PARAM_ERROR. */
record Fields(JsonNode json) {
    static Fields of(Request request) {
        if (!String.valueOf(request.headers().getFirst("Content-Type")).startsWith("application/json")) {
            throw ApiError.invalid("Content-Type must be application/json");
        }
        try {
            return new Fields(JsonMapper.shared().readTree(request.body()));
        } catch (JacksonException _) {
            throw ApiError.parameter("body", "is not JSON");
        }
    }

    boolean has(String name) {
        return json.has(name);
    }

    Fields object(String name) {
        if (!json.path(name).isObject()) {
            throw ApiError.parameter(name, "is required");
        }
        return new Fields(json.path(name));
    }

    String text(String name, int maxBytes) {
        String text = json.path(name).isString() ? json.path(name).stringValue() : "";
        if (text.isEmpty() || text.getBytes(UTF_8).length > maxBytes) {
            throw ApiError.parameter(name, "must have 1 to " + maxBytes + " bytes");
        }
        if (text.chars().anyMatch(unit -> Character.isSurrogate((char) unit))) {
            throw ApiError.parameter(name, "holds a character of four bytes");
        }
        return text;
    }

    String matching(String name, Pattern pattern) {
        String text = text(name, 256);
        if (!pattern.matcher(text).matches()) {
            throw ApiError.parameter(name, "must match " + pattern);
        }
        return text;
    }

    long fen(String name) {
        JsonNode value = json.path(name);
        if (!value.isIntegralNumber() || !value.canConvertToInt() || value.intValue() < 1) {
            throw ApiError.parameter(name, "must be a positive number of fen");
        }
        return value.intValue();
    }

    void requireYuan() {
        if (!text("currency", 16).equals("CNY")) {
            throw ApiError.parameter("currency", "must be CNY");
        }
    }

    Instant time(String name) {
        try {
            return OffsetDateTime.parse(text(name, 64)).toInstant();
        } catch (DateTimeParseException _) {
            throw ApiError.parameter(name, "must be an RFC 3339 time");
        }
    }

    /** Unlike WeChat, it takes plain HTTP too, as a gateway on the same machine needs. */
    String notifyUrl() {
        String url = text("notify_url", 255);
        if (!(url.startsWith("https://") || url.startsWith("http://")) || url.contains("?")) {
            throw ApiError.parameter("notify_url", "must be a URL without a query");
        }
        return url;
    }
}
