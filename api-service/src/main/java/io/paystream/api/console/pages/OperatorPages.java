package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.reference;
import static io.paystream.api.console.ui.Show.text;
import static io.paystream.api.console.ui.Show.time;
import static io.paystream.api.console.ui.Show.word;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.core.common.Refusal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

public final class OperatorPages {
    private static final Show STATE = Show.of(
            "status", (visit, operator) -> Cell.badge(visit.words(), isActive(operator) ? "active" : "disabled"));
    private static final Show SPONSORS = Show.of(
            "sponsors",
            (visit, operator) -> operator.get("sponsors").isEmpty()
                    ? Cell.NONE
                    : Cell.of(operator.get("sponsors")
                            .valueStream()
                            .map(id -> visit.nameOf("operators", id.asString()).orElse(id.asString()))
                            .collect(Collectors.joining(", "))));
    private static final Show[] FACTS = {
        code("id"),
        text("name"),
        word("role"),
        merchant(),
        word("has_password"),
        text("email"),
        code("oidc_issuer"),
        code("oidc_subject"),
        SPONSORS,
        time("created_at"),
        time("disabled_at")
    };
    private static final Action REVOKE = KeyPanels.revoke("DELETE /operators/{id}/keys/{key_id}");

    public static final Resource OPERATORS = new Resource("operators")
            .inBothModes()
            .columns(text("name"), STATE, word("role"), merchant(), word("has_password"), SPONSORS, time("created_at"))
            .tabs("role", "admin", "finance", "support", "merchant")
            .listAction(Action.of("new", "POST /operators")
                    .asking((visit, _) -> List.of(
                            Input.text("name"),
                            Input.choice(visit, "role", List.of("support", "finance", "admin", "merchant")),
                            MerchantPages.picker(visit)
                                    .described(
                                            visit.words().label("merchant_id"),
                                            visit.words().get("operator.merchant"))))
                    .showing((visit, operator) -> List.of(Panel.secret(
                            visit, "secret.operator", operator.get("admin_key").asString())))
                    .primary())
            .titledBy(text("name"))
            .badgedBy(STATE)
            .facts(FACTS)
            .section((visit, operator) -> isActive(operator) && visit.may("GET", "/operators/{id}/keys")
                    ? List.of(KeyPanels.table(visit, "operators", REVOKE))
                    : List.of())
            .section((visit, _) -> List.of(OperatorPages.AUDIT_LOG.few(visit, "operator_id", visit.id())))
            .action(Action.of("invite", "POST /operators/{id}/invite")
                    .when(operator ->
                            isActive(operator) && !operator.get("has_password").asBoolean())
                    .showing(OperatorPages::passwordLink)
                    .primary())
            .action(Action.of("identity", "PUT /operators/{id}/identity")
                    .when(OperatorPages::isActive)
                    .asking(
                            Input.text("email").optional(),
                            Input.text("oidc_issuer").optional(),
                            Input.text("oidc_subject").optional())
                    .startingFrom((_, operator) -> operator))
            .action(Action.of("vouch", "POST /operators/{id}/vouch")
                    .when((visit, operator) -> isOther(visit, operator)
                            && !operator.get("sponsors").isEmpty())
                    .asking(Input.reason()))
            .action(Action.of("reset", "POST /operators/{id}/reset")
                    .when(OperatorPages::isOther)
                    .asking(Input.reason())
                    .showing(OperatorPages::passwordLink)
                    .dangerous())
            .action(Action.of("disable", "POST /operators/{id}/disable")
                    .when(OperatorPages::isOther)
                    .dangerous())
            .action(REVOKE);

    public static final Resource AUDIT_LOG = new Resource("audit-log")
            .inBothModes()
            .columns(
                    time("at"),
                    text("operator_name"),
                    Show.of(
                            "call",
                            (_, line) -> Cell.of(line.get("action").asString().replace("/api/v2/admin", ""), "code")),
                    reference("subject").as("concerns"),
                    Show.of(
                            "request",
                            (_, line) -> line.get("request").isEmpty()
                                    ? Cell.NONE
                                    : Cell.of(lines("", line.get("request")), "code long")));

    public static final Resource ME = new Resource("me")
            .page("/me", visit -> List.of(Panel.facts(visit, visit.get("/me"), List.of(FACTS))))
            .listAction(Action.of("password", "PUT /me/password")
                    .asking((visit, _) -> Stream.of("credentials.current_password", "credentials.password", "again")
                            .skip(visit.get("/me").get("has_password").asBoolean() ? 0 : 1)
                            .map(name -> Input.of(Input.Kind.PASSWORD, name))
                            .toList())
                    .shaped((_, _, body) -> {
                        if (!body.remove("again").equals(body.at("/credentials/password"))) {
                            throw Refusal.invalid("again", "differs from the new password");
                        }
                    }))
            .listAction(KeyPanels.rotate("POST /me/keys"));

    private OperatorPages() {}

    private static boolean isActive(JsonNode operator) {
        return !operator.hasNonNull("disabled_at");
    }

    private static boolean isOther(Visit visit, JsonNode operator) {
        return isActive(operator) && !visit.id().equals(visit.operator().id());
    }

    private static List<Panel> passwordLink(Visit visit, JsonNode link) {
        return List.of(Panel.secret(visit, "secret.link", link.get("url").asString()));
    }

    /** One line for each value, named by its path. Texts keep their quotes, so none can pass for another line. */
    private static String lines(String path, JsonNode value) {
        if (!value.isObject() || value.isEmpty()) {
            return path.isEmpty() ? value.toString() : path.replace("\n", "\\n") + ": " + value;
        }
        return value.properties().stream()
                .map(field -> lines(path.isEmpty() ? field.getKey() : path + "." + field.getKey(), field.getValue()))
                .collect(Collectors.joining("\n"));
    }
}
