package io.paystream.api.console.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.core.common.Refusal;
import io.paystream.core.db.Names;
import io.paystream.money.Currency;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a form's inputs hold, as text by full name, such as {@code rules[0].rate_bps}. */
final class Typed {
    static final String FILE_SUFFIX = ".file";
    private static final int MAX_ROWS = 202;
    private static final int BLANK_ROWS = 2;
    private static final int MAX_KEY_FILE_BYTES = 65_537; // One more than the API takes, so that it refuses.

    private final Visit visit;
    private final JsonNode object;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, Integer> rowCounts = new HashMap<>();

    private Typed(Visit visit, JsonNode object) {
        this.visit = visit;
        this.object = object;
    }

    /** For a form that is being opened on an object. */
    static Typed startingFrom(Visit visit, JsonNode object, List<Input> inputs, JsonNode start) {
        var typed = new Typed(visit, object);
        typed.fill(inputs, "", start);
        return typed;
    }

    /** Blank rows are dropped here, so that a refusal's index is the row's on the page too. */
    static Typed submitted(Visit visit, JsonNode object, List<Input> inputs) {
        var typed = new Typed(visit, object);
        inputs.forEach(typed::take);
        return typed;
    }

    String get(String name) {
        return values.getOrDefault(name, "");
    }

    int rows(Input group) {
        return rowCounts.getOrDefault(group.name(), 0);
    }

    static String rowPrefix(Input group, int row) {
        return group.name() + "[" + row + "].";
    }

    /** The currency of an amount. */
    Optional<Currency> currencyOf(String name) {
        String prefix = name.substring(0, name.lastIndexOf('.') + 1);
        return Optional.ofNullable(values.get(prefix + "currency"))
                .or(() -> Optional.ofNullable(values.get(prefix + "debit"))
                        .map(account -> account.replaceFirst("^\\w+:(\\w+):.*", "$1")))
                .or(() -> object.path("currency").stringValueOpt())
                .flatMap(code -> Currency.find(code.toUpperCase(Locale.ROOT)));
    }

    List<Field> fields(List<Input> inputs, String prefix, @Nullable Refusal refusal) {
        return inputs.stream().map(input -> field(input, prefix, refusal)).toList();
    }

    private Field field(Input input, String prefix, @Nullable Refusal refusal) {
        Words words = visit.words();
        String name = prefix + input.name();
        String label = switch (input.kind()) {
            case HEADING -> words.get("title." + name);
            case HIDDEN -> "";
            default -> Objects.requireNonNullElseGet(input.label(), () -> words.label(name));
        };
        String unit = switch (input.kind()) {
            case PERCENT -> "%";
            case MONEY -> object.path("currency").stringValue(null);
            case TIME -> visit.zone().getId();
            default -> null;
        };
        boolean marked = refusal != null
                && name.equals(refusal.field())
                && input.kind() != Input.Kind.HIDDEN
                && input.kind() != Input.Kind.HEADING;
        return new Field(
                name,
                Names.of(input.kind()),
                label,
                input.kind() == Input.Kind.PASSWORD ? "" : get(name),
                input.required() && prefix.isEmpty(),
                input.label() == null ? words.find("help." + Words.stem(name)).orElse(null) : input.help(),
                unit,
                marked && refusal != null ? Submission.explain(words, refusal, label) : null,
                input.options(),
                IntStream.range(0, input.kind() == Input.Kind.GROUP ? rows(input) + BLANK_ROWS : 0)
                        .mapToObj(row -> fields(input.columns(), rowPrefix(input, row), refusal))
                        .toList());
    }

    private void fill(List<Input> inputs, String prefix, JsonNode start) {
        for (Input input : inputs) {
            JsonNode value = Show.at(start, input.name());
            String name = prefix + input.name();
            if (input.kind() == Input.Kind.HIDDEN) {
                values.put(name, visit.parameter(name).orElse(""));
            } else if (input.kind() == Input.Kind.GROUP) {
                rowCounts.put(name, value.size());
                IntStream.range(0, value.size())
                        .forEach(row -> fill(input.columns(), rowPrefix(input, row), value.get(row)));
            } else if (input.kind() != Input.Kind.HEADING && !value.isMissingNode() && !value.isNull()) {
                // An amount's currency comes before it among the inputs, or is the object's.
                values.put(
                        name,
                        switch (input.kind()) {
                            case MONEY ->
                                currencyOf(name)
                                        .map(currency -> Amounts.typed(value.asLong(), currency.exponent()))
                                        .orElse("");
                            case PERCENT -> Amounts.typed(value.asLong(), 2);
                            case LINES ->
                                value.valueStream().map(JsonNode::asString).collect(Collectors.joining("\n"));
                            default -> value.asString();
                        });
            }
        }
    }

    private void take(Input input) {
        String name = input.name();
        switch (input.kind()) {
            case GROUP -> IntStream.range(0, MAX_ROWS).forEach(row -> takeRow(input, rowPrefix(input, row)));
            case PASSWORD ->
                values.put(name, Objects.requireNonNullElse(visit.request().getParameter(name), ""));
            case KEY_FILE ->
                values.put(name, part(name + FILE_SUFFIX).map(Typed::keyFile).orElse(parameter(name)));
            case UPLOAD ->
                values.put(name, part(name).map(Part::getSubmittedFileName).orElse(""));
            default -> values.put(name, parameter(name));
        }
    }

    private void takeRow(Input group, String from) {
        if (group.columns().stream()
                .anyMatch(column -> !parameter(from + column.name()).isEmpty())) {
            String to = rowPrefix(group, rowCounts.merge(group.name(), 1, Integer::sum) - 1);
            group.columns().forEach(column -> values.put(to + column.name(), parameter(from + column.name())));
        }
    }

    private String parameter(String name) {
        return visit.parameter(name).orElse("").replace("\r\n", "\n");
    }

    Optional<Part> part(String name) {
        try {
            String type = visit.request().getContentType();
            return type != null && type.startsWith("multipart/")
                    ? Optional.ofNullable(visit.request().getPart(name)).filter(part -> part.getSize() > 0)
                    : Optional.empty();
        } catch (IOException | ServletException _) {
            throw new Refusal(400, "incomplete_body", name, "The file did not arrive whole");
        }
    }

    /** The API takes a text file as it is, and a binary one, such as PKCS#12, in Base64. */
    private static String keyFile(Part part) {
        try (var in = part.getInputStream()) {
            byte[] bytes = in.readNBytes(MAX_KEY_FILE_BYTES);
            String text = new String(bytes, UTF_8);
            return text.contains("\0") || text.contains("\uFFFD")
                    ? Base64.getEncoder().encodeToString(bytes)
                    : text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
