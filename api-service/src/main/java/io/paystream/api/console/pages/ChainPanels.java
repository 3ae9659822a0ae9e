package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.button;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.text;
import static io.paystream.api.console.ui.Show.time;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Button;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.core.common.Json;
import io.paystream.core.common.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The addresses and rates of an account on a chain. */
final class ChainPanels {
    static final Action ADD = Action.of("addresses", "POST /channel-accounts/{id}/addresses")
            .asking(Input.of(Input.Kind.LINES, "addresses"))
            .inPanel();
    static final Action RETIRE = Action.of("retire", "DELETE /channel-accounts/{id}/addresses/{address}")
            .asking(Input.hidden("address"))
            .dangerous()
            .inPanel();
    static final Action RATES = Action.of("rates", "PUT /channel-accounts/{id}/rates")
            .asking(Input.group("prices", Input.currency(), Input.text("price")), Input.number("valid_for_seconds"))
            .startingFrom((_, account) -> Json.MAPPER
                    .createObjectNode()
                    .put("valid_for_seconds", 86_400)
                    .set("prices", prices(account)))
            .shaped((_, _, body) -> {
                JsonNode rows = body.get("prices");
                ObjectNode byCurrency = body.putObject("prices");
                rows.forEach(row -> {
                    if (byCurrency.replace(row.get("currency").asString(), row.get("price")) != null) {
                        throw Refusal.invalid("prices", "must name each currency once");
                    }
                });
            })
            .inPanel();

    private ChainPanels() {}

    static List<Panel> of(Visit visit, JsonNode account) {
        if (!AccountPages.can(visit, account, "on_chain")) {
            return List.of();
        }
        Show retire = button((_, address) -> buttonFor(
                        visit, RETIRE, Map.of("address", address.get("address").asString()))
                .filter(_ -> !address.hasNonNull("retired_at")));
        return List.of(
                Panel.paged(
                                visit,
                                "/channel-accounts/" + Visit.encode(visit.id()) + "/addresses",
                                Map.of(),
                                "addresses",
                                List.of(code("address"), time("free_at"), time("retired_at"), retire))
                        .titled(visit, "addresses")
                        .withButtons(buttonFor(visit, ADD, Map.of()).stream().toList()),
                Panel.table(visit, prices(account), List.of(text("currency"), text("price"), time("expires_at")))
                        .titled(visit, "rates")
                        .withButtons(buttonFor(visit, RATES, Map.of()).stream().toList()));
    }

    private static ArrayNode prices(JsonNode account) {
        ArrayNode rows = Json.MAPPER.createArrayNode();
        account.at("/rates/prices")
                .forEachEntry((currency, price) -> rows.addObject()
                        .put("currency", currency)
                        .set("price", price)
                        .set("expires_at", account.at("/rates/expire_at")));
        return rows;
    }

    private static Optional<Button> buttonFor(Visit visit, Action action, Map<String, String> hidden) {
        return Resource.button(visit, "channel-accounts", action, hidden);
    }
}
