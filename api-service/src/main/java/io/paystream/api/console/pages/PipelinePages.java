package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.count;
import static io.paystream.api.console.ui.Show.status;
import static io.paystream.api.console.ui.Show.text;
import static io.paystream.api.console.ui.Show.time;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Amounts;
import io.paystream.api.console.ui.Button;
import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.api.console.ui.Words;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

public final class PipelinePages {
    private static final long LATE_SECONDS = 60;
    private static final Action RELEASE = Action.of("release", "POST /money-hold/release")
            .asking(Input.reason())
            .primary()
            .inPanel();
    private static final Action HOLD = Action.of("hold", "POST /money-hold")
            .asking(Input.reason())
            .dangerous()
            .inPanel();

    public static final Resource PIPELINE = new Resource("pipeline")
            .page("/pipeline", PipelinePages::panels)
            .listAction(HOLD)
            .listAction(RELEASE);

    public static final Resource PARKED = new Resource("parked-records")
            .inBothModes()
            .columns(text("topic"), status("status"), text("reason"), count("replays"), time("parked_at"))
            .tabs("status", "parked", "replayed", "dismissed")
            .titledBy(text("topic"))
            .facts(
                    code("id"),
                    text("reason"),
                    count("partition"),
                    count("kafka_offset"),
                    time("produced_at"),
                    time("parked_at"),
                    count("replays"),
                    code("key").as("record_key"),
                    code("value"))
            .action(Action.of("replay", "POST /parked-records/{id}/replay")
                    .whileStatus("parked", "dismissed")
                    .atOnce())
            .action(Action.of("dismiss", "POST /parked-records/{id}/dismiss")
                    .whileStatus("parked")
                    .asking(Input.reason()));

    private PipelinePages() {}

    static Panel health(Visit visit, JsonNode status) {
        Show money = Show.of(
                "money_out",
                (_, _) -> Cell.of(
                        visit.words().value(isHeld(status) ? "held" : "flowing"),
                        isHeld(status) ? "badge bad" : "badge good"));
        return Panel.facts(
                        visit,
                        status,
                        List.of(
                                delay("canary_age_seconds"),
                                delay("oldest_unsettled_seconds"),
                                delay("oldest_undelivered_seconds"),
                                delay("oldest_job_seconds"),
                                money))
                .titled(visit, "health");
    }

    private static boolean isHeld(JsonNode status) {
        return status.hasNonNull("money_hold") || status.get("awaiting_check").asBoolean();
    }

    private static Show delay(String field) {
        return Show.of(field, (visit, status) -> {
            long seconds = Math.max(0, status.get(field).asLong());
            return Cell.of(
                    visit.words().fill("seconds", Amounts.shown(seconds, 0)),
                    seconds > LATE_SECONDS ? "badge bad" : "badge good");
        });
    }

    private static List<Panel> panels(Visit visit) {
        JsonNode status = visit.get("/pipeline");
        JsonNode hold = status.get("money_hold");
        List<Button> buttons = Resource.button(visit, "pipeline", hold.isNull() ? HOLD : RELEASE, Map.of()).stream()
                .toList();
        Words words = visit.words();
        Panel.Notice notice = hold.isNull()
                ? new Panel.Notice(
                        isHeld(status) ? "wait" : "good",
                        words.get(isHeld(status) ? "hold.checking" : "hold.none"),
                        null,
                        buttons)
                : new Panel.Notice(
                        "bad",
                        words.fill("hold.held", visit.time(hold.get("since").asString())),
                        hold.get("reason").asString(),
                        buttons);
        return List.of(
                Panel.notices(List.of(notice)),
                health(visit, status).sized("half"),
                Panel.facts(
                                visit,
                                status,
                                List.of(
                                        count("canary_ms"),
                                        count("slot_lag_bytes"),
                                        count("slot_safe_bytes"),
                                        count("failing_endpoints"),
                                        count("parked_records")))
                        .titled(visit, "details")
                        .sized("half"));
    }
}
