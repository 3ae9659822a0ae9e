package io.paystream.api.console.ui;

import io.paystream.api.http.AdminApi;
import io.paystream.core.common.Ids;
import io.paystream.core.common.Refusal;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An action's form, and the call that it makes.
 *
 * @param object what it acts on, or a missing node
 * @param back the page that it was opened from
 */
record ActionPage(Visit visit, Resource resource, Action action, JsonNode object, Link back) {
    private static final String KEY = "idempotency_key";
    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

    /** The body of the panel. */
    public record Form(String href, String key, boolean multipart, List<Field> fields, Button submit, Link back) {}

    Reply open() {
        List<Panel> choice = action.firstStep == null ? List.of() : action.firstStep.apply(visit);
        if (!choice.isEmpty()) {
            return screen(200, null, choice);
        }
        List<Input> inputs = action.inputs.apply(visit, object);
        if (action.method.equals("GET")) {
            ObjectNode body = body(inputs, Typed.submitted(visit, object, inputs));
            visit.download(AdminApi.Request.of("GET", path(body), query(body)));
            return new Reply.Sent();
        }
        return form(inputs, Typed.startingFrom(visit, object, inputs, action.start.apply(visit, object)), null);
    }

    Reply submit() {
        List<Input> inputs = action.inputs.apply(visit, object);
        Typed typed = Typed.submitted(visit, object, inputs);
        JsonNode answer;
        try {
            answer = call(inputs, typed);
        } catch (Refusal refusal) {
            return form(inputs, typed, refusal);
        }
        if (answer.has("requested_by") && answer.path("status").stringValue("").equals("pending")) {
            return new Reply.Redirect(
                    Visit.hrefIn("live", "approvals", answer.get("id").asString()) + "?done=waiting");
        }
        if (action.result != null) {
            List<Panel> panels = new ArrayList<>(action.result.apply(visit, answer));
            panels.add(Panel.of("buttons", List.of(Button.link(visit.words().get("done"), next(answer)))));
            return screen(200, null, panels);
        }
        return new Reply.Redirect(next(answer) + "?done=" + resource.name() + "." + action.name);
    }

    private String next(JsonNode answer) {
        if (action.destination != null) {
            return visit.href(
                    action.destination, answer.get(action.destinationId).asString());
        }
        String madeId = answer.path(resource.idField()).stringValue("");
        return object.isMissingNode() && resource.isList() && !madeId.isEmpty()
                ? visit.href(resource.name(), madeId)
                : back.href();
    }

    private JsonNode call(List<Input> inputs, Typed typed) {
        ObjectNode body = body(inputs, typed);
        String key = visit.parameter(KEY).orElseThrow(() -> Refusal.invalid(KEY, "is required"));
        String path = path(body);
        Optional<Part> upload = inputs.stream()
                .filter(input -> input.kind() == Input.Kind.UPLOAD)
                .findFirst()
                .flatMap(input -> typed.part(input.name()));
        if (upload.isEmpty()) {
            return visit.send(AdminApi.Request.withJson(action.method, path, body.toString(), key));
        }
        try (var file = upload.get().getInputStream()) {
            return visit.send(new AdminApi.Request(
                    action.method, path, query(body), file, upload.get().getSize(), key));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode body(List<Input> inputs, Typed typed) {
        ObjectNode body = new Submission(visit, typed).body(inputs, "");
        action.shapes.forEach(shape -> shape.apply(visit, object, body));
        return body;
    }

    /** Takes the path's variables out of the body. */
    private String path(ObjectNode body) {
        return VARIABLE.matcher(action.template)
                .replaceAll(variable -> Visit.encode(
                        variable.group(1).equals("id")
                                ? visit.id()
                                : body.remove(variable.group(1)).asString()));
    }

    private static Map<String, List<String>> query(ObjectNode body) {
        Map<String, List<String>> query = new TreeMap<>();
        body.forEachEntry((name, value) -> (value.isArray() ? value.valueStream() : Stream.of(value))
                .forEach(item ->
                        query.computeIfAbsent(name, _ -> new ArrayList<>()).add(item.asString())));
        return query;
    }

    private Reply form(List<Input> inputs, Typed typed, @Nullable Refusal refusal) {
        Words words = visit.words();
        List<Field> fields = typed.fields(inputs, "", refusal);
        List<Panel> panels = new ArrayList<>();
        if (refusal != null && fields.stream().noneMatch(Field::isMarked)) {
            panels.add(Panel.notices(List.of(new Panel.Notice(
                    "bad", Reply.Screen.refusing(words, refusal).title(), refusal.getMessage(), List.of()))));
        }
        // A refusal is kept under its key, so the next try needs another. After a failure the change may have been
        // made.
        String key = refusal != null && refusal.status() >= 500
                ? visit.parameter(KEY).orElseThrow()
                : Ids.randomHex();
        boolean multipart = inputs.stream()
                .anyMatch(input -> input.kind() == Input.Kind.UPLOAD || input.kind() == Input.Kind.KEY_FILE);
        var submit = new Button(
                words.get(action.method.matches("PUT|PATCH") ? "save" : textKey()),
                "",
                action.style.equals("danger") ? "danger solid" : "primary",
                null);
        panels.add(Panel.of("form", new Form(visit.here("lang", null), key, multipart, fields, submit, back)));
        return screen(
                refusal == null ? 200 : refusal.status(),
                words.find(textKey() + ".help").orElse(null),
                panels);
    }

    private Reply screen(int status, @Nullable String lead, List<Panel> panels) {
        return new Reply.Screen(status, back, visit.words().get(textKey()), null, lead, List.of(), panels, false);
    }

    private String textKey() {
        return "action." + resource.name() + "." + action.name;
    }
}
