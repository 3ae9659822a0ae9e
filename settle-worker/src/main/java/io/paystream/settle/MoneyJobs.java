package io.paystream.settle;

import io.paystream.core.chain.Scans;
import io.paystream.core.db.Database;
import io.paystream.core.dispute.Disputes;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.ledger.Ledger;
import io.paystream.core.ledger.Months;
import io.paystream.core.mandate.MandateUpkeep;
import io.paystream.core.overview.RollUp;
import io.paystream.core.payout.PayoutSending;
import io.paystream.core.prune.Pruning;
import io.paystream.core.prune.Retention;
import io.paystream.core.reconciliation.Reconciler;
import io.paystream.core.refund.RefundSending;
import io.paystream.core.repair.OutboxSweep;
import io.paystream.core.settlement.Bills;
import io.paystream.core.settlement.SettlementRuns;
import io.paystream.core.settlement.Settlements;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The timed work that follows a payment: refunds, payouts, settlement, the books and repair. */
@Configuration(proxyBeanMethods = false)
class MoneyJobs {
    private static final Duration FOLD_EVERY = Duration.ofSeconds(2);

    private final Jobs jobs;
    private final Clock clock;

    MoneyJobs(Jobs jobs, Clock clock) {
        this.jobs = jobs;
        this.clock = clock;
    }

    @Bean
    EachJob transferJobs(RefundSending refunds, PayoutSending payouts) {
        return EachJob.sideBySide(
                Job.Kind.TRANSFER,
                jobs,
                number -> number.startsWith("RF") ? refunds.advance(number) : payouts.advance(number));
    }

    @Bean
    EachJob mandateJobs(MandateUpkeep upkeep) {
        return EachJob.sideBySide(Job.Kind.MANDATE, jobs, upkeep::advance);
    }

    @Bean
    EachJob disputeJobs(Disputes disputes) {
        return EachJob.oneAtATime(Job.Kind.DISPUTE, jobs, id -> disputes.book(id, clock.instant()));
    }

    @Bean
    EachJob scanJobs(Scans scans) {
        return EachJob.sideBySide(Job.Kind.SCAN, jobs, accountId -> Optional.of(scans.advance(accountId)));
    }

    @Bean
    EachJob reconcileJobs(Reconciler reconciler) {
        return EachJob.twoAtATime(Job.Kind.RECONCILE, jobs, accountId -> Optional.of(reconciler.advance(accountId)));
    }

    @Bean
    EachJob settlementCycleJobs(SettlementRuns runs) {
        return EachJob.oneAtATime(
                Job.Kind.SETTLEMENT_CYCLE, jobs, merchantId -> Optional.of(runs.runCycle(merchantId, clock.instant())));
    }

    @Bean
    EachJob settlementJobs(Settlements settlements) {
        return EachJob.oneAtATime(Job.Kind.SETTLEMENT, jobs, id -> settlements.advance(id, clock.instant()));
    }

    @Bean
    EachJob foldTotalsJob(Ledger ledger) {
        return EachJob.oneAtATime(Job.Kind.FOLD_TOTALS, jobs, _ -> {
            ledger.foldTotals();
            return Optional.of(clock.instant().plus(FOLD_EVERY));
        });
    }

    @Bean
    EachJob sweepOutboxJob(OutboxSweep sweep) {
        return EachJob.oneAtATime(Job.Kind.SWEEP_OUTBOX, jobs, _ -> Optional.of(sweep.sweep(clock.instant())));
    }

    @Bean
    EachJob pruneJob(Database database, Environment settings) {
        var pruning = new Pruning(database, Retention.from(settings));
        return EachJob.oneAtATime(Job.Kind.PRUNE, jobs, _ -> Optional.of(pruning.prune(clock.instant())));
    }

    @Bean
    EachJob closeMonthJob(Bills bills) {
        return EachJob.oneAtATime(Job.Kind.CLOSE_MONTH, jobs, _ -> Optional.of(bills.closeMonth(clock.instant())));
    }

    @Bean
    EachJob rollUpJob(Database database, Months months) {
        var rollUp = new RollUp(database, months);
        return EachJob.oneAtATime(Job.Kind.ROLL_UP, jobs, _ -> Optional.of(rollUp.advance(clock.instant())));
    }
}
