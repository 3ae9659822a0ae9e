package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.button;
import static io.paystream.api.console.ui.Show.time;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.core.common.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Keys look the same for apps and operators. */
final class KeyPanels {
    private KeyPanels() {}

    static Action rotate(String call) {
        return Action.of("key", call)
                .asking((visit, _) ->
                        List.of(Input.choice(visit, "overlap", List.of("PT0S", "PT1H", "PT24H", "PT168H", "PT720H"))))
                .startingFrom(Map.of("overlap", "PT24H"))
                .shaped((_, _, body) -> body.put(
                        "overlap_seconds", seconds(body.remove("overlap").asString())))
                .showing((visit, key) ->
                        List.of(Panel.secret(visit, "secret.key", key.get("key").asString())));
    }

    static Action revoke(String call) {
        return Action.of("revoke", call)
                .asking(Input.hidden("key_id"))
                .dangerous()
                .inPanel();
    }

    static Panel table(Visit visit, String resource, Action revoke) {
        return Panel.paged(
                        visit,
                        "/" + resource + "/" + Visit.encode(visit.id()) + "/keys",
                        Map.of(),
                        "keys",
                        List.of(
                                Show.of(
                                        "key",
                                        (_, key) -> Cell.of(
                                                "…" + key.get("ends_with").asString(), "code")),
                                Show.of(
                                        "status",
                                        (_, key) ->
                                                Cell.badge(visit.words(), works(visit, key) ? "active" : "expired")),
                                time("created_at"),
                                time("expires_at"),
                                button((_, key) -> Resource.button(
                                                visit,
                                                resource,
                                                revoke,
                                                Map.of("key_id", key.get("id").asString()))
                                        .filter(_ -> works(visit, key)))))
                .titled(visit, "keys");
    }

    private static boolean works(Visit visit, JsonNode key) {
        return !key.hasNonNull("expires_at")
                || Instant.parse(key.get("expires_at").asString()).isAfter(visit.now());
    }

    private static long seconds(String duration) {
        try {
            return Duration.parse(duration).toSeconds();
        } catch (DateTimeParseException _) {
            throw Refusal.invalid("overlap", "must be one of those offered");
        }
    }
}
