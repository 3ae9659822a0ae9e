package io.paystream.core.payout;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Json;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.money.Currency;
import io.paystream.provider.Mode;
import io.paystream.provider.PayoutProvider;
import io.paystream.provider.chain.ScanningProvider;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Each merchant's destination for test and for live money, and the account that can reach a destination. */
public final class PayoutDestinations {
    private final Database database;
    private final Accounts accounts;
    private final Providers providers;

    public PayoutDestinations(Database database, Accounts accounts, Providers providers) {
        this.database = database;
        this.accounts = accounts;
        this.providers = providers;
    }

    public void set(String merchantId, Mode mode, PayoutDestination destination) {
        platformRoute(destination, mode);
        database.sql("""
                insert into payout_destinations (merchant_id, mode, destination) values (?, ?, ?::json)
                on conflict (merchant_id, mode) do update set destination = excluded.destination""")
                .params(merchantId, Names.of(mode), Json.write(destination))
                .update();
    }

    public Optional<PayoutDestination> of(String merchantId, Mode mode) {
        return database.sql("select destination from payout_destinations where merchant_id = ? and mode = ?")
                .params(merchantId, Names.of(mode))
                .query((row, _) -> Sql.json(row, "destination", PayoutDestination.class))
                .optional();
    }

    /** How the platform's money gets there. */
    public Route platformRoute(PayoutDestination destination, Mode mode) {
        return destination.method().equals(PayoutDestination.BANK)
                ? new Route(destination, null)
                : through(
                        accounts.ofPlatform(),
                        destination,
                        mode,
                        "must be bank, or the method of a platform account that makes payouts");
    }

    /** How money that was paid into this account goes back. On a chain, that account's addresses hold the tokens. */
    public Route refundRoute(PayoutDestination destination, Account paidInto) {
        boolean sameChain = providers.installedFor(paidInto) instanceof ScanningProvider
                && paidInto.method().equals(destination.method());
        return paidInto.merchantId() != null || sameChain
                ? ownRoute(destination, paidInto)
                : platformRoute(destination, paidInto.mode());
    }

    /** From this account alone. */
    private Route ownRoute(PayoutDestination destination, Account own) {
        return through(
                List.of(own), destination, own.mode(), "must be that of the merchant's own account, and make payouts");
    }

    /** A bank is taken to accept any currency. */
    public boolean takes(PayoutDestination destination, Currency currency) {
        return providers
                .find(destination.method())
                .map(provider -> provider.capabilities().currencies().test(currency))
                .orElse(true);
    }

    public void requireTakes(PayoutDestination destination, Currency currency) {
        if (!takes(destination, currency)) {
            throw Refusal.invalid("method", "cannot send " + currency);
        }
    }

    /** A retired account is the last choice, and still a choice, or a merchant's settlements would stop with it. */
    private Route through(List<Account> candidates, PayoutDestination destination, Mode mode, String problem) {
        if (providers.find(destination.method()).orElse(null) instanceof ScanningProvider chain
                && chain.canonicalAddress(destination.accountNumber()).isEmpty()) {
            throw Refusal.invalid(
                    "account_number", "is not a " + destination.method() + " address, or has a wrong checksum");
        }
        return candidates.stream()
                .filter(account -> account.mode() == mode && account.method().equals(destination.method()))
                .filter(account -> providers.installedFor(account) instanceof ScanningProvider
                        || (providers.installedFor(account) instanceof PayoutProvider provider
                                && provider.paysOut(account.access())))
                .min(Comparator.comparing(account -> account.settings().retired()))
                .map(account -> new Route(destination, account))
                .orElseThrow(() -> Refusal.invalid("method", problem));
    }
}
