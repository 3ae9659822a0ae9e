package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.account;
import static io.paystream.api.console.ui.Show.button;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.count;
import static io.paystream.api.console.ui.Show.day;
import static io.paystream.api.console.ui.Show.link;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.reference;
import static io.paystream.api.console.ui.Show.status;
import static io.paystream.api.console.ui.Show.text;
import static io.paystream.api.console.ui.Show.time;
import static io.paystream.api.console.ui.Show.word;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Amounts;
import io.paystream.api.console.ui.Button;
import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

public final class ReconciliationPages {
    private static final Show KIND = Show.of(
            "kind",
            (visit, difference) -> Cell.of(
                    visit.words().value("differs." + difference.get("kind").asString())));

    public static final Resource DIFFERENCES = new Resource("differences")
            .columns(
                    KIND,
                    status("status"),
                    word("type"),
                    money("our_minor", "our_currency"),
                    money("their_minor", "their_currency"),
                    account(),
                    day("day"))
            .tabs("status", "open", "repairing", "carried", "resolved", "repaired", "cleared")
            .titledBy(KIND)
            .section((visit, difference) -> List.of(
                    Panel.facts(
                                    visit,
                                    difference,
                                    List.of(
                                            money("our_minor", "our_currency").as("amount"),
                                            word("our_status").as("status"),
                                            word("type")))
                            .titled(visit, "ours")
                            .sized("half"),
                    Panel.facts(
                                    visit,
                                    difference,
                                    List.of(
                                            money("their_minor", "their_currency")
                                                    .as("amount"),
                                            word("their_status").as("status"),
                                            count("line"),
                                            day("day")))
                            .titled(visit, "theirs")
                            .sized("half")))
            .facts(
                    code("id"),
                    reference("subject").as("concerns"),
                    reference("ref"),
                    account(),
                    link("reconciliation_id", "reconciliations"),
                    time("at"),
                    text("reason"),
                    code("posting_id"),
                    time("closed_at"))
            .action(Action.of("resolve", "POST /differences/{id}/resolve")
                    .when(ReconciliationPages::canBeResolved)
                    .asking((visit, _) -> visit.isMerchant()
                            ? List.of(Input.reason())
                            : List.of(
                                    Input.reason(),
                                    Input.flag("confirm_payment"),
                                    Input.heading("correction"),
                                    LedgerPages.accountInput(visit, "posting.debit")
                                            .optional(),
                                    LedgerPages.accountInput(visit, "posting.credit")
                                            .optional(),
                                    Input.money("posting.amount_minor").optional()))
                    .primary());

    public static final Resource RUNS = new Resource("reconciliations")
            .columns(
                    day("day"),
                    status("status"),
                    account(),
                    word("source"),
                    count("rows_read"),
                    count("open_differences"),
                    time("created_at"))
            .tabs("status", "completed", "refused", "superseded")
            .titledBy(day("day"))
            .refreshedWhile("queued", "reading", "matching")
            .section(ReconciliationPages::outcome)
            .facts(
                    code("id"),
                    account(),
                    word("source"),
                    word("whole_day"),
                    text("format"),
                    text("file_name"),
                    count("file_bytes"),
                    code("sha256"),
                    time("created_at"),
                    time("completed_at"))
            .section((visit, _) -> List.of(DIFFERENCES.few(visit, "reconciliation_id", visit.id())))
            .action(Action.of("export", "GET /reconciliations/{id}/differences.csv")
                    .whileStatus("completed"))
            .action(Action.of("file", "GET /reconciliations/{id}/file").when(run -> run.hasNonNull("sha256")))
            .action(Action.of("rerun", "POST /reconciliations/{id}/rerun")
                    .whileStatus("completed", "refused")
                    .atOnce()
                    .leadingTo("reconciliations"));

    public static final Resource MISSING = new Resource("missing-statements")
            .columns(
                    day("day"),
                    account(),
                    status("outcome"),
                    text("detail"),
                    time("next_try_at"),
                    button((visit, missing) -> Optional.of(Button.link(
                                    visit.words().get("action.channel-accounts.upload"),
                                    visit.href(
                                                    "channel-accounts",
                                                    missing.get("account_id").asString(),
                                                    "upload") + "?day="
                                            + missing.get("day").asString()))
                            .filter(_ -> visit.may("POST", "/channel-accounts/{id}/statements"))));

    private ReconciliationPages() {}

    private static List<Panel> outcome(Visit visit, JsonNode run) {
        if (run.hasNonNull("problem")) {
            return List.of(Panel.notices(List.of(new Panel.Notice(
                    "bad",
                    visit.words().get("problem.unreadable_statement"),
                    run.get("problem").asString(),
                    List.of()))));
        }
        if (!run.hasNonNull("summary")) {
            return List.of(Panel.notice(
                    "wait",
                    visit.words()
                            .fill(
                                    "run.progress",
                                    visit.words().value(run.get("status").asString()),
                                    Amounts.shown(run.get("rows_read").asLong(), 0))));
        }
        return List.of(
                Panel.tiles(
                        visit,
                        run,
                        List.of(
                                count("summary.rows"),
                                count("summary.matched"),
                                count("summary.foreign"),
                                count("summary.carried"),
                                count("open_differences"))),
                Panel.table(
                                visit,
                                run.at("/summary/totals"),
                                List.of(
                                        word("type"),
                                        word("foreign"),
                                        count("rows"),
                                        money("amount_minor"),
                                        money("fee_minor", "fee_currency")))
                        .titled(visit, "statement_totals"));
    }

    /** A payment that was resolved with only a reason can still be confirmed, or its money would wait for ever. */
    private static boolean canBeResolved(JsonNode difference) {
        String status = difference.path("status").stringValue("");
        return status.equals("open")
                || (status.equals("resolved")
                        && difference.path("mode").stringValue("").equals("live")
                        && difference.path("type").stringValue("").equals("payment")
                        && difference.hasNonNull("our_minor")
                        && !difference.path("confirms_payment").asBoolean());
    }
}
