package io.paystream.api.checkout;

import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.CheckoutLinks;
import io.paystream.core.order.Order;
import io.paystream.money.Money;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** What has happened to a payment that its order does not show. */
@Component
final class Progress {
    /** Money that has arrived for the order without paying it. */
    record Unmatched(String accountId, Money amount, boolean isPart) {}

    private record Versioned(String secret, String version) {}

    private final Database database;

    Progress(Database database) {
        this.database = database;
    }

    /**
     * Changes whenever the page would, other than by the clock. Waiting pages ask for it every few seconds, so it is one
     * statement of index look-ups. Empty for a wrong link.
     */
    Optional<String> versionOf(String link) {
        return CheckoutLinks.orderNoIn(link)
                .flatMap(orderNo -> database.sql("""
                select checkout_secret, md5(concat_ws(' ', sequence, status, expires_at at time zone 'UTC',
                  (select concat_ws(' ', ordinal, a.status, provider_ref is null) from attempts a
                   where a.order_no = o.order_no order by ordinal desc limit 1),
                  (select count(*) from reports r where r.order_no = o.order_no and r.status = 'pending'),
                  (select m.status from mandates m where m.id = o.mandate_id))) as version
                from orders o where order_no = ?""")
                        .param(orderNo)
                        .query((row, _) -> new Versioned(row.getString("checkout_secret"), row.getString("version")))
                        .optional()
                        .filter(found -> CheckoutLinks.opens(link, orderNo, found.secret()))
                        .map(Versioned::version));
    }

    /** Whether the channel has reported a payment on the attempt that takes time to clear, such as a bank debit. */
    boolean isUnderWay(Order order, Attempt attempt) {
        return database.sql(
                        "select exists (select from reports where order_no = ? and attempt_no = ? and account_id = ? and status = 'pending')")
                .params(order.orderNo(), attempt.attemptNo(), attempt.plan().accountId())
                .query(Boolean.class)
                .single();
    }

    List<Unmatched> unmatched(Order order) {
        return database.sql(
                        "select account_id, amount_minor, currency, reason = 'partial_payment' as is_part from surplus_states where order_no = ? and status = 'open' order by id")
                .param(order.orderNo())
                .query((row, _) ->
                        new Unmatched(row.getString("account_id"), Sql.money(row), row.getBoolean("is_part")))
                .list();
    }
}
