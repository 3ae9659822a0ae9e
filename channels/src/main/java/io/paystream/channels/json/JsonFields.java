package io.paystream.channels.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The fields of one JSON object. Those asked for are checked and never coerced; the others are left alone, since
 * channels add fields without notice. A null counts as absent.
 */
public final class JsonFields {
    /** Text read here ends up in indexed columns. */
    public static final int MAX_TEXT_CHARACTERS = 200;

    private static final int MAX_DEPTH = 64;
    private static final ObjectReader READER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerFor(JsonNode.class);

    private final JsonNode object;
    private final String path;

    private JsonFields(JsonNode object, String path) {
        this.object = object;
        this.path = path;
    }

    public static JsonFields parse(String json) throws UnreadableMessageException {
        return of(read(json));
    }

    /** For an object that the caller has parsed, as from a file too large to hold. */
    public static JsonFields of(JsonNode root) throws UnreadableMessageException {
        if (!root.isObject()) {
            throw new UnreadableMessageException("body", "must be a JSON object");
        }
        return new JsonFields(root, "");
    }

    public String text(String name) throws UnreadableMessageException {
        return optionalText(name).orElseThrow(() -> invalid(name, "is required"));
    }

    /** Gives short text that Postgres can store as it is. */
    public Optional<String> optionalText(String name) throws UnreadableMessageException {
        if (!has(name)) {
            return Optional.empty();
        }
        JsonNode value = object.path(name);
        if (!value.isString()) {
            throw invalid(name, "must be a string");
        }
        String text = value.stringValue();
        if (text.isEmpty() || text.codePointCount(0, text.length()) > MAX_TEXT_CHARACTERS) {
            throw invalid(name, "must have 1 to " + MAX_TEXT_CHARACTERS + " characters");
        }
        if (!isStorable(text)) {
            throw invalid(name, "must not hold NUL or a lone surrogate");
        }
        return Optional.of(text);
    }

    public long wholeNumber(String name, long min, long max) throws UnreadableMessageException {
        JsonNode value = required(name);
        if (!value.isIntegralNumber()
                || !value.canConvertToLong()
                || value.longValue() < min
                || value.longValue() > max) {
            throw invalid(name, "must be a whole number from " + min + " to " + max);
        }
        return value.longValue();
    }

    public boolean flag(String name) throws UnreadableMessageException {
        JsonNode value = required(name);
        if (!value.isBoolean()) {
            throw invalid(name, "must be true or false");
        }
        return value.booleanValue();
    }

    public JsonFields object(String name) throws UnreadableMessageException {
        JsonNode value = required(name);
        if (!value.isObject()) {
            throw invalid(name, "must be an object");
        }
        return new JsonFields(value, path + name + ".");
    }

    public List<JsonFields> objects(String name) throws UnreadableMessageException {
        JsonNode value = required(name);
        if (!value.isArray()) {
            throw invalid(name, "must be an array");
        }
        List<JsonFields> objects = new ArrayList<>();
        for (JsonNode item : value) {
            if (!item.isObject()) {
                throw invalid(name, "must hold only objects");
            }
            objects.add(new JsonFields(item, path + name + "." + objects.size() + "."));
        }
        return objects;
    }

    /** For a message that is an array of objects. */
    public static List<JsonFields> parseObjects(String json) throws UnreadableMessageException {
        return new JsonFields(JsonNodeFactory.instance.objectNode().set("body", read(json)), "").objects("body");
    }

    /** Text of any length, which is not for storing. */
    public String longText(String name) throws UnreadableMessageException {
        return required(name).stringValueOpt().orElseThrow(() -> invalid(name, "must be a string"));
    }

    /** An array of text of any length, which is not for storing. */
    public List<String> texts(String name) throws UnreadableMessageException {
        JsonNode value = required(name);
        if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isString)) {
            throw invalid(name, "must be an array of strings");
        }
        return value.valueStream().map(JsonNode::stringValue).toList();
    }

    /** This object as JSON again. */
    public String json() {
        return object.toString();
    }

    public boolean has(String name) {
        return object.hasNonNull(name);
    }

    public boolean hasObject(String name) {
        return object.path(name).isObject();
    }

    /** The exception for a field of this object that breaks one of the caller's own rules. */
    public UnreadableMessageException invalid(String name, String problem) {
        return new UnreadableMessageException(path + name, problem);
    }

    private static JsonNode read(String json) throws UnreadableMessageException {
        try {
            return READER.readTree(json);
        } catch (StreamConstraintsException _) {
            throw new UnreadableMessageException("body", "is nested too deeply or holds an oversized value");
        } catch (JacksonException _) {
            throw new UnreadableMessageException("body", "is not valid JSON, or repeats a field");
        }
    }

    private JsonNode required(String name) throws UnreadableMessageException {
        if (!has(name)) {
            throw invalid(name, "is required");
        }
        return object.path(name);
    }

    private static boolean isStorable(String text) {
        int index = 0;
        while (index < text.length()) {
            int codePoint = text.codePointAt(index);
            if (codePoint == 0 || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
                return false;
            }
            index += Character.charCount(codePoint);
        }
        return true;
    }
}
