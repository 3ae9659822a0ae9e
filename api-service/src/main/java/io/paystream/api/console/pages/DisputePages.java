package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.account;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.link;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.reason;
import static io.paystream.api.console.ui.Show.status;
import static io.paystream.api.console.ui.Show.time;
import static io.paystream.api.console.ui.Show.word;

import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Visit;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

public final class DisputePages {
    public static final Resource RESOURCE = new Resource("disputes")
            .columns(
                    money("amount_minor"),
                    status("status"),
                    word("booked"),
                    reason("dispute.reason."),
                    link("order_no", "orders"),
                    merchant(),
                    time("respond_by"))
            .tabs("status", "open", "lost", "won")
            .titledBy(money("amount_minor"))
            .section((visit, dispute) -> dispute.get("booked").asBoolean()
                    ? List.of()
                    : List.of(Panel.notice("wait", visit.words().get("dispute.unbooked"))))
            .facts(
                    code("id"),
                    reason("dispute.reason."),
                    time("respond_by"),
                    money("fee_minor", "fee_currency"),
                    word("booked"),
                    link("order_no", "orders"),
                    code("biz_ref"),
                    merchant(),
                    account(),
                    code("channel_ref"),
                    code("payment_ref"),
                    time("opened_at"));

    private DisputePages() {}

    /** No panel for an order without disputes. */
    static List<Panel> ofOrder(Visit visit, JsonNode order) {
        JsonNode disputes = visit.get(
                        "/disputes", Map.of("order_no", order.get("order_no").asString()))
                .get("data");
        return disputes.isEmpty()
                ? List.of()
                : List.of(RESOURCE.table(visit, disputes, "empty")
                        .titled(visit.words().get("nav.disputes")));
    }
}
