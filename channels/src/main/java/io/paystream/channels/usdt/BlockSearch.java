package io.paystream.channels.usdt;

import java.time.Duration;
import java.time.Instant;

/** Finds a block by its time. */
final class BlockSearch {
    interface Blocks {
        Block get(long number) throws NodeException;
    }

    private BlockSearch() {}

    /** The last block before the time, up to {@code head}; or else the genesis block, which holds no transfer. */
    static Block lastBefore(Instant time, Block head, Duration interval, Blocks blocks) throws NodeException {
        Block low = head;
        Block high = head;
        // Missed slots only make blocks rarer, so on a real network the first stride is long enough.
        long stride = Duration.between(time, head.time()).dividedBy(interval) + 1;
        for (; !low.time().isBefore(time); stride *= 2) {
            if (low.number() == 0) {
                return low;
            }
            high = low;
            low = blocks.get(Math.max(0, low.number() - stride));
        }
        // Interpolating takes a few probes where blocks come evenly, and halving bounds them where they do not.
        for (int probe = 0; high.number() - low.number() > 1; probe++) {
            long gap = high.number() - low.number();
            long offset = probe % 3 == 2 ? gap / 2 : (long) (gap * share(low, time, high));
            Block found = blocks.get(low.number() + Math.clamp(offset, 1, gap - 1));
            if (found.time().isBefore(time)) {
                low = found;
            } else {
                high = found;
            }
        }
        return low;
    }

    private static double share(Block low, Instant time, Block high) {
        return (double) Duration.between(low.time(), time).toMillis()
                / Duration.between(low.time(), high.time()).toMillis();
    }
}
