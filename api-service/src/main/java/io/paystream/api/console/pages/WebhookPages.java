package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.button;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.count;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.named;
import static io.paystream.api.console.ui.Show.reference;
import static io.paystream.api.console.ui.Show.status;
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
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

public final class WebhookPages {
    private static final String REPLAY_CALL = "POST /webhook-endpoints/{id}/replay";
    private static final Action REPLAY = Action.of("replay", REPLAY_CALL)
            .asking(Input.hidden("event_id"))
            .atOnce()
            .inPanel();

    public static final Resource RESOURCE = new Resource("webhook-endpoints")
            .columns(
                    text("url"),
                    status("health"),
                    named("app_id", "apps"),
                    merchant(),
                    count("dead_deliveries"),
                    time("failing_since"))
            .tabs("health", "failing", "paused", "active")
            .titledBy(text("url"))
            .badgedBy(status("health"))
            .facts(
                    code("id"),
                    named("app_id", "apps"),
                    merchant(),
                    time("failing_since"),
                    time("paused_at"),
                    word("pause_reason"),
                    count("dead_deliveries"))
            .section(WebhookPages::deliveries)
            .action(Action.of("replay-failed", REPLAY_CALL)
                    .shaped((_, _, body) -> body.put("failed", true))
                    .showing(WebhookPages::replayed))
            .action(Action.of("replay-period", REPLAY_CALL)
                    .asking(
                            Input.of(Input.Kind.TIME, "from"),
                            Input.of(Input.Kind.TIME, "before").optional())
                    .showing(WebhookPages::replayed))
            .action(REPLAY);

    private WebhookPages() {}

    /** Of a try, or of a timeline's delivery. Empty before the first. */
    static String outcome(JsonNode lastTry) {
        return lastTry.hasNonNull("http_status")
                ? "HTTP " + lastTry.get("http_status").asInt()
                : lastTry.path("error").stringValue("");
    }

    static Cell outcomeCell(JsonNode lastTry) {
        return outcome(lastTry).isEmpty() ? Cell.NONE : Cell.of(outcome(lastTry));
    }

    private static List<Panel> deliveries(Visit visit, JsonNode endpoint) {
        List<Show> columns = List.of(
                code("event_type"),
                status("status"),
                reference("event_id"),
                new Show(
                        "tries",
                        true,
                        (_, delivery) ->
                                Cell.of(Integer.toString(delivery.get("tries").size()), "number")),
                Show.of("last_answer", (_, delivery) -> outcomeCell(lastTry(delivery))),
                time("at").as("last_try").from(WebhookPages::lastTry),
                button((_, delivery) -> Resource.button(
                        visit,
                        "webhook-endpoints",
                        REPLAY,
                        Map.of("event_id", delivery.get("event_id").asString()))));
        return List.of(Panel.paged(
                        visit,
                        "/webhook-endpoints/" + Visit.encode(visit.id()) + "/deliveries",
                        visit.parameters("status"),
                        "cursor",
                        columns)
                .titled(visit, "deliveries")
                .withTabs(Panel.choices(
                        visit,
                        visit.href("webhook-endpoints", visit.id()),
                        Map.of(),
                        "status",
                        List.of("dead", "pending", "delivered"))));
    }

    private static JsonNode lastTry(JsonNode delivery) {
        return delivery.get("tries").path(delivery.get("tries").size() - 1);
    }

    private static List<Panel> replayed(Visit visit, JsonNode result) {
        boolean more = result.hasNonNull("next_cursor");
        return List.of(Panel.notice(
                more ? "wait" : "good",
                visit.words()
                        .fill(
                                more ? "replayed.part" : "replayed",
                                result.get("replayed").asLong())));
    }
}
