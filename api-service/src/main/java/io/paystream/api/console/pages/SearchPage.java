package io.paystream.api.console.pages;

import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Reply;
import io.paystream.api.console.ui.Route;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A single match is opened at once. */
public final class SearchPage {
    public static final Route ROUTE = new Route("GET", "/search", SearchPage::search);

    private SearchPage() {}

    private static Reply search(Visit visit) {
        List<JsonNode> matches = visit.parameter("q")
                .map(reference -> visit.get("/search", Map.of("q", reference))
                        .get("data")
                        .valueStream()
                        .toList())
                .orElse(List.of());
        if (matches.size() == 1) {
            return new Reply.Redirect(href(visit, matches.getFirst()));
        }
        List<Show> columns = List.of(
                Show.of(
                        "id",
                        (_, match) ->
                                Cell.of(match.get("id").asString(), "code").to(href(visit, match))),
                Show.word("type"),
                Show.text("label"),
                Show.merchant(),
                Show.word("mode"));
        return Reply.Screen.of(
                visit.words().get("search"),
                visit.words().get("about.search"),
                List.of(),
                List.of(Panel.table(visit, matches, columns, visit.words().get("empty.search"), List.of())));
    }

    private static String href(Visit visit, JsonNode match) {
        String type = match.get("type").asString().replace('_', '-');
        return Visit.hrefIn(
                match.get("mode").stringValue(visit.mode()),
                type + (type.endsWith("s") ? "es" : "s"),
                match.get("id").asString());
    }
}
