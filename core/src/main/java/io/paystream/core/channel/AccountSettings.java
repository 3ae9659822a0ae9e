package io.paystream.core.channel;

import io.paystream.money.Currency;
import io.paystream.money.Money;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that an operator sets on an account but its credentials. It is stored as JSON.
 *
 * @param retired it opens no new attempt, and goes on with callbacks, refunds and statements
 */
public record AccountSettings(
        boolean retired, Routing routing, Reconciliation reconciliation, Chain chain, Rates rates) {
    /**
     * Which attempts it gets.
     *
     * @param priority the lowest number that can take an attempt does
     * @param weight its share among those of one priority
     * @param limits if there are any, it takes only their currencies
     */
    public record Routing(int priority, int weight, List<Limit> limits) {
        public Optional<Limit> limitFor(Currency currency) {
            return limits.stream()
                    .filter(limit -> limit.currency().equals(currency.code()))
                    .findFirst();
        }

        public boolean takes(Money amount) {
            return limits.isEmpty()
                    || limitFor(amount.currency())
                            .filter(limit ->
                                    limit.minMinor() <= amount.minorUnits() && amount.minorUnits() <= limit.maxMinor())
                            .isPresent();
        }
    }

    /** In the order's currency. */
    public record Limit(
            String currency,
            long minMinor,
            long maxMinor,
            @Nullable Long dailyCapMinor) {}

    /**
     * How its statements are read.
     *
     * @param shared another system uses the account too, so rows that are not ours are no differences
     * @param feeBps the agreed rate, which each payment's fee is checked against
     * @param settleUnconfirmed merchants are paid without waiting for a statement
     */
    public record Reconciliation(
            LocalDate startDate, boolean shared, @Nullable Integer feeBps, boolean settleUnconfirmed) {}

    /**
     * How its addresses are leased, if it is on a chain.
     *
     * @param uniqueAmounts attempts share addresses, and are told apart by their amounts
     */
    public record Chain(boolean uniqueAmounts, int restSeconds) {}

    /** The price of one token in each currency, as a decimal. */
    public record Rates(
            Map<String, String> prices, @Nullable Instant expireAt) {
        public Optional<BigDecimal> of(Currency currency, Instant now) {
            return Optional.ofNullable(prices.get(currency.code()))
                    .filter(_ -> expireAt != null && now.isBefore(expireAt))
                    .map(BigDecimal::new);
        }
    }

    static AccountSettings initial(int priority, LocalDate today) {
        return new AccountSettings(
                false,
                new Routing(priority, 1, List.of()),
                new Reconciliation(today, false, null, false),
                new Chain(false, 3600),
                new Rates(Map.of(), null));
    }

    public AccountSettings with(Rates latest) {
        return new AccountSettings(retired, routing, reconciliation, chain, latest);
    }
}
