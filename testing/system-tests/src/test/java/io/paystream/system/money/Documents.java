package io.paystream.system.money;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** JSON written briefly: in single quotes, with a {@code ?} for each value that follows. */
public final class Documents {
    private static final JsonMapper LENIENT =
            JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();

    private Documents() {}

    public static String json(String template, Object... values) {
        var remaining = Arrays.asList(values).iterator();
        String filled = Pattern.compile("\\?")
                .matcher(template)
                .replaceAll(_ -> Matcher.quoteReplacement(LENIENT.writeValueAsString(remaining.next())));
        assertThat(remaining).as("Values left over by %s", template).isExhausted();
        return LENIENT.readTree(filled).toString();
    }

    /** The object has these fields with these values, and any others. */
    public static void assertHas(JsonNode actual, String template, Object... values) {
        LENIENT.readTree(json(template, values))
                .forEachEntry((name, expected) -> assertThat(actual.get(name))
                        .as("%s of %s", name, actual)
                        .hasToString(expected.toString()));
    }

    public static List<String> texts(List<JsonNode> objects, String field) {
        return objects.stream().map(object -> object.get(field).asString()).toList();
    }

    public static List<Long> numbers(List<JsonNode> objects, String field) {
        return objects.stream().map(object -> object.get(field).asLong()).toList();
    }
}
