package io.paystream.core.clearing;

import io.paystream.core.channel.Accounts;
import io.paystream.core.common.Json;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.ledger.EntryKind;
import io.paystream.core.ledger.Ledger;
import io.paystream.core.ledger.LedgerAccount;
import io.paystream.core.ledger.Posting;
import io.paystream.core.ledger.Purse;
import io.paystream.core.ledger.Till;
import io.paystream.core.merchant.FeePlan;
import io.paystream.core.merchant.Merchants;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.AttemptPlan;
import io.paystream.core.order.MandateLink;
import io.paystream.core.order.Order;
import io.paystream.core.order.Payment;
import io.paystream.money.Money;
import io.paystream.provider.Mode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Pays orders: freezes each one's fee, posts it, and adds it to its merchant's pending funds. It only inserts. */
public final class Clearing {
    private record Earned(
            Order order,
            Payment payment,
            LedgerAccount pending,
            @Nullable String awaitedAccount) {}

    private final Database database;
    private final Merchants merchants;
    private final Accounts accounts;
    private final Ledger ledger;
    private final Jobs jobs;

    public Clearing(Database database, Merchants merchants, Accounts accounts, Ledger ledger, Jobs jobs) {
        this.jobs = jobs;
        this.database = database;
        this.merchants = merchants;
        this.accounts = accounts;
        this.ledger = ledger;
    }

    /** Begins a batch in which any of these locked orders may be paid. */
    public Batch begin(Collection<Order> orders) {
        return new Batch(orders);
    }

    /** Payments to be written together. */
    public final class Batch {
        private final Collection<Order> orders;
        private final List<Posting> postings = new ArrayList<>();
        private final List<Job> mandateJobs = new ArrayList<>();
        private final List<Earned> earned = new ArrayList<>();
        private final Map<FeePlan.Rule, String> ruleTexts = new HashMap<>();
        private @Nullable Map<String, FeePlan> plans;

        private Batch(Collection<Order> orders) {
            this.orders = orders;
        }

        /**
         * Pays an order in full.
         *
         * @param source where the money is: at the channel if it has just arrived, in suspense if it was a surplus
         */
        public void pay(
                Order order,
                Attempt attempt,
                String receiptId,
                Instant paidAt,
                Function<Till, LedgerAccount> source,
                Stamp stamp) {
            Money amount = order.terms().amount();
            FeePlan.Rule rule = planOf(order).ruleFor(attempt.plan().method(), amount);
            var payment =
                    Payment.of(receiptId, paidAt, rule.feeOn(amount), ruleTexts.computeIfAbsent(rule, Json::write));
            order.pay(attempt, payment, stamp);
            MandateLink mandate = order.terms().mandate();
            if (mandate != null && mandate.saves()) {
                mandateJobs.add(Job.mandate(mandate.mandateId(), stamp.at()));
            }

            var till = new Till(accounts.get(attempt.plan().accountId()), amount.currency());
            Purse purse = Funds.purseOf(order);
            LedgerAccount from = source.apply(till);
            AttemptPlan.Quote quote = attempt.plan().quote();
            if (quote != null) {
                Till tokens = till.in(quote.payable().currency());
                postings.add(new Posting(order.orderNo(), "converted")
                        .move(EntryKind.RECEIPT, source.apply(tokens), tokens.conversion(), quote.payableMinor()));
                from = till.conversion();
            }
            postings.add(new Posting(order.orderNo(), "paid")
                    .move(EntryKind.RECEIPT, from, till.creditedTo(purse.pending()), amount.minorUnits())
                    .move(EntryKind.FEE, till.feePayer(purse.pending()), purse.feeIncome(), payment.feeMinor()));
            if (!till.isMerchantsOwn()) {
                earned.add(new Earned(
                        order,
                        payment,
                        purse.pending(),
                        purse.mode() == Mode.LIVE ? till.account().id() : null));
            }
        }

        public void write(Instant now) {
            ledger.post(postings, now);
            jobs.schedule(mandateJobs);
            database.write(
                    """
                    insert into pending_funds (order_no, account, paid_at, amount_minor, fee_minor, awaited_account, awaited_receipt, remaining_minor)
                    select *, amount - fee from ({rows})
                      earned (order_no, account, paid_at, amount, fee, awaited_account, awaited_receipt)""",
                    Columns.of(earned)
                            .text(item -> item.order().orderNo())
                            .text(item -> item.pending().name())
                            // A channel whose clock runs ahead must not put off the merchant's money.
                            .time(item -> item.payment().paidAt().isBefore(now)
                                    ? item.payment().paidAt()
                                    : now)
                            .bigint(item -> item.order().terms().amount().minorUnits())
                            .bigint(item -> item.payment().feeMinor())
                            .text(Earned::awaitedAccount)
                            .text(item -> item.awaitedAccount() == null
                                    ? null
                                    : item.payment().channelRef()));
        }

        private FeePlan planOf(Order order) {
            if (plans == null) {
                plans = merchants.feePlans(
                        orders.stream().map(each -> each.terms().merchantId()).collect(Collectors.toSet()));
            }
            return Objects.requireNonNull(plans.get(order.terms().merchantId()));
        }
    }
}
