package io.paystream.core.settlement;

import io.paystream.core.common.Ids;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.ledger.Balances;
import io.paystream.core.ledger.Purse;
import io.paystream.core.ledger.Totals;
import io.paystream.core.merchant.Merchant;
import io.paystream.core.merchant.Merchants;
import io.paystream.core.merchant.SettlementTerms;
import io.paystream.core.payout.PayoutDestinations;
import io.paystream.provider.Mode;
import java.time.Instant;
import java.util.List;

/** Begins a settlement for each of a merchant's purses that has something to settle. A run too many finds nothing. */
public final class SettlementRuns {
    private final Database database;
    private final Merchants merchants;
    private final Balances balances;
    private final PayoutDestinations destinations;
    private final Jobs jobs;

    public SettlementRuns(
            Database database, Merchants merchants, Balances balances, PayoutDestinations destinations, Jobs jobs) {
        this.database = database;
        this.merchants = merchants;
        this.balances = balances;
        this.destinations = destinations;
        this.jobs = jobs;
    }

    /** The daily run. Gives the time of the next. */
    public Instant runCycle(String merchantId, Instant now) {
        for (Mode mode : Mode.values()) {
            database.transact(() -> run(merchantId, mode, false, now));
        }
        return merchants.get(merchantId).settlementTerms().nextCycle(now);
    }

    /**
     * Stores the settlements, for a worker to carry out, and gives the id that they share.
     *
     * @param early also take payments whose day has not come
     */
    public String run(String merchantId, Mode mode, boolean early, Instant now) {
        Merchant merchant = merchants.lock(merchantId);
        SettlementTerms terms = merchant.settlementTerms();
        Instant due = terms.dueIfPaidBefore(now);
        // Never later than now, or a settlement would chase the payments that keep coming.
        Instant paidBefore = early || due.isAfter(now) ? now.plusMillis(1) : due;
        String runId = Ids.next("run_");
        Totals totals = balances.ofMerchant(merchantId, null);
        for (Purse purse : totals.purses()) {
            if (purse.mode() == mode
                    && (mayHavePaymentsDue(purse, paidBefore)
                            || hasReserveDue(purse, now)
                            || PayoutPlan.of(merchant, purse, totals.balance(purse.available()), destinations)
                                    .isPayable())) {
                begin(runId, purse, paidBefore, terms, now);
            }
        }
        return runId;
    }

    /** Past the first stretch it takes it that there are: the settlement will look, without this run's lock. */
    private boolean mayHavePaymentsDue(Purse purse, Instant paidBefore) {
        Stretch first = new Stretch(purse, null, paidBefore).shortened(database);
        return first.before().isBefore(paidBefore)
                || database.sql("select true from releasable_funds where " + Stretch.CONDITION
                                + " order by paid_at limit 1")
                        .params(first.parameters())
                        .query(Boolean.class)
                        .optional()
                        .isPresent();
    }

    private boolean hasReserveDue(Purse purse, Instant now) {
        return database.sql("""
                select exists (
                  select from settlements where merchant_id = ? and mode = ? and currency = ?
                    and reserve_held_minor > 0 and reserve_returned_in is null and reserve_until <= ?)""")
                .params(
                        purse.merchantId(),
                        Names.of(purse.mode()),
                        purse.currency().code(),
                        Sql.at(now))
                .query(Boolean.class)
                .single();
    }

    // One that is still collecting takes this run's payments too.
    private void begin(String runId, Purse purse, Instant paidBefore, SettlementTerms terms, Instant now) {
        String id = database.sql("""
                insert into settlements as s (id, run_id, merchant_id, mode, currency, paid_before, reserve_bps, reserve_until,
                  created_at, status)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, 'collecting')
                on conflict (merchant_id, mode, currency) where status = 'collecting'
                  do update set run_id = excluded.run_id, paid_before = greatest(s.paid_before, excluded.paid_before), passed_until = null
                returning id""")
                .params(
                        Ids.next("stl_"),
                        runId,
                        purse.merchantId(),
                        Names.of(purse.mode()),
                        purse.currency().code())
                .params(Sql.at(paidBefore), terms.reserveBps(), Sql.at(terms.reserveUntil(now)), Sql.at(now))
                .query(String.class)
                .single();
        jobs.schedule(List.of(new Job(Job.Kind.SETTLEMENT, id, Job.SETTLEMENT_LANE, now)));
    }
}
