package io.paystream.simulators.stripe;

import io.paystream.simulators.stripe.BalanceTransaction.Kind;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The account's connected accounts and its transfers to them. The balance has no limit until one is set. */
public final class Transfers {
    private record Reversal(String id, String transferId, long amount, String currency) implements Subject {
        @Override
        public ObjectNode json() {
            return SessionJson.object("transfer_reversal", id)
                    .put("amount", amount)
                    .put("currency", currency)
                    .put("transfer", transferId);
        }
    }

    private final Set<String> connectedAccounts = new HashSet<>();
    private final Map<String, Transfer> byId = new LinkedHashMap<>();
    private final Map<String, List<String>> idsByGroup = new HashMap<>();
    private final Map<String, Long> balances = new HashMap<>();
    private final Balance books;
    private final Webhooks webhooks;
    private final Clock clock;

    Transfers(Balance books, Webhooks webhooks, Clock clock) {
        this.books = books;
        this.webhooks = webhooks;
        this.clock = clock;
    }

    /** Gives the {@code acct_} id of a new account. Only such accounts can be transferred to. */
    public synchronized String connectAccount() {
        String id = Ids.next("acct_");
        connectedAccounts.add(id);
        return id;
    }

    /** Sets what transfers can draw on. Payments and refunds do not change it. */
    public synchronized void setBalance(long amount, String currency) {
        balances.put(currency, amount);
    }

    public synchronized Optional<Transfer> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** Oldest first. */
    public synchronized List<Transfer> all() {
        return List.copyOf(byId.values());
    }

    /** Oldest first. */
    public synchronized List<Transfer> inGroup(String group) {
        return idsByGroup.getOrDefault(group, List.of()).stream().map(this::get).toList();
    }

    /** Takes back part or all of a transfer, and gives the event unsent. */
    public synchronized StripeEvent reverse(String id, long amount) {
        Transfer reversed = get(id).reversedBy(amount);
        if (amount < 1 || reversed.amountReversed() > reversed.amount()) {
            throw new IllegalStateException("Transfer " + id + " cannot be reversed by " + amount);
        }
        byId.put(id, reversed);
        balances.computeIfPresent(reversed.currency(), (_, balance) -> balance + amount);
        var reversal = new Reversal(Ids.next("trr_"), id, amount, reversed.currency());
        books.add(Kind.TRANSFER_REFUND, amount, reversed.currency(), () -> reversal);
        return webhooks.record("transfer.reversed", reversed);
    }

    synchronized Transfer create(
            String destination, long amount, String currency, @Nullable String group, Map<String, String> metadata) {
        if (!connectedAccounts.contains(destination)) {
            throw ApiError.noSuch("destination", destination);
        }
        if (amount > balances.getOrDefault(currency, Long.MAX_VALUE)) {
            throw ApiError.invalid("balance_insufficient", null, "The available balance does not cover the transfer.");
        }
        balances.computeIfPresent(currency, (_, balance) -> balance - amount);
        Transfer transfer =
                new Transfer(Ids.next("tr_"), destination, amount, 0, currency, group, metadata, clock.instant());
        byId.put(transfer.id(), transfer);
        if (group != null) {
            idsByGroup.computeIfAbsent(group, _ -> new ArrayList<>()).add(transfer.id());
        }
        books.add(Kind.TRANSFER, -amount, currency, () -> get(transfer.id()));
        webhooks.record("transfer.created", transfer);
        return transfer;
    }

    private Transfer get(String id) {
        return find(id).orElseThrow(() -> new IllegalArgumentException("No transfer " + id));
    }
}
