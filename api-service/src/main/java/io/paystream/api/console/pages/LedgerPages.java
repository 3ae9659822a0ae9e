package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.named;
import static io.paystream.api.console.ui.Show.reference;
import static io.paystream.api.console.ui.Show.text;
import static io.paystream.api.console.ui.Show.time;
import static io.paystream.api.console.ui.Show.word;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Field;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.api.console.ui.Words;
import io.paystream.api.http.Texts;
import io.paystream.core.common.Json;
import io.paystream.core.common.Refusal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

public final class LedgerPages {
    private static final Show ACCOUNT = Show.of("ledger_account", (visit, row) -> {
        String name = row.get("account").asString();
        return Cell.of(visit.words().value(name.split(":", -1)[2])).to(visit.href("ledger", name));
    });
    private static final Show OWNER = Show.of("owner", (visit, row) -> {
        String[] parts = row.get("account").asString().split(":", -1);
        String owner = parts[parts.length - 1];
        return parts.length < 4
                ? Cell.NONE
                : named("id", owner.startsWith("mch_") ? "merchants" : "channel-accounts")
                        .cell()
                        .apply(visit, Json.MAPPER.createObjectNode().put("id", owner));
    });
    private static final List<Show> ACCOUNT_COLUMNS = List.of(ACCOUNT, OWNER, money("balance_minor"));

    private static final Action DOWNLOAD = Action.of("download", "GET /ledger/accounts/{id}/statement.csv")
            .shaped((visit, _, query) -> period(visit).forEach(query::put))
            .inPanel();

    public static final Resource BALANCES = new Resource("ledger")
            .page("/ledger/accounts", LedgerPages::balances)
            .listAction(Action.of("correction", "POST /ledger/corrections")
                    .asking((visit, _) -> List.of(
                            accountInput(visit, "debit"),
                            accountInput(visit, "credit"),
                            Input.money("amount_minor"),
                            Input.text("reference"),
                            Input.reason())))
            .readBy(visit -> ((ObjectNode) Panel.page(
                            visit,
                            "/ledger/accounts/" + Visit.encode(visit.id()) + "/statement",
                            period(visit),
                            "cursor"))
                    .put("mode", visit.id().substring(0, 4)))
            .titledBy(ACCOUNT)
            .section(LedgerPages::statement)
            .action(DOWNLOAD);

    public static final Resource MONTHS = new Resource("months").page("/ledger/months/{month}", LedgerPages::month);

    private LedgerPages() {}

    /** What the books say about the page's object, for those who may read them. */
    static List<Panel> postings(Visit visit, JsonNode object) {
        try {
            JsonNode entries =
                    visit.get("/ledger/postings/" + Visit.encode(visit.id())).get("entries");
            entries.forEach(entry -> {
                var line = (ObjectNode) entry;
                line.put("currency", entry.get("account").asString().split(":", -1)[1]);
                line.remove(entry.get("debit_minor").asLong() == 0 ? "debit_minor" : "credit_minor");
            });
            return List.of(Panel.table(
                            visit,
                            entries,
                            List.of(
                                    ACCOUNT,
                                    OWNER,
                                    word("kind"),
                                    money("debit_minor"),
                                    money("credit_minor"),
                                    time("at")))
                    .titled(visit, "postings"));
        } catch (Refusal refusal) {
            if (refusal.status() >= 500) {
                throw refusal;
            }
            return List.of();
        }
    }

    static Input accountInput(Visit visit, String name) {
        return Input.of(Input.Kind.ACCOUNT, name)
                .offering(visit.get("/ledger/accounts", Map.of("mode", visit.mode()))
                        .get("data")
                        .valueStream()
                        .limit(300)
                        .map(account -> new Input.Option(
                                account.get("account").asString(),
                                visit.words().value(account.get("type").asString())))
                        .toList());
    }

    static Panel merchantBalance(Visit visit, String merchantId) {
        return Panel.table(
                        visit,
                        visit.get("/merchants/" + Visit.encode(merchantId) + "/balance", Map.of("mode", visit.mode()))
                                .get("data"),
                        List.of(
                                text("currency"),
                                money("pending_minor"),
                                money("available_minor"),
                                money("reserved_minor")))
                .titled(visit, "balance");
    }

    private static List<Panel> balances(Visit visit) {
        Map<String, String> query = visit.parameters("merchant_id");
        Optional<String> merchantId = visit.parameter("merchant_id")
                .or(() -> Optional.ofNullable(visit.operator().merchantId()));
        query.put("mode", visit.mode());
        List<JsonNode> accounts =
                visit.get("/ledger/accounts", query).get("data").valueStream().toList();
        if (merchantId.isPresent()) {
            return List.of(
                    merchantBalance(visit, merchantId.get()),
                    Panel.table(visit, accounts, ACCOUNT_COLUMNS).titled(visit, "ledger_accounts"));
        }
        Map<String, JsonNode> totals = new TreeMap<>();
        accounts.forEach(account -> totals.merge(
                account.get("currency").asString() + account.get("type").asString(),
                account,
                (sum, next) -> ((ObjectNode) sum.deepCopy())
                        .put(
                                "balance_minor",
                                Math.addExact(
                                        sum.get("balance_minor").asLong(),
                                        next.get("balance_minor").asLong()))));
        List<JsonNode> ofPlatform = accounts.stream()
                .filter(account -> !account.get("account").asString().contains(":mch_"))
                .toList();
        return List.of(
                Panel.table(visit, totals.values(), List.of(word("type"), money("balance_minor")))
                        .titled(visit, "totals")
                        .sized("half"),
                Panel.table(visit, ofPlatform, ACCOUNT_COLUMNS)
                        .titled(visit, "platform_accounts")
                        .sized("half"));
    }

    private static List<Panel> statement(Visit visit, JsonNode statement) {
        statement.get("data").forEach(line -> ((ObjectNode) line).set("currency", statement.get("currency")));
        Words words = visit.words();
        var dates = new Panel.Period(List.of(
                Field.plain(
                        "from",
                        "day",
                        words.label("from"),
                        dayOf(visit, "from", 30).toString()),
                Field.plain(
                        "to", "day", words.label("to"), dayOf(visit, "to", 0).toString())));
        return List.of(
                Panel.of("period", dates),
                Panel.tiles(visit, statement, List.of(money("opening_minor"), money("closing_minor"), OWNER)),
                Panel.paged(
                                visit,
                                statement,
                                "cursor",
                                List.of(
                                        time("at"),
                                        word("kind"),
                                        reference("subject").as("concerns"),
                                        text("memo"),
                                        money("amount_minor"),
                                        money("balance_minor")),
                                words.get("empty"))
                        .titled(visit, "entries")
                        .withButtons(Resource.button(visit, "ledger", DOWNLOAD, visit.parameters("from", "to")).stream()
                                .toList()));
    }

    private static Map<String, String> period(Visit visit) {
        return Map.of(
                "from",
                        dayOf(visit, "from", 30)
                                .atStartOfDay(visit.zone())
                                .toInstant()
                                .toString(),
                "before",
                        dayOf(visit, "to", 0)
                                .plusDays(1)
                                .atStartOfDay(visit.zone())
                                .toInstant()
                                .toString());
    }

    private static LocalDate dayOf(Visit visit, String name, int daysAgo) {
        return visit.parameter(name)
                .map(text -> Texts.day(name, text))
                .orElse(visit.today().minusDays(daysAgo));
    }

    private static List<Panel> month(Visit visit) {
        String month =
                visit.parameter("month").orElse(YearMonth.from(visit.today()).toString());
        JsonNode report = visit.get("/ledger/months/" + Visit.encode(month), Map.of("mode", visit.mode()));
        List<Show> lines = Stream.of(
                        "opening",
                        "receipts",
                        "refunds",
                        "fees",
                        "channel_cost",
                        "payouts",
                        "top_ups",
                        "bill_payments",
                        "corrections",
                        "closing")
                .map(line -> money(line + "_minor"))
                .toList();
        List<Panel> panels = new ArrayList<>(List.of(
                Panel.of(
                        "period",
                        new Panel.Period(List.of(
                                Field.plain("month", "month", visit.words().label("month"), month)))),
                Panel.notice("", visit.words().get(report.get("closed").asBoolean() ? "month.closed" : "month.open"))));
        report.get("data")
                .forEach(figures -> panels.add(Panel.facts(visit, figures, lines)
                        .titled(figures.get("currency").asString())
                        .sized("half")));
        if (report.get("data").isEmpty()) {
            panels.add(Panel.of("empty", visit.words().get("empty")));
        }
        return panels;
    }
}
