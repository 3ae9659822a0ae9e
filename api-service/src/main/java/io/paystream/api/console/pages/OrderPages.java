package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.account;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.link;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.named;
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
import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

public final class OrderPages {
    public static final Resource RESOURCE = new Resource("orders")
            .keyedBy("order_no")
            .columns(
                    money("amount_minor"),
                    status("status"),
                    text("subject"),
                    code("biz_ref"),
                    merchant(),
                    word("method"),
                    time("created_at"))
            .tabs("status", "paid", "pending", "expired", "canceled")
            .titledBy(money("amount_minor"))
            .section(OrderPages::panels)
            .section(DisputePages::ofOrder)
            .action(Action.of("refund", "POST /orders/{id}/refunds")
                    .when(order -> order.get("status").asString().equals("paid") && notRefunded(order) > 0)
                    .asking(Input.money("amount_minor"), Input.reason().optional(), Input.text("refund_ref"))
                    .startingFrom((_, order) -> Json.MAPPER.valueToTree(
                            Map.of("amount_minor", notRefunded(order), "refund_ref", Ids.next("console_")))))
            .action(DeliveryVerdict.REPLAY);

    private OrderPages() {}

    private static long notRefunded(JsonNode order) {
        return order.get("amount_minor").asLong() - order.get("refunded_minor").asLong();
    }

    private static List<Panel> panels(Visit visit, JsonNode order) {
        List<JsonNode> timeline = visit.get("/orders/" + Visit.encode(visit.id()) + "/timeline")
                .get("data")
                .valueStream()
                .toList();
        List<Show> facts = List.of(
                code("order_no"),
                code("biz_ref"),
                text("subject"),
                merchant(),
                named("app_id", "apps"),
                word("method"),
                code("channel_ref"),
                link("mandate_id", "mandates"),
                money("fee_minor"),
                money("refunded_minor"),
                code("sku"),
                code("biz_code"),
                time("created_at"),
                time("paid_at"),
                Show.of(
                        "expires_at",
                        (_, row) -> row.hasNonNull("paid_at")
                                ? Cell.NONE
                                : time("expires_at").cell().apply(visit, row)),
                Show.of(
                        "metadata",
                        (_, row) -> row.get("metadata").isEmpty()
                                ? Cell.NONE
                                : Cell.of(row.get("metadata").toString(), "code")));
        return List.of(
                DeliveryVerdict.of(visit, order, timeline),
                new Timeline(visit, order)
                        .of(timeline)
                        .titled(visit, "timeline")
                        .sized("main"),
                Panel.facts(visit, order, facts).titled(visit, "details").sized("side"),
                Panel.table(
                                visit,
                                order.get("attempts"),
                                List.of(
                                        code("attempt_no"),
                                        status("status"),
                                        word("method"),
                                        account(),
                                        code("provider_ref"),
                                        text("failure_code"),
                                        time("created_at")))
                        .titled(visit, "attempts"));
    }
}
