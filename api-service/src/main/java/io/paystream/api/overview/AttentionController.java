package io.paystream.api.overview;

import io.paystream.api.http.Call;
import io.paystream.api.http.OpenTo;
import io.paystream.core.access.Role;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Page;
import io.paystream.core.idempotency.Answer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** What will not go on until a person acts. */
@Controller
class AttentionController {
    private static final int COUNTED_UP_TO = 1000;
    private static final String OF_APP = " join apps a on a.id = w.app_id where deleted_at is null and ";
    private static final String OF_ACCOUNT = " join channel_accounts c on c.id = account_id where ";
    private static final String DISPUTES =
            "c.mode, coalesce(d.merchant_id, c.merchant_id) from disputes d" + OF_ACCOUNT;

    /** Each query gives a mode and a merchant for every such thing. A null mode shows in both. */
    private record Kind(String name, String select) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("money_hold", "null, null from incarnation where hold_reason is not null"),
            new Kind("approvals", "'live', null from approvals where status = 'pending'"),
            new Kind("refunds", "mode, merchant_id from refunds where status = 'needs_review'"),
            new Kind("payouts", "mode, merchant_id from payouts where status = 'needs_review'"),
            // Once its payer has taken it all back, nothing is left to decide.
            new Kind("surpluses", """
                    mode, merchant_id from surplus_states s where status = 'open' and amount_minor > (
                      select coalesce(sum(taken_minor), 0) from disputes d
                      where (d.account_id, d.receipt_id) = (s.account_id, s.receipt_id) and d.booked_status = 'lost')"""),
            new Kind("disputes", DISPUTES + "d.status = 'open'"),
            // One whose payment has not come in 30 days is another system's, and nobody can act on it here.
            new Kind(
                    "unbooked_disputes",
                    DISPUTES + "booked_status is distinct from d.status"
                            + " and (booked_status is not null or d.created_at > now() - interval '30 days')"),
            new Kind("differences", "mode, merchant_id from differences" + OF_ACCOUNT + "status = 'open'"),
            new Kind(
                    "missing_statements",
                    "mode, merchant_id from missing_statements" + OF_ACCOUNT + "outcome not in ('running', 'requested')"
                            + " and (outcome = 'refused' or day < current_date - 1)"),
            new Kind("bank_payouts", "mode, null from payouts where status = 'pending' and account_id is null"),
            new Kind(
                    "chain_payouts",
                    "p.mode, c.merchant_id from payouts p" + OF_ACCOUNT
                            + "status = 'pending' and transaction_id is null and c.id in (select account_id from chain_scans)"),
            new Kind(
                    "failing_endpoints",
                    "mode, merchant_id from webhook_endpoints w" + OF_APP
                            + "coalesce(pause_reason <> 'requested', failing_since is not null)"),
            new Kind(
                    "dead_letters",
                    "mode, merchant_id from webhook_endpoints w cross join lateral (select from deliveries where endpoint_id = w.id and status = 'dead' limit "
                            + COUNTED_UP_TO + ") d" + OF_APP + "true"),
            new Kind("parked_records", "null, null from parked_records where status = 'parked'"),
            new Kind("merchants", "null, null from merchants where status = 'submitted'"),
            new Kind("bills", "mode, merchant_id from bills where paid_at is null"));

    private static final String COUNTS = KINDS.stream()
            .map(kind -> """
                    select '%s', count(*) from (
                      select from (select %s) each_one (mode, merchant_id)
                      where (mode is null or mode = :mode) and (:merchant::text is null or merchant_id = :merchant)
                      limit %d) counted""".formatted(kind.name(), kind.select(), COUNTED_UP_TO))
            .collect(Collectors.joining(" union all "));

    private record Item(String kind, long count) {}

    private final Database database;

    AttentionController(Database database) {
        this.database = database;
    }

    @GetMapping("/api/v2/admin/attention")
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        Map<String, Long> counts = new HashMap<>();
        database.sql(COUNTS)
                .param("mode", Names.of(call.query("mode").mode()))
                .param("merchant", call.merchantScope().orElse(null))
                .query(row -> {
                    counts.put(row.getString(1), row.getLong(2));
                });
        return Answer.of(
                200,
                Page.whole(KINDS.stream()
                        .map(kind -> new Item(kind.name(), counts.getOrDefault(kind.name(), 0L)))
                        .filter(item -> item.count() > 0)
                        .toList()));
    }
}
