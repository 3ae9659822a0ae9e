package io.paystream.api.console.pages;

import static io.paystream.api.console.ui.Show.account;
import static io.paystream.api.console.ui.Show.code;
import static io.paystream.api.console.ui.Show.link;
import static io.paystream.api.console.ui.Show.merchant;
import static io.paystream.api.console.ui.Show.money;
import static io.paystream.api.console.ui.Show.named;
import static io.paystream.api.console.ui.Show.reason;
import static io.paystream.api.console.ui.Show.status;
import static io.paystream.api.console.ui.Show.time;
import static io.paystream.api.console.ui.Show.word;

import io.paystream.api.console.ui.Action;
import io.paystream.api.console.ui.Input;
import io.paystream.api.console.ui.Resource;
import java.util.List;

public final class RefundPages {
    public static final Resource REFUNDS = new Resource("refunds")
            .keyedBy("refund_no")
            .columns(
                    money("amount_minor"),
                    status("status"),
                    reason("refund.reason."),
                    link("order_no", "orders"),
                    merchant(),
                    time("created_at"))
            .tabs("status", "needs_review", "pending", "succeeded", "failed")
            .titledBy(money("amount_minor"))
            .facts(
                    code("refund_no"),
                    code("refund_ref"),
                    link("order_no", "orders"),
                    link("surplus_id", "surpluses"),
                    merchant(),
                    account(),
                    reason("refund.reason."),
                    money("fee_returned_minor"),
                    money("token_minor", "token"),
                    code("channel_ref"),
                    code("failure_code"),
                    link("payout_no", "payouts"),
                    time("created_at"),
                    time("succeeded_at"))
            .section(LedgerPages::postings)
            .action(Action.of("payout", "POST /refunds/{id}/payout")
                    .whileStatus("needs_review")
                    .asking((visit, _) -> PayoutPages.destination(visit)))
            .action(PayoutPages.resolve("POST /refunds/{id}/resolve").whileStatus("needs_review"));

    public static final Resource SURPLUSES = new Resource("surpluses")
            .columns(
                    money("amount_minor"),
                    status("status"),
                    word("reason"),
                    link("order_no", "orders"),
                    merchant(),
                    time("paid_at"))
            .tabs("status", "open", "refunding", "refunded", "assigned")
            .titledBy(money("amount_minor"))
            .facts(
                    code("id"),
                    word("reason"),
                    link("order_no", "orders"),
                    merchant(),
                    account(),
                    code("channel_ref"),
                    time("paid_at"),
                    link("refund_no", "refunds"),
                    named("assigned_merchant_id", "merchants"),
                    link("assigned_order_no", "orders"))
            .section(LedgerPages::postings)
            .action(Action.of("refund", "POST /surpluses/{id}/refund")
                    .whileStatus("open")
                    .asking(Input.reason()))
            .action(Action.of("assign", "POST /surpluses/{id}/assign")
                    .whileStatus("open")
                    .asking((visit, _) ->
                            List.of(Input.text("order_no").optional(), MerchantPages.picker(visit), Input.reason())));

    private RefundPages() {}
}
