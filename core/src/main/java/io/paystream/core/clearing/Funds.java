package io.paystream.core.clearing;

import io.paystream.core.common.Refusal;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.ledger.Balances;
import io.paystream.core.ledger.Purse;
import io.paystream.core.order.Order;
import io.paystream.money.Money;
import java.util.ArrayList;
import java.util.List;

/**
 * A merchant's money with the platform. Whatever lowers a purse's balances takes its lock first; payments only raise
 * them, and take none.
 */
public final class Funds {
    private static final int DRAW_PAGE = 1000;

    /** How an amount divides between the two balances. */
    public record Split(long pendingMinor, long availableMinor) {}

    private record Share(String orderNo, long amount) {}

    private final Database database;
    private final Balances balances;

    public Funds(Database database, Balances balances) {
        this.database = database;
        this.balances = balances;
    }

    public static Purse purseOf(Order order) {
        return new Purse(
                order.terms().merchantId(),
                order.terms().mode(),
                order.terms().amount().currency());
    }

    /** Held until the transaction ends. Lock any order, refund or payout before it. */
    public void lock(Purse purse) {
        Database.requireTransaction();
        database.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(purse.available().name())
                .query()
                .singleRow();
    }

    /** Locks the purse, and refuses unless this much is available. */
    public void requireAvailable(Purse purse, long amount) {
        lock(purse);
        long available = balances.now(purse.available());
        if (available < amount) {
            throw insufficient(purse, amount, available);
        }
    }

    /** Takes a refund's money from the payment's own pending funds, then from available, then from other pending funds. */
    public Split draw(Purse purse, String orderNo, String refundNo, long amount) {
        lock(purse);
        long own = Math.min(
                amount,
                database.sql("select remaining_minor from pending_funds where order_no = ?")
                        .param(orderNo)
                        .query(Long.class)
                        .optional()
                        .orElse(0L));
        take(refundNo, own == 0 ? List.of() : List.of(new Share(orderNo, own)));
        if (own == amount) {
            return new Split(amount, 0);
        }
        // Below zero after a dispute, and then other payments cover that debt before they fund this.
        long available = balances.now(purse.available());
        long pending = balances.now(purse.pending());
        if (available + pending < amount) {
            throw insufficient(purse, amount, available + pending);
        }
        long fromAvailable = Math.min(amount - own, Math.max(0, available));
        takeFromOldest(purse, refundNo, amount - own - fromAvailable);
        return new Split(amount - fromAvailable, fromAvailable);
    }

    /** Puts a failed refund's money back where it came from, or into available if that payment is settled by now. */
    public Split giveBack(Purse purse, String refundNo, long amount) {
        lock(purse);
        long toPending = database.sql("""
                with draws as (delete from refund_draws where refund_no = ? returning *),
                restored as (
                  update pending_funds p set remaining_minor = p.remaining_minor + draws.amount_minor
                  from draws where p.order_no = draws.order_no returning draws.amount_minor)
                select coalesce(sum(amount_minor), 0)::bigint from restored""").param(refundNo).query(Long.class).single();
        return new Split(toPending, amount - toPending);
    }

    private void takeFromOldest(Purse purse, String refundNo, long amount) {
        long missing = amount;
        while (missing > 0) {
            List<Share> oldest = database.sql("""
                    select order_no, remaining_minor from pending_funds where account = ? and remaining_minor > 0
                    order by paid_at limit ?""")
                    .params(purse.pending().name(), DRAW_PAGE)
                    .query((row, _) -> new Share(row.getString(1), row.getLong(2)))
                    .list();
            if (oldest.isEmpty()) {
                throw new IllegalStateException(
                        "The payments in " + purse.pending().name() + " fall short of its balance");
            }
            List<Share> shares = new ArrayList<>();
            for (int i = 0; i < oldest.size() && missing > 0; i++) {
                long share = Math.min(missing, oldest.get(i).amount());
                shares.add(new Share(oldest.get(i).orderNo(), share));
                missing -= share;
            }
            take(refundNo, shares);
        }
    }

    private void take(String refundNo, List<Share> shares) {
        database.write(
                """
                with draws as (
                  insert into refund_draws (refund_no, order_no, amount_minor)
                  {rows} returning *)
                update pending_funds p set remaining_minor = p.remaining_minor - draws.amount_minor
                from draws where p.order_no = draws.order_no""", Columns.of(shares).text(_ -> refundNo).text(Share::orderNo).bigint(Share::amount));
    }

    private static Refusal insufficient(Purse purse, long needed, long held) {
        return Refusal.conflict(
                "insufficient_balance",
                "This takes " + new Money(needed, purse.currency()) + ", and the merchant has "
                        + new Money(held, purse.currency()));
    }
}
