package io.paystream.simulators.usdt;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A chain whose block {@code n} is made {@code n} intervals after 1970, by the clock. Only transactions are stored, so
 * empty blocks cost nothing. Neither the newest block nor the final one ever goes back.
 */
final class Ledger {
    private static final String SALT = Bytes.random(8);

    private final Clock clock;
    private final long intervalSeconds;
    private final NavigableMap<Long, List<Transaction>> byBlock = new TreeMap<>();
    private final Map<String, Transaction> byId = new HashMap<>();
    private final Map<String, List<Transaction>> byRecipient = new HashMap<>();
    private final Map<String, Transaction> dropped = new HashMap<>();

    /** The fork that the blocks from each number on belong to. */
    private final NavigableMap<Long, String> forks = new TreeMap<>();

    private int finalityDepth = 1;
    private View view = new View(0, 0);

    /** What one node knows: its newest block, and its newest final block. */
    record View(long latest, long finalized) {
        View behind(long blocks) {
            return new View(latest - blocks, finalized - blocks);
        }
    }

    Ledger(Clock clock, Duration interval) {
        this.clock = clock;
        this.intervalSeconds = interval.toSeconds();
    }

    synchronized View view() {
        long latest = Math.max(view.latest(), clock.instant().getEpochSecond() / intervalSeconds);
        view = new View(latest, Math.max(view.finalized(), latest - finalityDepth));
        return view;
    }

    Instant timeOf(long block) {
        return Instant.ofEpochSecond(block * intervalSeconds);
    }

    /** As on TRON, it begins with the block's number, so that no table is needed to find a block by it. */
    synchronized String hashOf(long block) {
        Map.Entry<Long, String> fork = forks.floorEntry(block);
        String number = HexFormat.of().toHexDigits(block);
        return number
                + Bytes.sha256(number + (fork == null ? SALT : fork.getValue())).substring(16);
    }

    synchronized void setFinalityDepth(int blocks) {
        view();
        finalityDepth = blocks;
    }

    synchronized Duration timeToFinality() {
        return Duration.ofSeconds((finalityDepth + 1L) * intervalSeconds);
    }

    /** Puts a transaction into the next block, which nobody has seen yet. */
    synchronized void include(String id, boolean reverted, List<Transaction.Log> logs) {
        long block = view().latest() + 1;
        List<Transaction> neighbours = byBlock.computeIfAbsent(block, _ -> new ArrayList<>());
        int firstLogIndex = 0;
        if (!neighbours.isEmpty()) {
            Transaction previous = neighbours.getLast();
            firstLogIndex = previous.firstLogIndex() + previous.logs().size();
        }
        var transaction = new Transaction(id, block, neighbours.size(), firstLogIndex, reverted, logs);
        neighbours.add(transaction);
        byId.put(id, transaction);
        logs.stream()
                .map(Transaction.Log::to)
                .distinct()
                .forEach(to ->
                        byRecipient.computeIfAbsent(to, _ -> new ArrayList<>()).add(transaction));
    }

    synchronized void reorganise() {
        long first = view().finalized() + 1;
        Map<Long, List<Transaction>> lost = byBlock.tailMap(first, true);
        lost.values().stream().flatMap(List::stream).forEach(transaction -> {
            byId.remove(transaction.id());
            dropped.put(transaction.id(), transaction);
            transaction
                    .logs()
                    .forEach(log ->
                            Objects.requireNonNull(byRecipient.get(log.to())).remove(transaction));
        });
        lost.clear();
        forks.put(first, Bytes.random(8));
    }

    synchronized void includeAgain(String id) {
        Transaction transaction = dropped.remove(id);
        if (transaction == null) {
            throw new IllegalStateException("No reorganisation has dropped transaction " + id);
        }
        include(id, transaction.reverted(), transaction.logs());
    }

    synchronized List<Transaction> inBlocks(long from, long to) {
        return from > to
                ? List.of()
                : byBlock.subMap(from, true, to, true).values().stream()
                        .flatMap(List::stream)
                        .toList();
    }

    synchronized Optional<Transaction> find(String id, long upToBlock) {
        return Optional.ofNullable(byId.get(id)).filter(transaction -> transaction.block() <= upToBlock);
    }

    synchronized List<Transaction> paying(String recipient) {
        return List.copyOf(byRecipient.getOrDefault(recipient, List.of()));
    }
}
