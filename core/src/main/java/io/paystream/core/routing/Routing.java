package io.paystream.core.routing;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Names;
import io.paystream.core.mandate.Mandates;
import io.paystream.core.order.OrderTerms;
import io.paystream.core.order.Wish;
import io.paystream.money.Money;
import io.paystream.provider.Capabilities;
import io.paystream.provider.Mode;
import io.paystream.provider.Payer;
import io.paystream.provider.PaymentProvider;
import io.paystream.provider.Scene;
import io.paystream.provider.chain.ScanningProvider;
import io.paystream.provider.recurring.RecurringProvider;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ranks the accounts that could take an attempt, from what is in memory. A merchant with an account of its own for a
 * method never falls back on the platform's, since that would change who holds its money.
 */
public final class Routing {
    /** An account, and why it has its place. */
    public record Candidate(Account account, String reason) {}

    private final Accounts accounts;
    private final Providers providers;

    private final Mandates mandates;

    public Routing(Accounts accounts, Providers providers, Mandates mandates) {
        this.mandates = mandates;
        this.accounts = accounts;
        this.providers = providers;
    }

    /** The best first. Refuses, naming the field at fault, if there is none. */
    public List<Candidate> candidates(OrderTerms terms, Wish wish, Instant now) {
        String method = wish.method();
        PaymentProvider provider = providers.requested(method);
        Capabilities can = provider.capabilities();
        if (terms.savesMethod() && !(provider instanceof RecurringProvider)) {
            throw new Refusal(400, "mandate_unsupported", "method", method + " cannot save a method for later charges");
        }
        Money amount = terms.amount();
        Scene scene = can.sceneOrDefault(wish.scene());
        List<Account> left = usable(terms.merchantId(), terms.mode(), method).stream()
                .filter(account -> wish.allows(account.id()))
                .toList();
        if (left.isEmpty()) {
            throw new Refusal(
                    400,
                    "method_unavailable",
                    "method",
                    "This app has no " + Names.of(terms.mode()) + " channel account for method " + method);
        }
        left = narrow(
                left,
                account -> can.currencies().test(amount.currency())
                        || (provider instanceof ScanningProvider
                                && account.settings()
                                        .rates()
                                        .of(amount.currency(), now)
                                        .isPresent()),
                () -> new Refusal(
                        400,
                        "currency_unsupported",
                        "currency",
                        method
                                + (provider instanceof ScanningProvider
                                        ? " has no current rate for currency "
                                        : " does not take currency ")
                                + amount.currency()));
        left = narrow(
                left,
                account -> can.scenes().contains(scene) && provider.offers(account.access(), scene),
                () -> new Refusal(
                        400,
                        "scene_unsupported",
                        "scene",
                        method + " has no scene " + Names.of(scene)
                                + (can.scenes().contains(scene)
                                        ? " with the credentials of this app's accounts"
                                        : "")));
        Payer.Detail needed = can.payerNeeds().get(scene);
        if (needed != null && !wish.payer().has(needed)) {
            String field = "payer." + Names.of(needed);
            throw new Refusal(
                    400, "missing_field", field, field + " is required for scene " + Names.of(scene) + " of " + method);
        }
        left = narrow(
                left,
                account -> account.settings().routing().takes(amount),
                () -> new Refusal(
                        400,
                        "amount_unsupported",
                        "amount_minor",
                        "The limits of this app's " + method + " accounts rule out " + amount));
        return rank(left, now, ThreadLocalRandom.current());
    }

    /** A charge has no choice: it stays on the account that holds the saved method. */
    public Candidate forCharge(OrderTerms terms) {
        Account account = accounts.get(mandates.of(terms).accountFor(terms.amount()));
        if (account.settings().retired() || !account.settings().routing().takes(terms.amount())) {
            throw new Refusal(
                    400,
                    "method_unavailable",
                    "mandate_id",
                    "The mandate's channel account is retired, or its limits rule out this amount");
        }
        return new Candidate(account, "the mandate's account");
    }

    public List<PaymentProvider> providersFor(String merchantId, Mode mode) {
        return Stream.concat(accounts.ofMerchant(merchantId).stream(), accounts.ofPlatform().stream())
                .map(Account::method)
                .distinct()
                .sorted()
                .filter(method -> !usable(merchantId, mode, method).isEmpty())
                .flatMap(method -> providers.find(method).stream())
                .toList();
    }

    public List<Account> usable(String merchantId, Mode mode, String method) {
        Predicate<Account> fits = account -> account.mode() == mode
                && account.method().equals(method)
                && !account.settings().retired();
        List<Account> own =
                accounts.ofMerchant(merchantId).stream().filter(fits).toList();
        return own.isEmpty() ? accounts.ofPlatform().stream().filter(fits).toList() : own;
    }

    /** An account whose breaker is open comes last, and is still better than none. */
    static List<Candidate> rank(List<Account> eligible, Instant now, RandomGenerator random) {
        if (eligible.size() == 1) {
            return List.of(new Candidate(eligible.getFirst(), "only account"));
        }
        record Drawn(Account account, boolean avoided, int priority, double lot) {}
        // The least of exponential draws falls to each account in proportion to its weight.
        List<Drawn> drawn = eligible.stream()
                .map(account -> new Drawn(
                        account,
                        account.avoidedUntil().isAfter(now),
                        account.settings().routing().priority(),
                        random.nextExponential() / account.settings().routing().weight()))
                .sorted(Comparator.comparing(Drawn::avoided)
                        .thenComparingInt(Drawn::priority)
                        .thenComparingDouble(Drawn::lot))
                .toList();
        String avoiding = drawn.stream()
                .filter(Drawn::avoided)
                .map(each -> "; " + each.account().id() + " has recent errors")
                .collect(Collectors.joining());
        return drawn.stream()
                .map(each -> new Candidate(
                        each.account(),
                        "priority " + each.priority() + ", weight "
                                + each.account().settings().routing().weight() + avoiding))
                .toList();
    }

    private static List<Account> narrow(List<Account> accounts, Predicate<Account> keep, Supplier<Refusal> ifNone) {
        List<Account> kept = accounts.stream().filter(keep).toList();
        if (kept.isEmpty()) {
            throw ifNone.get();
        }
        return kept;
    }
}
