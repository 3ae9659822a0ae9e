package io.paystream.simulators.stripe;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Form-encoded parameters, sorted by name. */
record Form(Map<String, String> values) {
    static Form decode(String encoded) {
        Map<String, String> values = new TreeMap<>();
        for (String pair : encoded.split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                String name = unescape(parts[0]);
                // Lists come as a[0]=x&a[1]=y or as a[]=x&a[]=y.
                String indexed = name.endsWith("[]") ? name.replace("[]", "[" + values.size() + "]") : name;
                values.put(indexed, parts.length == 2 ? unescape(parts[1]) : "");
            }
        }
        return new Form(values);
    }

    void allowOnly(Pattern names) {
        for (String name : values.keySet()) {
            if (!names.matcher(name).matches()) {
                throw ApiError.invalid("parameter_unknown", name, "Received unknown parameter: " + name);
            }
        }
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(values.get(name));
    }

    String required(String name) {
        return optional(name)
                .filter(value -> !value.isEmpty())
                .orElseThrow(
                        () -> ApiError.invalid("parameter_missing", name, "Missing required param: " + name + "."));
    }

    long integer(String name) {
        try {
            return Long.parseLong(required(name));
        } catch (NumberFormatException _) {
            throw ApiError.invalid("parameter_invalid_integer", name, "Invalid integer: " + values.get(name));
        }
    }

    long integer(String name, long otherwise) {
        return values.containsKey(name) ? integer(name) : otherwise;
    }

    /** The entries {@code name[key]}, by key. */
    Map<String, String> nested(String name) {
        Map<String, String> entries = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(name + "[")) {
                entries.put(key.substring(name.length() + 1, key.length() - 1), value);
            }
        });
        return Map.copyOf(entries);
    }

    /** The paths in {@code expand}, which must be among these. */
    List<String> expansions(List<String> expandable) {
        List<String> expand = List.copyOf(nested("expand").values());
        if (!expandable.containsAll(expand)) {
            throw ApiError.invalid(null, "expand", "Only " + expandable + " can be expanded.");
        }
        return expand;
    }

    private static String unescape(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException _) {
            throw ApiError.invalid(null, null, "Invalid request: the form encoding is broken.");
        }
    }
}
