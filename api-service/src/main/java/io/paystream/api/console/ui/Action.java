package io.paystream.api.console.ui;

import io.paystream.core.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One call of the API as a button and a form. It is offered to the roles that the API lets in. In the call's path,
 * {@code {id}} is the page's object, and any other variable is the input of that name.
 */
public final class Action {
    /** Makes last changes to the body, given the page's object. */
    public interface Shape {
        void apply(Visit visit, JsonNode object, ObjectNode body);
    }

    final String name;
    final String method;
    final String template;
    BiFunction<Visit, JsonNode, List<Input>> inputs = (_, _) -> List.of();
    BiFunction<Visit, JsonNode, JsonNode> start = (_, _) -> Json.MAPPER.createObjectNode();
    BiPredicate<Visit, JsonNode> applies = (_, _) -> true;
    final List<Shape> shapes = new ArrayList<>();

    @Nullable
    BiFunction<Visit, JsonNode, List<Panel>> result;

    @Nullable
    Function<Visit, List<Panel>> firstStep;

    @Nullable
    String destination;

    String destinationId = "id";
    String style = "";
    boolean inHeader = true;
    boolean atOnce;

    private Action(String name, String method, String template) {
        this.name = name;
        this.method = method;
        this.template = template;
    }

    /**
     * Makes an action. A GET is a download.
     *
     * @param name its path in the console; its texts are under {@code action.RESOURCE.NAME}
     * @param call such as {@code POST /payouts/{id}/resolve}
     */
    public static Action of(String name, String call) {
        return new Action(name, call.substring(0, call.indexOf(' ')), call.substring(call.indexOf(' ') + 1));
    }

    public Action asking(Input... fixed) {
        return asking((_, _) -> List.of(fixed));
    }

    public Action asking(BiFunction<Visit, JsonNode, List<Input>> computed) {
        inputs = computed;
        return this;
    }

    /** Gives what the inputs hold at first, in the shape of the body. */
    public Action startingFrom(BiFunction<Visit, JsonNode, JsonNode> values) {
        start = values;
        return this;
    }

    public Action startingFrom(Map<String, ?> values) {
        return startingFrom((_, _) -> Json.MAPPER.valueToTree(values));
    }

    public Action when(Predicate<JsonNode> condition) {
        return when((_, object) -> condition.test(object));
    }

    public Action when(BiPredicate<Visit, JsonNode> condition) {
        applies = condition;
        return this;
    }

    public Action whileStatus(String... statuses) {
        return when(object -> List.of(statuses).contains(object.path("status").stringValue("")));
    }

    public Action shaped(Shape shape) {
        shapes.add(shape);
        return this;
    }

    /** Adds the page's mode to the body. */
    public Action inMode() {
        return shaped((visit, _, body) -> body.put("mode", visit.mode()));
    }

    /** Adds the page's object to the body, under this name. */
    public Action naming(String field) {
        return shaped((visit, _, body) -> body.put(field, visit.id()));
    }

    /** Shows the answer, instead of going back to the object. */
    public Action showing(BiFunction<Visit, JsonNode, List<Panel>> panels) {
        result = panels;
        return this;
    }

    /** Panels that stand in for the form for as long as there are any, to make a choice that it depends on. */
    public Action after(Function<Visit, List<Panel>> choice) {
        firstStep = choice;
        return this;
    }

    /** Goes on to what it made, which belongs to this resource. */
    public Action leadingTo(String resource) {
        return leadingTo(resource, "id");
    }

    public Action leadingTo(String resource, String idField) {
        destination = resource;
        destinationId = idField;
        return this;
    }

    public Action primary() {
        style = "primary";
        return this;
    }

    public Action dangerous() {
        style = "danger";
        return this;
    }

    /** Its button posts, with no form between. */
    public Action atOnce() {
        atOnce = true;
        return this;
    }

    /** A panel places its button, with {@link Resource#button}. */
    public Action inPanel() {
        inHeader = false;
        return this;
    }
}
