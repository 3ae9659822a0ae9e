package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.count;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.percent;
import static io.paystream.api.console.ui.Show.status;
import static io.paystream.api.console.ui.Show.text;
import static io.paystream.api.console.ui.Show.time;
import static io.paystream.api.console.ui.Show.word;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Button;
import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.api.console.ui.Words;
import io.paystream.core.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

public final class MerchantPages {
    private static final List<String> DETAILS =
            List.of("legal_name", "registration_number", "country", "address", "contact_email", "website");

    private static final Action EDIT = Action.of("details", "PUT /merchants/{id}/details")
            .asking((_, _) -> details("").toList())
            .startingFrom((_, merchant) -> merchant.get("details"))
            .inPanel();
    private static final Action FEES = Action.of("fee-plan", "PUT /merchants/{id}/fee-plan")
            .asking((visit, _) -> List.of(Input.group(
                    "rules",
                    Input.choice(
                                    visit,
                                    "method",
                                    visit.get("/methods")
                                            .get("data")
                                            .valueStream()
                                            .map(method -> method.get("method").asString())
                                            .toList())
                            .optional(),
                    Input.currency().optional(),
                    Input.percent("rate_bps").optional(),
                    Input.money("fixed_minor").optional(),
                    Input.money("minimum_minor").optional(),
                    Input.money("cap_minor").optional())))
            .startingFrom((_, merchant) -> merchant.get("fee_plan"))
            .inPanel();
    private static final Action TERMS = Action.of("terms", "PATCH /merchants/{id}/settlement-terms")
            .asking(
                    Input.text("time_zone"),
                    Input.number("delay_days"),
                    Input.percent("reserve_bps"),
                    Input.number("reserve_days"),
                    Input.group(
                            "limits",
                            Input.currency(),
                            Input.money("minimum_minor").optional(),
                            Input.money("keep_minor").optional()))
            .startingFrom((_, merchant) -> merchant.get("settlement_terms"))
            .inPanel();
    private static final Action DESTINATION = Action.of("destination", "POST /merchants/{id}/payout-destination")
            .asking((visit, _) -> PayoutPages.destination(visit))
            .inMode()
            .inPanel();

    public static final Resource RESOURCE = new Resource("merchants")
            .inBothModes()
            .columns(
                    text("name"),
                    status("status"),
                    text("details.legal_name"),
                    text("details.country"),
                    time("created_at"))
            .tabs("status", "submitted", "approved", "suspended", "rejected")
            .listAction(Action.of("new", "POST /merchants")
                    .asking((_, _) -> Stream.concat(
                                    Stream.of(
                                            Input.text("name"),
                                            Input.percent("fee_bps").optional(),
                                            Input.heading("business")),
                                    details("details."))
                            .toList())
                    .primary())
            .titledBy(text("name"))
            .section(MerchantPages::panels)
            .action(Action.of("approve", "POST /merchants/{id}/approve")
                    .whileStatus("submitted", "suspended")
                    .primary())
            .action(Action.of("reject", "POST /merchants/{id}/reject")
                    .whileStatus("submitted")
                    .asking(Input.reason())
                    .dangerous())
            .action(Action.of("app", "POST /apps")
                    .asking(Input.text("name"))
                    .inMode()
                    .naming("merchant_id")
                    .showing((visit, app) -> List.of(
                            Panel.secret(visit, "secret.key", app.get("api_key").asString())))
                    .leadingTo("apps"))
            .action(Action.of("settle", "POST /settlements")
                    .asking(Input.flag("early"))
                    .inMode()
                    .naming("merchant_id")
                    .showing((visit, begun) ->
                            List.of(SettlementPages.SETTLEMENTS.table(visit, begun.get("data"), "settle.nothing"))))
            .action(transfer("payout", "POST /payouts").leadingTo("payouts", "payout_no"))
            .action(transfer("top-up", "POST /ledger/top-ups"))
            .action(Action.of("suspend", "POST /merchants/{id}/suspend")
                    .whileStatus("approved")
                    .asking(Input.reason())
                    .dangerous())
            .action(EDIT)
            .action(FEES)
            .action(TERMS)
            .action(DESTINATION);

    private MerchantPages() {}

    /** Suggests the newest, and takes any merchant's id. */
    static Input picker(Visit visit) {
        return Input.text("merchant_id")
                .optional()
                .offering(visit.get("/merchants", Map.of("limit", "50"))
                        .get("data")
                        .valueStream()
                        .map(merchant -> new Input.Option(
                                merchant.get("id").asString(),
                                merchant.get("name").asString()))
                        .toList());
    }

    private static Action transfer(String name, String call) {
        return Action.of(name, call)
                .asking(Input.currency(), Input.money("amount_minor"), Input.text("reference"))
                .inMode()
                .naming("merchant_id");
    }

    private static Stream<Input> details(String prefix) {
        return DETAILS.stream().map(name -> Input.text(prefix + name).optional());
    }

    private static List<Panel> panels(Visit visit, JsonNode merchant) {
        Words words = visit.words();
        List<Show> details = new ArrayList<>(List.of(code("id"), text("status_reason")));
        DETAILS.forEach(name -> details.add(text("details." + name)));
        details.add(time("created_at"));
        JsonNode terms = merchant.get("settlement_terms");
        JsonNode destination = merchant.get("payout_destinations").get(visit.mode());
        List<Button> lists = Stream.of("orders", "refunds", "settlements", "payouts", "ledger")
                .map(list -> new Button(
                        words.get("nav." + list),
                        visit.href(list) + Visit.query(Map.of("merchant_id", visit.id())),
                        "quiet",
                        null))
                .toList();
        return List.of(
                LedgerPages.merchantBalance(visit, visit.id()).withButtons(lists),
                edited(
                        visit,
                        EDIT,
                        Panel.facts(visit, merchant, details)
                                .titled(visit, "business")
                                .sized("half")),
                edited(
                        visit,
                        TERMS,
                        Panel.facts(
                                        visit,
                                        terms,
                                        List.of(
                                                text("time_zone"),
                                                count("delay_days"),
                                                percent("reserve_bps"),
                                                count("reserve_days"),
                                                limits("minimum_minor"),
                                                limits("keep_minor")))
                                .titled(visit, "terms")
                                .sized("half")),
                edited(
                        visit,
                        FEES,
                        Panel.table(
                                        visit,
                                        merchant.at("/fee_plan/rules"),
                                        List.of(
                                                word("method").orElse("any"),
                                                text("currency").orElse("any"),
                                                percent("rate_bps"),
                                                money("fixed_minor"),
                                                money("minimum_minor"),
                                                money("cap_minor")),
                                        words.get("empty.fees"),
                                        List.of())
                                .titled(visit, "fee_plan")),
                edited(
                        visit,
                        DESTINATION,
                        (destination.isNull()
                                        ? Panel.of("empty", words.get("empty.destination"))
                                        : Panel.facts(
                                                visit,
                                                Json.MAPPER.createObjectNode().set("destination", destination),
                                                PayoutPages.DESTINATION))
                                .titled(visit, "destination")),
                AppPages.RESOURCE.few(visit, "merchant_id", visit.id()));
    }

    private static Show limits(String field) {
        return Show.of(
                field,
                (visit, terms) -> terms.get("limits").isEmpty()
                        ? Cell.NONE
                        : Cell.of(terms.get("limits")
                                .valueStream()
                                .map(limit ->
                                        money(field).cell().apply(visit, limit).plain())
                                .collect(Collectors.joining("; "))));
    }

    private static Panel edited(Visit visit, Action action, Panel panel) {
        return panel.withButtons(
                Resource.button(visit, "merchants", action, Map.of()).stream().toList());
    }
}
