package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.button;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.count;
import static io.paystream.api.console.ui.Show.list;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.text;
import static io.paystream.api.console.ui.Show.time;
import static io.paystream.api.console.ui.Show.word;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Button;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.core.access.Role;
import io.paystream.core.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

public final class AppPages {
    private static final Action REVOKE = KeyPanels.revoke("DELETE /apps/{id}/keys/{key_id}");
    private static final Action PRODUCT = Action.of("product", "PUT /apps/{id}/products/{sku}")
            .asking(
                    Input.text("sku"),
                    Input.text("subject"),
                    Input.currency(),
                    Input.money("amount_minor"),
                    Input.text("biz_code").optional())
            .startingFrom((visit, _) -> visit.parameter("sku")
                    .map(sku -> visit.get("/apps/" + Visit.encode(visit.id()) + "/products/" + Visit.encode(sku)))
                    .orElse(Json.MAPPER.createObjectNode()))
            .inPanel();

    public static final Resource RESOURCE = new Resource("apps")
            .columns(text("name"), merchant(), code("id"), time("created_at"))
            .titledBy(text("name"))
            .facts(
                    code("id"),
                    merchant(),
                    word("accepts_late_payments"),
                    count("max_requests_per_second"),
                    list("webhook_allowed_networks"),
                    time("created_at"))
            .section((visit, _) -> List.of(
                    KeyPanels.table(visit, "apps", REVOKE),
                    products(visit),
                    WebhookPages.RESOURCE.few(visit, "app_id", visit.id()),
                    OrderPages.RESOURCE.few(visit, "app_id", visit.id())))
            .action(Action.of("settings", "PATCH /apps/{id}")
                    .asking(AppPages::settings)
                    .startingFrom((_, app) -> app))
            .action(KeyPanels.rotate("POST /apps/{id}/keys"))
            .action(REVOKE)
            .action(PRODUCT);

    private AppPages() {}

    private static List<Input> settings(Visit visit, JsonNode app) {
        List<Input> inputs = new ArrayList<>(List.of(Input.text("name"), Input.flag("accepts_late_payments")));
        if (visit.operator().role() == Role.ADMIN) {
            inputs.add(Input.number("max_requests_per_second"));
            inputs.add(Input.of(Input.Kind.LINES, "webhook_allowed_networks").optional());
        }
        return inputs;
    }

    private static Panel products(Visit visit) {
        Show edit = button((_, product) -> Resource.button(
                        visit, "apps", PRODUCT, Map.of("sku", product.get("sku").asString()))
                .map(button -> Button.link(visit.words().get("edit"), button.href())));
        return Panel.paged(
                        visit,
                        "/apps/" + Visit.encode(visit.id()) + "/products",
                        Map.of(),
                        "products",
                        List.of(code("sku"), text("subject"), money("amount_minor"), code("biz_code"), edit))
                .titled(visit, "products")
                .withButtons(Resource.button(visit, "apps", PRODUCT, Map.of()).stream()
                        .toList());
    }
}
