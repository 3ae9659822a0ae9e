package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.account;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.count;
import static io.paystream.api.console.ui.Show.link;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.money;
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
import java.util.stream.Stream;

public final class PayoutPages {
    static final List<Show> DESTINATION = List.of(
            word("destination.method"),
            text("destination.account_name"),
            code("destination.account_number"),
            code("destination.bank_code"));

    public static final Resource PAYOUTS = new Resource("payouts")
            .keyedBy("payout_no")
            .columns(
                    money("amount_minor"),
                    status("status"),
                    word("purpose"),
                    merchant(),
                    word("destination.method"),
                    text("destination.account_name"),
                    time("created_at"))
            .tabs("status", "needs_review", "pending", "succeeded", "failed")
            .titledBy(money("amount_minor"))
            .facts(
                    code("payout_no"),
                    word("purpose"),
                    reference("reference"),
                    merchant(),
                    account(),
                    link("file_id", "payout-files"),
                    code("channel_ref"),
                    code("transaction_id"),
                    code("failure_code"),
                    time("created_at"),
                    time("succeeded_at"),
                    Show.of(
                            "confirmation",
                            (_, payout) -> payout.hasNonNull("confirmation")
                                    ? Cell.of(payout.get("confirmation").toString(), "code")
                                    : Cell.NONE))
            .section((visit, payout) ->
                    List.of(Panel.facts(visit, payout, DESTINATION).titled(visit, "destination")))
            .section(LedgerPages::postings)
            .action(Action.of("transaction", "POST /payouts/{id}/transaction")
                    .when(payout -> payout.hasNonNull("account_id")
                            && payout.get("status").asString().equals("pending"))
                    .asking(Input.text("transaction_id")))
            .action(resolve("POST /payouts/{id}/resolve").whileStatus("needs_review", "pending", "succeeded"));

    public static final Resource FILES = new Resource("payout-files")
            .columns(code("id"), count("payouts"), count("pending"), time("created_at"))
            .listAction(Action.of("new", "POST /payout-files").inMode().primary())
            .titledBy(code("id"))
            .facts(count("payouts"), count("pending"), time("created_at"))
            .section((visit, _) -> List.of(PAYOUTS.few(visit, "file_id", visit.id())))
            .action(Action.of("download", "GET /payout-files/{id}/payouts.csv")
                    .when(file -> file.get("pending").asLong() > 0))
            .action(Action.of("confirm", "POST /payout-files/{id}/confirm")
                    .when(file -> file.get("pending").asLong() > 0)
                    .asking(Input.of(Input.Kind.LINES, "rejected").optional())
                    .primary());

    private PayoutPages() {}

    static Action resolve(String call) {
        return Action.of("resolve", call)
                .asking((visit, _) ->
                        List.of(Input.choice(visit, "outcome", List.of("succeeded", "failed")), Input.reason()));
    }

    static List<Input> destination(Visit visit) {
        List<String> methods = Stream.concat(
                        Stream.of("bank"),
                        AccountPages.methods(visit)
                                .filter(method -> method.get("pays_out").asBoolean()
                                        || method.get("on_chain").asBoolean())
                                .map(method -> method.get("method").asString()))
                .toList();
        return List.of(
                Input.choice(visit, "destination.method", methods),
                Input.text("destination.account_name"),
                Input.text("destination.account_number"),
                Input.text("destination.bank_code").optional());
    }
}
