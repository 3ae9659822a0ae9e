package io.paystream.api.console.ui;

import io.paystream.core.common.Refusal;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Turns what was typed into the API's body. It refuses only what cannot be turned; all other checking is the API's. */
record Submission(Visit visit, Typed typed) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String OWN_CODE = "not_understood";

    ObjectNode body(List<Input> inputs, String prefix) {
        ObjectNode body = NODES.objectNode();
        for (Input input : inputs) {
            int dot = input.name().indexOf('.');
            value(input, prefix + input.name())
                    .ifPresent(value -> (dot < 0
                                    ? body
                                    : body.withObjectProperty(input.name().substring(0, dot)))
                            .set(input.name().substring(dot + 1), value));
        }
        return body;
    }

    /** The API explains in English, and starts with the field's name, where a form has a label. */
    static String explain(Words words, Refusal refusal, String label) {
        String detail = Objects.requireNonNull(refusal.getMessage());
        if (refusal.code().equals(OWN_CODE)) {
            return detail;
        }
        String field = refusal.field() + " ";
        return words.fill(
                "problem.of_field",
                words.find("problem." + refusal.code()).orElse(words.get("problem.other")),
                detail.startsWith(field) ? label + " " + detail.substring(field.length()) : detail);
    }

    private Optional<JsonNode> value(Input input, String name) {
        String text = typed.get(name);
        Input.Kind kind = input.kind();
        if (text.isEmpty() && input.required()) {
            throw refusal(name, "required");
        }
        if (text.isEmpty() && kind != Input.Kind.FLAG && kind != Input.Kind.LINES && kind != Input.Kind.GROUP) {
            return Optional.empty();
        }
        return Optional.of(
                switch (kind) {
                    case FLAG -> NODES.booleanNode(text.equals("true"));
                    case LINES ->
                        array(text.lines()
                                .map(String::strip)
                                .filter(line -> !line.isEmpty())
                                .map(NODES::stringNode));
                    case GROUP ->
                        array(IntStream.range(0, typed.rows(input))
                                .mapToObj(row -> body(input.columns(), Typed.rowPrefix(input, row))));
                    case NUMBER -> NODES.numberNode(Amounts.parse(text, 0).orElseThrow(() -> refusal(name, "number")));
                    case PERCENT -> NODES.numberNode(percent(name, text));
                    case MONEY -> NODES.numberNode(money(name, text));
                    case CURRENCY ->
                        NODES.stringNode(Currency.find(text.toUpperCase(Locale.ROOT))
                                .orElseThrow(() -> refusal(name, "currency"))
                                .code());
                    case ACCOUNT -> NODES.stringNode(account(name, text));
                    case TIME -> NODES.stringNode(time(name, text));
                    default -> NODES.stringNode(text);
                });
    }

    private long percent(String name, String text) {
        return Amounts.parse(text, 2).stream()
                .filter(bps -> bps <= 10_000)
                .findFirst()
                .orElseThrow(() -> refusal(name, "percent"));
    }

    private long money(String name, String text) {
        Currency currency = typed.currencyOf(name).orElseThrow(() -> refusal(name, "no_currency"));
        long least = name.endsWith("amount_minor") || name.endsWith("min_minor") ? 1 : 0;
        return Amounts.parse(text, currency.exponent()).stream()
                .filter(units -> units >= least && units <= Money.MAX_MINOR_UNITS)
                .findFirst()
                .orElseThrow(() -> refusal(
                        name,
                        "money",
                        Amounts.typed(least, currency.exponent()),
                        Amounts.typed(Money.MAX_MINOR_UNITS, currency.exponent()),
                        currency.code()));
    }

    private String account(String name, String text) {
        if (!text.startsWith(visit.mode() + ":")) {
            throw refusal(name, "account", visit.mode());
        }
        return text;
    }

    private String time(String name, String text) {
        try {
            return LocalDateTime.parse(text).atZone(visit.zone()).toInstant().toString();
        } catch (DateTimeParseException _) {
            throw refusal(name, "time");
        }
    }

    private static ArrayNode array(Stream<? extends JsonNode> items) {
        return NODES.arrayNode().addAll(items.toList());
    }

    private Refusal refusal(String name, String key, Object... values) {
        return new Refusal(400, OWN_CODE, name, visit.words().fill("typed." + key, values));
    }
}
