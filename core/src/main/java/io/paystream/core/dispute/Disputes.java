package io.paystream.core.dispute;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.clearing.Funds;
import io.paystream.core.common.Backoff;
import io.paystream.core.common.Ids;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.ledger.EntryKind;
import io.paystream.core.ledger.Ledger;
import io.paystream.core.ledger.LedgerAccount;
import io.paystream.core.ledger.Posting;
import io.paystream.core.ledger.Purse;
import io.paystream.core.ledger.Till;
import io.paystream.core.order.Order;
import io.paystream.core.order.Orders;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.Owner;
import io.paystream.money.Money;
import io.paystream.provider.DisputeEvent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brings the books in line with a dispute's standing, by posting what differs. Whoever got the payment bears the amount
 * and the fee, out of available money, which this alone can take below zero.
 */
public final class Disputes {
    /** A notice can come before its payment's. After this long the payment is taken to be another system's. */
    private static final Duration WAIT_FOR_RECEIPT = Duration.ofDays(30);

    /** So much out of one account, and into the channel's. */
    private record Taking(LedgerAccount from, long amountMinor) {}

    private record Stored(
            String id,
            String channelRef,
            String accountId,
            String receiptId,
            DisputeEvent.Status status,
            Money amount,
            Money fee,
            @Nullable String reason,
            @Nullable Instant respondBy,
            Instant createdAt,
            @Nullable String bookedStatus,
            @Nullable Taking taken,
            @Nullable Taking feeTaken) {}

    /** Both are null for a surplus that nobody has been given. */
    private record Holder(
            @Nullable String orderNo, @Nullable String merchantId) {}

    private final Database database;
    private final Accounts accounts;
    private final Orders orders;
    private final Funds funds;
    private final Ledger ledger;
    private final Outbox outbox;
    private final Jobs jobs;

    public Disputes(
            Database database, Accounts accounts, Orders orders, Funds funds, Ledger ledger, Outbox outbox, Jobs jobs) {
        this.jobs = jobs;
        this.database = database;
        this.accounts = accounts;
        this.orders = orders;
        this.funds = funds;
        this.ledger = ledger;
        this.outbox = outbox;
    }

    /** Gives when to try again, if its payment is not known yet. Locks are taken in this order: order, dispute, purse. */
    public Optional<Instant> book(String id, Instant now) {
        return database.transact(() -> {
            Stored seen = select(id, "");
            Holder holder = holderOf(seen).orElse(null);
            if (holder == null) {
                return Optional.of(Backoff.next(seen.createdAt(), now, Backoff.URGENT))
                        .filter(next -> next.isBefore(seen.createdAt().plus(WAIT_FOR_RECEIPT)));
            }
            Order order = holder.orderNo() == null ? null : orders.lockOne(holder.orderNo());
            Stored dispute = select(id, " for no key update");
            post(dispute, holder, now);
            // A statement may have listed it before its notice came.
            jobs.schedule(List.of(Job.reconcile(dispute.accountId(), now)));
            if (!Names.of(dispute.status()).equals(dispute.bookedStatus())) {
                announce(dispute, holder, order, Stamp.newTrace(now));
            }
            return Optional.empty();
        });
    }

    private void post(Stored dispute, Holder holder, Instant now) {
        var till = new Till(accounts.get(dispute.accountId()), dispute.amount().currency());
        String merchantId = holder.merchantId();
        LedgerAccount bearer = till.suspense();
        if (merchantId != null) {
            var purse = new Purse(merchantId, till.account().mode(), till.currency());
            funds.lock(purse);
            bearer = till.creditedTo(purse.available());
        }
        // A fee in another currency could never be recovered from this merchant's payments, so it is the account's
        // cost.
        boolean merchantPaysFee = merchantId != null && dispute.fee().currency().equals(till.currency());
        var taken = new Taking(
                bearer,
                dispute.status() == DisputeEvent.Status.WON
                        ? 0
                        : dispute.amount().minorUnits());
        var feeTaken = new Taking(
                merchantPaysFee ? bearer : till.in(dispute.fee().currency()).cost(),
                dispute.fee().minorUnits());
        change(dispute, EntryKind.DISPUTE, dispute.taken(), taken, till, now);
        change(dispute, EntryKind.DISPUTE_FEE, dispute.feeTaken(), feeTaken, till, now);
        database.sql(
                        "update disputes set booked_status = status, taken_from = ?, taken_minor = ?, fee_from = ?, fee_taken_minor = ?, order_no = ?, merchant_id = ? where id = ?")
                .params(
                        taken.from().name(),
                        taken.amountMinor(),
                        feeTaken.from().name(),
                        feeTaken.amountMinor())
                .param(holder.orderNo())
                .param(merchantId == null ? till.account().merchantId() : merchantId)
                .param(dispute.id())
                .update();
    }

    private void change(Stored dispute, EntryKind kind, @Nullable Taking before, Taking after, Till till, Instant now) {
        Map<LedgerAccount, Long> differences = new LinkedHashMap<>(Map.of(after.from(), after.amountMinor()));
        if (before != null) {
            differences.merge(before.from(), -before.amountMinor(), Math::addExact);
        }
        differences.forEach((account, more) -> {
            LedgerAccount held = till.in(account.currency()).held();
            ledger.post(
                    new Posting(dispute.id(), Ids.next(Names.of(dispute.status()) + "_"))
                            .move(kind, more > 0 ? account : held, more > 0 ? held : account, Math.abs(more)),
                    now);
        });
    }

    private void announce(Stored dispute, Holder holder, @Nullable Order order, Stamp stamp) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("dispute_id", dispute.id());
        data.put("channel_ref", dispute.channelRef());
        data.put("amount_minor", dispute.amount().minorUnits());
        data.put("currency", dispute.amount().currency().code());
        data.put("fee_minor", dispute.fee().minorUnits());
        data.put("fee_currency", dispute.fee().currency().code());
        data.put("reason", dispute.reason());
        data.put("respond_by", dispute.respondBy());
        EventType type = switch (dispute.status()) {
            case OPEN -> EventType.DISPUTE_OPENED;
            case WON -> EventType.DISPUTE_WON;
            case LOST -> EventType.DISPUTE_LOST;
        };
        if (order == null) {
            Account account = accounts.get(dispute.accountId());
            outbox.announce(
                    type,
                    Owner.merchant(
                            holder.merchantId() == null ? account.merchantId() : holder.merchantId(), account.mode()),
                    dispute.id(),
                    data,
                    stamp);
        } else {
            order.announce(type, data, stamp);
            orders.save(List.of(order), stamp.at());
        }
    }

    /** A receipt that is no surplus has paid the order that its attempt number names. */
    private Optional<Holder> holderOf(Stored dispute) {
        // An operator who is assigning the surplus may have looked for disputes just before this one came.
        database.sql(
                        "select id from surpluses where account_id = ? and receipt_id = ? and assigned_merchant_id is null for share")
                .params(dispute.accountId(), dispute.receiptId())
                .query()
                .listOfRows();
        return database.sql("""
                        select case when s.id is null then o.order_no else s.assigned_order_no end, case when s.id is null then o.merchant_id else s.assigned_merchant_id end
                        from receipts r left join surpluses s using (account_id, receipt_id)
                        left join orders o on o.order_no = left(r.attempt_no, 24) collate "C"
                        where r.account_id = ? and r.receipt_id = ?""")
                .params(dispute.accountId(), dispute.receiptId())
                .query((row, _) -> new Holder(row.getString(1), row.getString(2)))
                .optional();
    }

    private Stored select(String id, String lock) {
        return database.sql("select * from disputes where id = ?" + lock)
                .param(id)
                .query((row, _) -> new Stored(
                        id,
                        row.getString("channel_ref"),
                        row.getString("account_id"),
                        row.getString("receipt_id"),
                        Names.parse(DisputeEvent.Status.class, row.getString("status")),
                        Sql.money(row),
                        Money.of(row.getLong("fee_minor"), row.getString("fee_currency")),
                        row.getString("reason"),
                        Sql.instantOrNull(row, "respond_by"),
                        Sql.instant(row, "created_at"),
                        row.getString("booked_status"),
                        taking(row, "taken_from", "taken_minor"),
                        taking(row, "fee_from", "fee_taken_minor")))
                .single();
    }

    private static @Nullable Taking taking(ResultSet row, String account, String amount) throws SQLException {
        String name = row.getString(account);
        return name == null ? null : new Taking(LedgerAccount.named(name), row.getLong(amount));
    }
}
