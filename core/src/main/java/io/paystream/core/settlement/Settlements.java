package io.paystream.core.settlement;

import io.paystream.core.clearing.Funds;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.ledger.Balances;
import io.paystream.core.ledger.EntryKind;
import io.paystream.core.ledger.Ledger;
import io.paystream.core.ledger.Posting;
import io.paystream.core.ledger.Purse;
import io.paystream.core.merchant.Merchants;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.Owner;
import io.paystream.core.payout.Payout;
import io.paystream.core.payout.PayoutDestination;
import io.paystream.core.payout.PayoutDestinations;
import io.paystream.core.payout.Payouts;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.Mode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a settlement, a slice of payments to a transaction. The database moves the rows, so memory does not grow
 * with their number, and refunds get their turn at the purse between slices.
 */
public final class Settlements {

    private record Open(
            String id,
            Purse purse,
            @Nullable Instant passedUntil,
            Instant paidBefore,
            int reserveBps,
            long payments,
            long netMinor,
            long reserveHeldMinor) {}

    private record Slice(
            long payments,
            long grossMinor,
            long feeMinor,
            long netMinor,
            @Nullable Instant lastPaidAt) {}

    private final Database database;
    private final Merchants merchants;
    private final Funds funds;
    private final Balances balances;
    private final Ledger ledger;
    private final Payouts payouts;
    private final PayoutDestinations destinations;
    private final Outbox outbox;

    public Settlements(
            Database database,
            Merchants merchants,
            Funds funds,
            Balances balances,
            Ledger ledger,
            Payouts payouts,
            PayoutDestinations destinations,
            Outbox outbox) {
        this.database = database;
        this.merchants = merchants;
        this.funds = funds;
        this.balances = balances;
        this.ledger = ledger;
        this.payouts = payouts;
        this.destinations = destinations;
        this.outbox = outbox;
    }

    /** Takes one step. Gives when to take the next, unless it is complete. */
    public Optional<Instant> advance(String id, Instant now) {
        return database.transact(() -> {
            Open settlement = database.sql(
                            "select * from settlements where id = ? and status = 'collecting' for no key update")
                    .param(id)
                    .query(Settlements::read)
                    .optional()
                    .orElse(null);
            if (settlement == null) {
                return Optional.empty();
            }
            funds.lock(settlement.purse());
            if (release(settlement, now).isBefore(settlement.paidBefore())) {
                return Optional.of(now);
            }
            complete(settlement, Stamp.newTrace(now));
            return Optional.empty();
        });
    }

    /** Gives the time of payment that it has come to. */
    private Instant release(Open settlement, Instant now) {
        Purse purse = settlement.purse();
        Stretch stretch = new Stretch(purse, settlement.passedUntil(), settlement.paidBefore()).shortened(database);
        Slice slice = database.sql("""
                with taken as (
                  delete from pending_funds where ctid = any(array(
                    select row_id from releasable_funds where %s order by paid_at limit ?))
                  returning *),
                itemised as (
                  insert into settlement_items (settlement_id, order_no, paid_at, amount_minor, fee_minor, net_minor)
                  select ?, order_no, paid_at, amount_minor, fee_minor, remaining_minor from taken)
                select count(*), sum(amount_minor)::bigint, sum(fee_minor)::bigint, sum(remaining_minor)::bigint,
                  max(paid_at) as last_paid_at
                from taken""".formatted(Stretch.CONDITION))
                .params(stretch.parameters())
                .params(Stretch.PAYMENTS, settlement.id())
                .query((row, _) -> new Slice(
                        row.getLong(1),
                        row.getLong(2),
                        row.getLong(3),
                        row.getLong(4),
                        Sql.instantOrNull(row, "last_paid_at")))
                .single();
        // A full slice may have stopped among payments of one instant.
        Instant reached =
                slice.payments() == Stretch.PAYMENTS ? Objects.requireNonNull(slice.lastPaidAt()) : stretch.before();
        // Rounded on the running total, so the reserve does not depend on where slices end.
        long net = Math.addExact(settlement.netMinor(), slice.netMinor());
        long reserve = new Money(net, purse.currency())
                        .basisPoints(settlement.reserveBps())
                        .minorUnits()
                - settlement.reserveHeldMinor();
        ledger.post(
                new Posting(settlement.id(), "released_from_" + (settlement.payments() + 1))
                        .move(EntryKind.SETTLEMENT, purse.pending(), purse.available(), slice.netMinor() - reserve)
                        .move(EntryKind.SETTLEMENT, purse.pending(), purse.reserve(), reserve),
                now);
        database.sql("""
                update settlements set payments = payments + ?, gross_minor = gross_minor + ?, fee_minor = fee_minor + ?,
                  net_minor = ?, reserve_held_minor = reserve_held_minor + ?, passed_until = ?
                where id = ?""")
                .params(
                        slice.payments(),
                        slice.grossMinor(),
                        slice.feeMinor(),
                        net,
                        reserve,
                        Sql.at(reached),
                        settlement.id())
                .update();
        return reached;
    }

    private void complete(Open settlement, Stamp stamp) {
        Purse purse = settlement.purse();
        long returned = returnReserves(settlement, stamp.at());
        long available = balances.now(purse.available());
        PayoutPlan plan = PayoutPlan.of(merchants.get(purse.merchantId()), purse, available, destinations);
        PayoutDestination destination = plan.destination();
        String payoutNo = null;
        if (destination != null) {
            payoutNo = nextPayoutNumber(purse);
            payouts.make(
                    payoutNo,
                    Payout.Purpose.SETTLEMENT,
                    settlement.id(),
                    Payouts.Source.available(purse, plan.amountMinor()),
                    destinations.platformRoute(destination, purse.mode()),
                    stamp);
        }
        Map<String, Object> figures = database.sql("""
                update settlements set status = 'completed', completed_at = ?, reserve_returned_minor = ?,
                  available_minor = ?, payout_no = ?, held_reason = ? where id = ?
                returning id as settlement_id, currency, payments, gross_minor, fee_minor, net_minor, reserve_held_minor,
                  reserve_returned_minor, payout_no, ?::bigint as payout_minor, held_reason""")
                .params(Sql.at(stamp.at()), returned, available)
                .param(payoutNo)
                .param(plan.held() == null ? null : Names.of(plan.held()))
                .params(settlement.id(), plan.amountMinor())
                .query()
                .singleRow();
        outbox.announce(
                EventType.SETTLEMENT_COMPLETED,
                Owner.merchant(purse.merchantId(), purse.mode()),
                settlement.id(),
                figures,
                stamp);
    }

    private long returnReserves(Open settlement, Instant now) {
        Purse purse = settlement.purse();
        long due = database.sql("""
                with returned as (
                  update settlements set reserve_returned_in = ?
                  where merchant_id = ? and mode = ? and currency = ?
                    and reserve_held_minor > 0 and reserve_returned_in is null and reserve_until <= ?
                  returning reserve_held_minor)
                select coalesce(sum(reserve_held_minor), 0)::bigint from returned""")
                .params(
                        settlement.id(),
                        purse.merchantId(),
                        Names.of(purse.mode()),
                        purse.currency().code(),
                        Sql.at(now))
                .query(Long.class)
                .single();
        ledger.post(
                new Posting(settlement.id(), "reserve_returned")
                        .move(EntryKind.SETTLEMENT, purse.reserve(), purse.available(), due),
                now);
        return due;
    }

    /** The purse's next payout has the same number on whatever day it is made, even after a backup is restored. */
    private String nextPayoutNumber(Purse purse) {
        long earlier = database.sql(
                        "select count(payout_no) from settlements where merchant_id = ? and mode = ? and currency = ?")
                .params(
                        purse.merchantId(),
                        Names.of(purse.mode()),
                        purse.currency().code())
                .query(Long.class)
                .single();
        return Payouts.numberFor(Payout.Purpose.SETTLEMENT, purse.available().name(), Long.toString(earlier));
    }

    private static Open read(ResultSet row, int index) throws SQLException {
        return new Open(
                row.getString("id"),
                new Purse(
                        row.getString("merchant_id"),
                        Names.parse(Mode.class, row.getString("mode")),
                        Currency.of(row.getString("currency"))),
                Sql.instantOrNull(row, "passed_until"),
                Sql.instant(row, "paid_before"),
                row.getInt("reserve_bps"),
                row.getLong("payments"),
                row.getLong("net_minor"),
                row.getLong("reserve_held_minor"));
    }
}
