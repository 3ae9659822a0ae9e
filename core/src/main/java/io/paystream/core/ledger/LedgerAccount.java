package io.paystream.core.ledger;

import io.paystream.core.db.Names;
import io.paystream.money.Currency;
import io.paystream.provider.Mode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An account. Its name says all there is to know, such as {@code live:USD:merchant_available:mch_…}.
 *
 * @param ownerId a merchant, or a channel account of the platform's; null for the bank
 * @param ownChannelId a channel account of the owning merchant's
 */
public record LedgerAccount(
        Mode mode,
        Currency currency,
        AccountType type,
        @Nullable String ownerId,
        @Nullable String ownChannelId) {
    private static final Pattern NAME =
            Pattern.compile("(test|live):([A-Z]{3,4}):([a-z_]+)(?::(\\w{1,64}))?(?::(\\w{1,64}))?");

    public static LedgerAccount bank(Mode mode, Currency currency) {
        return new LedgerAccount(mode, currency, AccountType.BANK, null, null);
    }

    public static Optional<LedgerAccount> parse(String name) {
        Matcher parts = NAME.matcher(name);
        try {
            return parts.matches()
                    ? Optional.of(new LedgerAccount(
                            Names.parse(Mode.class, parts.group(1)),
                            Currency.of(parts.group(2)),
                            Names.parse(AccountType.class, parts.group(3)),
                            parts.group(4),
                            parts.group(5)))
                    : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** For a name that we stored. */
    public static LedgerAccount named(String name) {
        return parse(name).orElseThrow(() -> new IllegalStateException("Not a ledger account: " + name));
    }

    public String name() {
        return Names.of(mode) + ":" + currency + ":" + Names.of(type)
                + (ownerId == null ? "" : ":" + ownerId)
                + (ownChannelId == null ? "" : ":" + ownChannelId);
    }
}
