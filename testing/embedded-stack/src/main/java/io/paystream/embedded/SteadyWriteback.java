package io.paystream.embedded;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Syncs a database's growing files, one at a time. Postgres lengthens a file with zeros that it does not flush, and the
 * kernel would write many seconds' worth at once, with every commit queued behind them. A server's administrator lowers
 * {@code vm.dirty_background_bytes} instead.
 */
final class SteadyWriteback implements AutoCloseable {
    private static final Duration ROUND = Duration.ofMillis(1500);
    private static final long WORTH_A_SYNC_BYTES = 256 << 10;

    private final Path folder;
    private final Consumer<IOException> onDiskFault;
    private final CountDownLatch closed = new CountDownLatch(1);
    private Map<File, Long> syncedBytes = Map.of();

    /** Starts. Linux reports a failed write only once, so after {@code onDiskFault} Postgres must not go on. */
    SteadyWriteback(Path folder, Consumer<IOException> onDiskFault) {
        this.folder = folder;
        this.onDiskFault = onDiskFault;
        Thread.ofPlatform().name("postgres-writeback").daemon().start(this::syncUntilClosed);
    }

    private void syncUntilClosed() {
        try {
            while (closed.getCount() > 0) {
                List<File> grown = grown();
                long restNanos = ROUND.toNanos() / (grown.size() + 1);
                for (int i = 0; !closed.await(restNanos, TimeUnit.NANOSECONDS) && i < grown.size(); i++) {
                    sync(grown.get(i));
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private List<File> grown() {
        List<File> grown = new ArrayList<>();
        Map<File, Long> synced = new HashMap<>();
        File[] files = folder.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            long bytes = file.length();
            long before = Math.min(bytes, syncedBytes.getOrDefault(file, 0L));
            if (bytes - before >= WORTH_A_SYNC_BYTES) {
                grown.add(file);
                before = bytes;
            }
            synced.put(file, before);
        }
        syncedBytes = synced;
        return grown;
    }

    private synchronized void sync(File file) {
        if (closed.getCount() == 0) {
            return;
        }
        FileChannel channel;
        try {
            channel = FileChannel.open(file.toPath());
        } catch (IOException _) {
            // It was dropped meanwhile, or is left to the kernel.
            return;
        }
        try (channel) {
            channel.force(false);
        } catch (IOException e) {
            onDiskFault.accept(e);
        }
    }

    /** Waits for a sync under way, so that its fault is acted on before Postgres can shut down cleanly. */
    @Override
    public synchronized void close() {
        closed.countDown();
    }
}
