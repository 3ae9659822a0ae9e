package io.paystream.core.db;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;

/** Runs a transaction over many items so that one bad item never fails its neighbours. */
public final class Batches {
    private static final int TRIES_AFTER_LOST_RACE = 3;

    private Batches() {}

    /**
     * Halves a failing batch until the items at fault stand alone, and hands those to {@code onBadItem}. An outage is
     * no item's fault, so it is thrown.
     */
    public static <T> void run(
            List<T> items, Consumer<List<T>> transaction, BiConsumer<T, RuntimeException> onBadItem) {
        for (int tries = 1; !items.isEmpty(); tries++) {
            try {
                transaction.accept(items);
                return;
            } catch (RuntimeException failure) {
                if (Outages.isOutage(failure)) {
                    throw failure;
                }
                if (lostRace(failure) && tries < TRIES_AFTER_LOST_RACE) {
                    continue;
                }
                if (items.size() == 1) {
                    onBadItem.accept(items.getFirst(), failure);
                } else {
                    int middle = items.size() / 2;
                    run(items.subList(0, middle), transaction, onBadItem);
                    run(items.subList(middle, items.size()), transaction, onBadItem);
                }
                return;
            }
        }
    }

    private static boolean lostRace(RuntimeException failure) {
        return failure instanceof ConcurrencyFailureException || failure instanceof DuplicateKeyException;
    }
}
