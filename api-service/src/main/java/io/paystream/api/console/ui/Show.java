package io.paystream.api.console.ui;

import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * How one field of an API object is shown, as a column or as a fact. Fields are named by path, such as {@code details.country}.
 *
 * @param label the field whose label it takes
 */
public record Show(String label, boolean numeric, BiFunction<Visit, JsonNode, Cell> cell) {

    public static Show of(String label, BiFunction<Visit, JsonNode, Cell> cell) {
        return new Show(label, false, cell);
    }

    public static Show text(String field) {
        return value(field, false, (_, value) -> Cell.of(value.asString()));
    }

    /** An id or other text that is copied, not read. */
    public static Show code(String field) {
        return value(field, false, (_, value) -> Cell.of(value.asString(), "code"));
    }

    public static Show link(String field, String resource) {
        return value(
                field,
                false,
                (visit, value) -> Cell.of(value.asString(), "code").to(visit.href(resource, value.asString())));
    }

    /** An id of any kind, which search leads on from. */
    public static Show reference(String field) {
        return value(
                field,
                false,
                (visit, value) -> Cell.of(value.asString(), "code")
                        .to(visit.href("search") + Visit.query(Map.of("q", value.asString()))));
    }

    public static Show named(String field, String resource) {
        return value(
                field,
                false,
                (visit, value) -> visit.nameOf(resource, value.asString())
                        .map(name -> Cell.of(name).to(visit.href(resource, value.asString())))
                        .orElse(Cell.of(value.asString(), "code")));
    }

    public static Show merchant() {
        return named("merchant_id", "merchants");
    }

    public static Show account() {
        return named("account_id", "channel-accounts");
    }

    public static Show status(String field) {
        return value(field, false, (visit, value) -> Cell.badge(visit.words(), value.asString()));
    }

    /** A constant or a flag. */
    public static Show word(String field) {
        return value(field, false, (visit, value) -> Cell.of(visit.words().value(value.asString())));
    }

    /** Free text, unless it is one of the codes that Paystream or a channel puts there. */
    public static Show reason(String prefix) {
        return value(
                "reason",
                false,
                (visit, value) ->
                        Cell.of(visit.words().find(prefix + value.asString()).orElse(value.asString())));
    }

    public static Show time(String field) {
        return value(field, false, (visit, value) -> Cell.of(visit.time(value.asString()), "time"));
    }

    public static Show day(String field) {
        return value(field, false, (_, value) -> Cell.of(value.asString(), "time"));
    }

    public static Show count(String field) {
        return value(field, true, (_, value) -> Cell.of(Amounts.shown(value.asLong(), 0), "number"));
    }

    public static Show percent(String field) {
        return value(field, true, (_, value) -> Cell.of(Amounts.shown(value.asLong(), 2) + "%", "number"));
    }

    public static Show money(String field) {
        return money(field, "currency");
    }

    public static Show money(String field, String currency) {
        return new Show(
                field,
                true,
                (_, row) -> at(row, field).isNumber() && at(row, currency).isString()
                        ? Cell.money(at(row, field).asLong(), at(row, currency).asString())
                        : Cell.NONE);
    }

    public static Show list(String field) {
        return value(
                field,
                false,
                (_, value) -> value.isEmpty()
                        ? Cell.NONE
                        : Cell.of(value.valueStream().map(JsonNode::asString).collect(Collectors.joining(", "))));
    }

    public static Show button(BiFunction<Visit, JsonNode, Optional<Button>> button) {
        return new Show("actions", true, (visit, row) -> Cell.button(button.apply(visit, row)));
    }

    /** Shows the text with this key where there is no value. */
    public Show orElse(String key) {
        return new Show(label, numeric, (visit, row) -> {
            Cell shown = cell.apply(visit, row);
            return shown.equals(Cell.NONE) ? Cell.of(visit.words().get(key)) : shown;
        });
    }

    public Show as(String otherLabel) {
        return new Show(otherLabel, numeric, cell);
    }

    /** Shows it from a part or a reshaping of the object. */
    public Show from(UnaryOperator<JsonNode> part) {
        return new Show(label, numeric, (visit, row) -> cell.apply(visit, part.apply(row)));
    }

    /** A merchant's operator need not be told on every line whose it is. */
    boolean isFor(Visit visit) {
        return !(visit.isMerchant() && label.equals("merchant_id"));
    }

    public static JsonNode at(JsonNode object, String field) {
        return object.at("/" + field.replace('.', '/'));
    }

    private static Show value(String field, boolean numeric, BiFunction<Visit, JsonNode, Cell> cell) {
        return new Show(field, numeric, (visit, row) -> {
            JsonNode value = at(row, field);
            return value.isMissingNode() || value.isNull() ? Cell.NONE : cell.apply(visit, value);
        });
    }
}
