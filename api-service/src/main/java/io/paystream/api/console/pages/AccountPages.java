package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.count;
import static io.paystream.api.console.ui.Show.day;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.percent;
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
import io.paystream.core.common.Json;
import io.paystream.core.common.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Channel accounts. The forms for credentials come from what each installed method says that it takes. */
public final class AccountPages {
    private static final Show STATE = Show.of("status", (visit, account) -> {
        boolean avoided = account.path("avoided_until")
                .stringValueOpt()
                .filter(until -> Instant.parse(until).isAfter(visit.now()))
                .isPresent();
        String working = avoided ? "failing" : "active";
        return Cell.badge(visit.words(), account.get("retired").asBoolean() ? "retired" : working);
    });
    private static final Show OWNER = Show.of(
            "owner",
            (visit, account) -> account.hasNonNull("merchant_id")
                    ? merchant().cell().apply(visit, account)
                    : Cell.of(visit.words().get("platform")));

    public static final Resource RESOURCE = new Resource("channel-accounts")
            .columns(
                    text("name"),
                    STATE,
                    word("method"),
                    OWNER,
                    count("routing.priority"),
                    count("routing.weight"),
                    time("created_at"))
            .listAction(Action.of("new", "POST /channel-accounts")
                    .after(AccountPages::methodChoice)
                    .asking(AccountPages::newAccount)
                    .inMode()
                    .primary())
            .titledBy(text("name"))
            .badgedBy(STATE)
            .section(AccountPages::panels)
            .section(ChainPanels::of)
            .section((visit, _) -> List.of(ReconciliationPages.RUNS.few(visit, "account_id", visit.id())))
            .action(Action.of("test", "POST /channel-accounts/{id}/test")
                    .atOnce()
                    .showing(AccountPages::tested))
            .action(Action.of("settings", "PATCH /channel-accounts/{id}")
                    .asking(AccountPages::settings)
                    .startingFrom((_, account) -> account)
                    .shaped((_, _, body) ->
                            body.withObjectProperty("reconciliation").putIfAbsent("fee_bps", body.nullNode())))
            .action(Action.of("credentials", "PUT /channel-accounts/{id}/credentials")
                    .asking((visit, account) -> credentials(
                                    method(visit, account.get("method").asString()))
                            .toList()))
            .action(Action.of("upload", "POST /channel-accounts/{id}/statements")
                    .asking(
                            Input.of(Input.Kind.DAY, "day"),
                            Input.of(Input.Kind.UPLOAD, "file_name"),
                            Input.text("format").optional(),
                            Input.of(Input.Kind.LINES, "hint").optional())
                    .startingFrom(AccountPages::yesterday)
                    .leadingTo("reconciliations"))
            .action(Action.of("fetch", "POST /channel-accounts/{id}/statement-fetches")
                    .when((visit, account) -> can(visit, account, "gives_statements"))
                    .asking(Input.of(Input.Kind.DAY, "day"))
                    .startingFrom(AccountPages::yesterday))
            .action(Action.of("withdrawal", "POST /ledger/withdrawals")
                    .when(account -> !account.hasNonNull("merchant_id"))
                    .asking(
                            Input.currency(),
                            Input.money("amount_minor"),
                            Input.money("cost_minor").optional(),
                            Input.text("reference"))
                    .naming("account_id"))
            .action(ChainPanels.ADD)
            .action(ChainPanels.RETIRE)
            .action(ChainPanels.RATES);

    private AccountPages() {}

    static Stream<JsonNode> methods(Visit visit) {
        return visit.get("/methods")
                .get("data")
                .valueStream()
                .filter(method -> method.get("modes")
                        .valueStream()
                        .anyMatch(mode -> mode.asString().equals(visit.mode())));
    }

    static boolean can(Visit visit, JsonNode account, String ability) {
        return methods(visit)
                .anyMatch(method -> method.get("method").equals(account.get("method"))
                        && method.get(ability).asBoolean());
    }

    private static JsonNode method(Visit visit, String name) {
        return methods(visit)
                .filter(method -> method.get("method").asString().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("payment method"));
    }

    private static JsonNode yesterday(Visit visit, JsonNode account) {
        return Json.MAPPER
                .createObjectNode()
                .put(
                        "day",
                        visit.parameter("day").orElse(visit.today().minusDays(1).toString()));
    }

    private static List<Panel> methodChoice(Visit visit) {
        if (visit.parameter("method").isPresent()) {
            return List.of();
        }
        Show name = Show.of(
                "method",
                (_, method) -> Cell.of(visit.words().value(method.get("method").asString()))
                        .to(visit.here("method", method.get("method").asString())));
        return List.of(Panel.table(
                        visit,
                        methods(visit).toList(),
                        List.of(
                                name,
                                word("refunds"),
                                word("pays_out"),
                                word("gives_statements"),
                                word("experimental")))
                .titled(visit, "choose_method"));
    }

    private static List<Input> newAccount(Visit visit, JsonNode none) {
        return Stream.concat(
                        Stream.of(
                                Input.hidden("method"),
                                Input.text("name"),
                                MerchantPages.picker(visit)
                                        .described(
                                                visit.words().label("merchant_id"),
                                                visit.words().get("account.owner")),
                                Input.heading("credentials")),
                        credentials(method(visit, visit.parameter("method").orElse(""))))
                .toList();
    }

    private static Stream<Input> credentials(JsonNode method) {
        return method.get("credentials").valueStream().map(field -> {
            Input.Kind kind = switch (field.get("kind").asString()) {
                case "file" -> Input.Kind.KEY_FILE;
                case "secret" -> Input.Kind.SECRET;
                default -> Input.Kind.TEXT;
            };
            String name = field.get("name").asString();
            Input input = Input.of(kind, "credentials." + name)
                    .described(name, field.get("help").asString());
            return field.get("required").asBoolean() ? input : input.optional();
        });
    }

    private static List<Input> settings(Visit visit, JsonNode account) {
        List<Input> inputs = new ArrayList<>(List.of(
                Input.text("name"),
                Input.flag("retired"),
                Input.heading("routing"),
                Input.number("routing.priority"),
                Input.number("routing.weight"),
                Input.group(
                        "routing.limits",
                        Input.currency(),
                        Input.money("min_minor").optional(),
                        Input.money("max_minor").optional(),
                        Input.money("daily_cap_minor").optional()),
                Input.heading("reconciliation"),
                Input.of(Input.Kind.DAY, "reconciliation.start_date"),
                Input.percent("reconciliation.fee_bps")
                        .optional()
                        .described(
                                visit.words().label("agreed_rate"),
                                visit.words().get("account.agreed_rate")),
                Input.flag("reconciliation.shared"),
                Input.flag("reconciliation.settle_unconfirmed")));
        if (can(visit, account, "on_chain")) {
            inputs.addAll(List.of(
                    Input.heading("addresses"),
                    Input.flag("chain.unique_amounts"),
                    Input.number("chain.rest_seconds")));
        }
        return inputs;
    }

    private static List<Panel> panels(Visit visit, JsonNode account) {
        return List.of(
                Panel.facts(
                                visit,
                                account,
                                List.of(code("id"), word("method"), OWNER, code("callback_url"), time("created_at")))
                        .titled(visit, "details")
                        .sized("half"),
                Panel.facts(
                                visit,
                                account,
                                List.of(
                                        count("routing.priority"),
                                        count("routing.weight"),
                                        day("reconciliation.start_date"),
                                        percent("reconciliation.fee_bps").as("agreed_rate"),
                                        word("reconciliation.shared"),
                                        word("reconciliation.settle_unconfirmed")))
                        .titled(visit, "settings")
                        .sized("half"),
                Panel.table(
                                visit,
                                account.at("/routing/limits"),
                                List.of(
                                        text("currency"),
                                        money("min_minor"),
                                        money("max_minor"),
                                        money("daily_cap_minor")),
                                visit.words().get("empty.limits"),
                                List.of())
                        .titled(visit, "routing"));
    }

    private static List<Panel> tested(Visit visit, JsonNode test) {
        String result = test.get("result").asString();
        return List.of(Panel.notices(List.of(new Panel.Notice(
                result.equals("works") ? "good" : "bad",
                visit.words().get("tested." + result),
                test.get("credential").stringValueOpt().map(name -> name + ": ").orElse("")
                        + test.get("detail").asString(),
                List.of()))));
    }
}
