package io.paystream.core.chain;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.order.AttemptPlan;
import io.paystream.core.order.Order;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import io.paystream.provider.chain.ChainTransfer;
import io.paystream.provider.chain.ScanningProvider;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** An account's pool of addresses. One is leased to one order at a time and then rests, so a late transfer is still that order's. */
public final class Addresses {
    public static final int MAX_PER_ACCOUNT = 10_000;

    /** A rate stands no longer, and an order that lives for days does not keep an address for days. */
    private static final Duration LONGEST_LEASE = Duration.ofHours(2);

    /** A block's time can be a little before the moment that its transfers were sent. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(30);

    /** Exchanges limit the decimals of a withdrawal: prices are in hundredths, and unique amounts in ten-thousandths. */
    private static final int PRICE_DECIMALS = 2;

    private static final int UNIQUE_DECIMALS = 4;
    private static final int UNIQUE_AMOUNTS = 1000;

    private static final int UNPAID_ALWAYS_ALLOWED = 10;
    private static final int UNPAID_PER_FREE = 4;

    private record Held(String address, long amountMinor) {}

    private final Database database;
    private final Providers providers;
    private final Jobs jobs;

    public Addresses(Database database, Providers providers, Jobs jobs) {
        this.database = database;
        this.providers = providers;
        this.jobs = jobs;
    }

    /** Adds those that are new, and gives how many. All are refused if one is wrong. */
    public int add(Account account, List<String> texts, Instant now) {
        ScanningProvider chain = providers.chainOf(account);
        List<String> addresses = IntStream.range(0, texts.size())
                .mapToObj(i -> chain.canonicalAddress(texts.get(i).strip())
                        .orElseThrow(() -> Refusal.invalid(
                                "addresses[" + i + "]",
                                "is not a " + account.method() + " address, or has a wrong checksum")))
                .toList();
        database.sql(
                        "insert into chain_scans values (?, null, ?, ?) on conflict (account_id) do update set account_id = excluded.account_id")
                .params(account.id(), Sql.at(now), Sql.at(now))
                .update();
        int added = database.sql(
                        "insert into chain_addresses select ?, ?, unnest(?::text[]), ?, ?, null, '-infinity', '-infinity' on conflict do nothing")
                .params(account.method(), Names.of(account.mode()), Sql.array(addresses), account.id(), Sql.at(now))
                .update();
        Set<String> all = of(account);
        for (int i = 0; i < addresses.size(); i++) {
            if (!all.contains(addresses.get(i))) {
                throw Refusal.invalid("addresses[" + i + "]", "is watched by another account");
            }
        }
        if (all.size() > MAX_PER_ACCOUNT) {
            throw Refusal.invalid("addresses", "would give the account more than " + MAX_PER_ACCOUNT);
        }
        jobs.schedule(List.of(new Job(Job.Kind.SCAN, account.id(), account.id() + " scan", now)));
        return added;
    }

    public void retire(Account account, String address, Instant now) {
        database.sql(
                        "update chain_addresses set retired_at = coalesce(retired_at, ?) where account_id = ? and address = ?")
                .params(Sql.at(now), account.id(), address)
                .update();
    }

    /** The retired too, since money can still arrive there. */
    public Set<String> of(Account account) {
        return new HashSet<>(database.sql("select address from chain_addresses where account_id = ?")
                .param(account.id())
                .query((row, _) -> row.getString(1))
                .list());
    }

    public int count(Account account) {
        return database.sql("select count(*) from chain_addresses where account_id = ?")
                .param(account.id())
                .query(Integer.class)
                .single();
    }

    /** Freezes the rate and leases an address for the order's next attempt. Empty if none is free. */
    public Optional<AttemptPlan.Quote> lease(Account account, Currency token, Order order, Instant now) {
        Database.requireTransaction();
        Money amount = order.terms().amount();
        boolean converted = !amount.currency().equals(token);
        BigDecimal rate = converted
                ? account.settings().rates().of(amount.currency(), now).orElseThrow()
                : BigDecimal.ONE;
        long price = converted ? payable(amount, rate, token).minorUnits() : amount.minorUnits();
        Instant ends = Collections.min(List.of(order.expiresAt(), now.plus(LONGEST_LEASE)));
        Instant rested = ends.plusSeconds(account.settings().chain().restSeconds());
        boolean shared = account.settings().chain().uniqueAmounts();
        return (shared ? shareOne(account, order, price, token, now) : takeOne(account, order, price, now))
                .map(held -> {
                    database.sql("""
                            with leased as (insert into address_leases values (:attempt, :account, :address, case when :shared then :amount end, :now, :rested, :amount))
                            update chain_addresses set free_at = greatest(free_at, :rested),
                              exclusive_until = greatest(exclusive_until, case when not :shared then :rested::timestamptz end)
                            where account_id = :account and address = :address""")
                            .param("attempt", order.nextAttemptNo())
                            .param("account", account.id())
                            .param("address", held.address())
                            .param("shared", shared)
                            .param("amount", held.amountMinor())
                            .param("now", Sql.at(now))
                            .param("rested", Sql.at(rested))
                            .update();
                    return new AttemptPlan.Quote(
                            held.address(), held.amountMinor(), token.code(), rate.toPlainString(), ends);
                });
    }

    /** Rounded up, so that the tokens are never worth less than the order. */
    static Money payable(Money amount, BigDecimal rate, Currency token) {
        BigDecimal tokens = new BigDecimal(amount.toDecimal())
                .divide(rate, PRICE_DECIMALS, RoundingMode.UP)
                .movePointRight(token.exponent());
        if (tokens.compareTo(BigDecimal.valueOf(Money.MAX_MINOR_UNITS)) > 0) {
            throw new Refusal(400, "amount_unsupported", "amount_minor", amount + " is too much to pay in " + token);
        }
        return new Money(tokens.longValueExact(), token);
    }

    /**
     * The attempt that held the address, or that amount on it, at the block's time. Among one order's attempts, which
     * may have frozen different rates, the one that asked for just this amount comes first.
     */
    public Optional<String> holderOf(Account account, ChainTransfer transfer) {
        return database.sql("""
                        select attempt_no from address_leases
                        where account_id = ? and address = ? and rested_at > ? and starts_at <= ? and (amount_minor is null or amount_minor = ?)
                        order by starts_at <= ? desc, payable_minor = ? desc, starts_at desc, attempt_no desc limit 1""")
                .params(
                        account.id(),
                        transfer.to(),
                        Sql.at(transfer.blockTime()),
                        Sql.at(transfer.blockTime().plus(CLOCK_SLACK)),
                        transfer.amount().minorUnits(),
                        Sql.at(transfer.blockTime().plusSeconds(1)),
                        transfer.amount().minorUnits())
                .query(String.class)
                .optional();
    }

    /** An order that still has one gets it again, so a payer who keeps switching methods cannot empty the pool. */
    private Optional<Held> takeOne(Account account, Order order, long price, Instant now) {
        return database.sql("""
                        select a.address from address_leases l join chain_addresses a using (account_id, address)
                        where attempt_no > :order and attempt_no < :order || '~' and account_id = :account and amount_minor is null
                          and rested_at > :now and rested_at = free_at and retired_at is null limit 1 for update of a""")
                .param("order", order.orderNo())
                .param("account", account.id())
                .param("now", Sql.at(now))
                .query(String.class)
                .optional()
                .or(() -> hasItsShare(account, order.terms().merchantId(), now)
                        ? Optional.empty()
                        : database.sql(
                                        "select address from chain_addresses where account_id = ? and retired_at is null and free_at <= ? order by free_at limit 1 for update skip locked")
                                .params(account.id(), Sql.at(now))
                                .query(String.class)
                                .optional())
                .map(address -> new Held(address, price));
    }

    /** Unpaid orders cost a merchant nothing, so on a shared account they may hold only so much of what is still free. */
    private boolean hasItsShare(Account account, String merchantId, Instant now) {
        return account.merchantId() == null
                && database.sql("""
                        select count(*) >= greatest(:always, :multiple * (
                          select count(*) from chain_addresses where account_id = :account and retired_at is null and free_at <= :now))
                        from chain_addresses a, lateral (
                          select attempt_no from address_leases l
                          where (l.account_id, l.address, l.rested_at) = (a.account_id, a.address, a.free_at) limit 1) lease
                        where a.account_id = :account and a.free_at > :now
                          and (select merchant_id = :merchant and status <> 'paid' from orders where order_no = left(lease.attempt_no, 24))""")
                        .param("always", UNPAID_ALWAYS_ALLOWED)
                        .param("multiple", UNPAID_PER_FREE)
                        .param("account", account.id())
                        .param("merchant", merchantId)
                        .param("now", Sql.at(now))
                        .query(Boolean.class)
                        .single();
    }

    private Optional<Held> shareOne(Account account, Order order, long price, Currency token, Instant now) {
        // The address is locked by one statement and its amounts read by the next, which sees whoever had the lock
        // before.
        return database.sql(
                        "select address from chain_addresses where account_id = ? and retired_at is null and exclusive_until <= ? order by free_at limit 1 for update")
                .params(account.id(), Sql.at(now))
                .query(String.class)
                .optional()
                .flatMap(address -> database.sql("""
                                select amount from generate_series(:price, :price + :step * (:amounts - 1), :step) amount
                                where amount not in (
                                  select amount_minor from address_leases where account_id = :account and address = :address
                                    and rested_at > :now and amount_minor is not null and not starts_with(attempt_no, :order))
                                order by amount limit 1""")
                        .param("price", price)
                        .param(
                                "step",
                                Money.fromUnits(1, UNIQUE_DECIMALS, token).minorUnits())
                        .param("amounts", UNIQUE_AMOUNTS)
                        .param("account", account.id())
                        .param("address", address)
                        .param("now", Sql.at(now))
                        .param("order", order.orderNo())
                        .query(Long.class)
                        .optional()
                        .map(amount -> new Held(address, amount)));
    }
}
