package io.paystream.api.overview;

import io.paystream.api.http.Call;
import io.paystream.api.http.OpenTo;
import io.paystream.core.access.Role;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Page;
import io.paystream.core.idempotency.Answer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Finds whatever has a reference, be it ours, a business system's or a channel's. Every look-up is by index. */
@Controller
class SearchController {
    private static final Pattern ORDER_NO = Pattern.compile("PS[0-9A-Z]{22}");

    // First the reference becomes ids of ours, and then each id an object. The roll-up files an attempt's reference
    // when its order ends, so until then it is looked for among the newest attempts.
    private static final String SEARCH = """
            with receipt as materialized (
              select r.* from channel_accounts c,
                lateral (select * from receipts where account_id = c.id and receipt_id = :q offset 0) r),
            direct (id) as materialized (
              select :q::text collate "C"
              union select :order_no
              union select o.order_no from apps a,
                lateral (select order_no from orders where app_id = a.id and biz_ref = :q offset 0) o
                where a.merchant_id = coalesce(:merchant, a.merchant_id)
              union select a.order_no from receipt r
                join attempts a on a.order_no = left(r.attempt_no, 24) collate "C" and a.account_id = r.account_id
              union select s.id from receipt join surpluses s using (account_id, receipt_id)
              union select order_no from attempt_refs join attempts using (order_no)
                where ref_hash = hashtextextended(:q, 0) and provider_ref = :q
              union select order_no from (select order_no, provider_ref from attempts order by order_no desc limit 10000) newest
                where provider_ref = :q
              union select x.id from channel_accounts c,
                lateral (select id from disputes where account_id = c.id and channel_ref = :q offset 0) x
              union select m.id from apps a,
                lateral (select id from mandates where app_id = a.id and payer_ref = :q limit 50) m
                where a.merchant_id = coalesce(:merchant, a.merchant_id)
              union select order_no from reports where id = :q
              union select key from outbox where id = :q and sequence is not null
              union (select refund_no from refunds
                where (refund_ref = :q or provider_ref = :q) and (:merchant::text is null or merchant_id = :merchant) limit 50)
              union (select payout_no from payouts
                where (reference = :q or provider_ref = :q) and (:merchant::text is null or merchant_id = :merchant) limit 50)
              union (select id from merchants where strpos(lower(name), lower(:q)) > 0 and id = coalesce(:merchant, id) limit 50))
            select found.* from direct d, lateral (
              select 'order' as type, order_no as id, mode, merchant_id, subject as label from orders where order_no = d.id
              union all select 'refund', refund_no, mode, merchant_id, refund_ref from refunds where refund_no = d.id
              union all select 'surplus', id, mode, merchant_id, null from surpluses where id = d.id
              union all select 'mandate', id, mode, merchant_id, description from mandates where id = d.id
              union all select 'dispute', x.id, c.mode, coalesce(x.merchant_id, c.merchant_id), x.reason
                from disputes x join channel_accounts c on c.id = account_id where x.id = d.id
              union all select 'payout', payout_no, mode, merchant_id, reference collate "default" from payouts where payout_no = d.id
              union all select 'settlement', id, mode, merchant_id, null from settlements where id = d.id
              union all select 'bill', id, mode, merchant_id, null from bills where id = d.id
              union all select 'payout_file', id, mode, null, null from payout_files where id = d.id
              union all select 'approval', id, 'live', merchant_id, null from approvals where id = d.id
              union all select 'merchant', id, null, id, name from merchants where id = d.id
              union all select 'app', id, mode, merchant_id, name from apps where id = d.id
              union all select 'channel_account', id, mode, merchant_id, name from channel_accounts where id = d.id
              union all select 'webhook_endpoint', w.id, mode, merchant_id, url
                from webhook_endpoints w join apps a on a.id = w.app_id where w.id = d.id and deleted_at is null
              union all select 'reconciliation', r.id, mode, merchant_id, day::text
                from reconciliations r join channel_accounts c on c.id = account_id where r.id = d.id
              union all select 'difference', x.id, mode, merchant_id, day::text
                from differences x join channel_accounts c on c.id = account_id where x.id = d.id
              union all select 'operator', id, null, null, name from operators where id = d.id
              union all select 'parked_record', id, null, null, topic from parked_records where id = d.id
              offset 0) found
            where :merchant::text is null or found.merchant_id = :merchant
            order by found.type <> 'order', found.type, found.id desc limit 50""";

    private record Match(
            String type,
            String id,
            @Nullable String mode,
            @Nullable String merchantId,
            @Nullable String label) {}

    private final Database database;

    SearchController(Database database) {
        this.database = database;
    }

    @GetMapping("/api/v2/admin/search")
    @OpenTo(Role.MERCHANT)
    Answer search(Call call) {
        String reference = call.query("q")
                .text("q", 1000)
                .orElseThrow(() -> new Refusal(400, "missing_field", "q", "q is required"));
        // An attempt's number, and many channels' references, spell out the order's.
        Matcher orderNo = ORDER_NO.matcher(reference);
        List<Match> matches = database.sql(SEARCH)
                .param("q", reference)
                .param("order_no", orderNo.find() ? orderNo.group() : reference)
                .param("merchant", call.merchantScope().orElse(null))
                .query((row, _) -> new Match(
                        row.getString(1), row.getString(2), row.getString(3), row.getString(4), row.getString(5)))
                .list();
        return Answer.of(200, Page.whole(matches));
    }
}
