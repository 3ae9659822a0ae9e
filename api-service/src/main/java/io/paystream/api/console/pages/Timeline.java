package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.link;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.status;
import static io.paystream.api.console.ui.Show.text;

import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An order's timeline in sentences. */
record Timeline(Visit visit, JsonNode order) {
    Panel of(List<JsonNode> entries) {
        return Panel.of("timeline", entries.stream().map(this::step).toList());
    }

    private Panel.Step step(JsonNode entry) {
        JsonNode detail = entry.get("detail");
        String kind = entry.get("kind").asString();
        return switch (kind) {
            case "attempt" -> step(entry, value(detail, "method"), code("attempt_no"), text("failure_message"));
            case "callback", "query" ->
                step(entry, value(detail, "status"), money("amount_minor"), code("channel_ref"), text("failure_code"));
            case "settle_result" -> step(entry, value(detail, "result"));
            case "surplus" ->
                step(entry, value(detail, "reason"), money("amount_minor"), link("surplus_id", "surpluses"));
            case "refund" -> step(entry, "", money("amount_minor"), status("status"), link("refund_no", "refunds"));
            case "posting" ->
                step(
                        entry,
                        detail.get("entries")
                                .valueStream()
                                .map(leg -> value(leg, "kind"))
                                .distinct()
                                .collect(Collectors.joining(", ")));
            case "settlement" ->
                step(
                        entry,
                        Cell.money(
                                        detail.get("net_minor").asLong(),
                                        order.get("currency").asString())
                                .plain(),
                        link("settlement_id", "settlements"),
                        link("payout_no", "payouts"));
            case "event" -> step(entry, detail.get("event_type").asString(), code("event_id"));
            case "delivery" ->
                step(
                        entry,
                        detail.get("event_type").asString(),
                        status("status"),
                        Show.of("outcome", (_, row) -> WebhookPages.outcomeCell(row)),
                        link("endpoint_id", "webhook-endpoints"));
            default ->
                new Panel.Step(
                        visit.time(entry.get("at").asString()), "", kind, List.of(Cell.of(detail.toString(), "code")));
        };
    }

    private Panel.Step step(JsonNode entry, String word, Show... shown) {
        JsonNode detail = entry.get("detail");
        String kind = entry.get("kind").asString();
        String tone = "";
        if (kind.equals("surplus") || detail.hasNonNull("error") || detail.hasNonNull("failure_code")) {
            tone = "bad";
        } else if (detail.path("result").stringValue("").equals("processed")
                || detail.path("status").stringValue("").equals("delivered")) {
            tone = "good";
        }
        return new Panel.Step(
                visit.time(entry.get("at").asString()),
                tone,
                visit.words().fill("timeline." + kind, word),
                Stream.of(shown)
                        .map(show -> show.cell().apply(visit, detail))
                        .filter(cell -> !cell.equals(Cell.NONE))
                        .toList());
    }

    private String value(JsonNode detail, String field) {
        return visit.words().value(detail.path(field).stringValue("unknown"));
    }
}
