package io.paystream.api.http;

import io.paystream.core.common.Refusal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Parses request bodies strictly: a repeated field could be read one way here and another way by its sender. */
final class JsonBodies {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_NUMBER_DIGITS = 100;
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNumberLength(MAX_NUMBER_DIGITS)
                            .build())
                    .build())
            // Numbers in metadata come back as they were sent.
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    private static final ObjectWriter SORTED = MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private JsonBodies() {}

    /** An empty body is an empty object. */
    static ObjectNode parseObject(byte[] body) {
        JsonNode root;
        try {
            root = MAPPER.readTree(text(body));
        } catch (StreamConstraintsException _) {
            throw new Refusal(
                    400,
                    "json_too_complex",
                    null,
                    "JSON may be nested " + MAX_DEPTH + " levels deep, a number may have " + MAX_NUMBER_DIGITS
                            + " digits, and a name " + StreamReadConstraints.DEFAULT_MAX_NAME_LEN + " characters");
        } catch (JacksonException e) {
            String place =
                    e.getLocation() == null ? "" : " at " + e.getLocation().offsetDescription();
            throw malformed("The body is not valid JSON" + place + ": " + e.getOriginalMessage());
        } catch (NumberFormatException _) {
            throw malformed("The body holds a number that is out of range");
        }
        if (root.isMissingNode()) {
            return MAPPER.createObjectNode();
        }
        if (root instanceof ObjectNode object) {
            return object;
        }
        throw malformed("The body must be a JSON object");
    }

    /** The same for bodies that differ only in spacing and the order of fields. */
    static String canonical(byte[] body) {
        try {
            return SORTED.writeValueAsString(parseObject(body));
        } catch (Refusal _) {
            return new String(body, StandardCharsets.ISO_8859_1);
        }
    }

    static String write(JsonNode node) {
        return MAPPER.writeValueAsString(node);
    }

    /** Given bytes, Jackson would guess at UTF-16 and UTF-32, and read an overlong sequence as the character it hides. */
    private static String text(byte[] body) {
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(body))
                    .toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException _) {
            throw malformed("The body is not UTF-8");
        }
    }

    private static Refusal malformed(String detail) {
        return new Refusal(400, "malformed_json", null, detail);
    }
}
