package io.paystream.core.db;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was read of merchants, apps, operators, keys and channel accounts, and is never more than two seconds
 * behind. Any change to those gives them all a new version, so staying fresh takes one query however many are in use.
 */
public final class DirectoryCache<V> {
    private static final long FRESH_NANOS = Duration.ofSeconds(2).toNanos();

    private record Version(String text, long timesForgotten, long readNanos) {}

    /** What a transaction has read may be its own change, which it can still undo. */
    private record Entry<V>(V value, String version, boolean unsure, long readNanos) {
        boolean holdsAt(String current) {
            return version.equals(current) && !(unsure && System.nanoTime() - readNanos > FRESH_NANOS);
        }
    }

    private final Database database;
    private final Cache<String, Entry<V>> entries = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();
    private final AtomicBoolean renewing = new AtomicBoolean();
    private final AtomicLong timesForgotten = new AtomicLong();
    private volatile @Nullable Version version;

    public DirectoryCache(Database database) {
        this.database = database;
    }

    /** Nobody waits for another's read: a caller in a transaction must not wait for one who needs a connection. */
    public Optional<V> get(String key, Function<String, Optional<V>> read) {
        String current = currentVersion();
        Entry<V> known = entries.getIfPresent(key);
        if (known != null && known.holdsAt(current)) {
            return Optional.of(known.value());
        }
        long startNanos = System.nanoTime();
        Optional<V> stored = read.apply(key);
        stored.ifPresent(value -> entries.put(key, new Entry<>(value, current, Database.inTransaction(), startNanos)));
        return stored;
    }

    /** Call after committing a change, so that this instance sees it at once. */
    public void forget() {
        // A read that began before this may still store what it found, under the count that it began with.
        timesForgotten.incrementAndGet();
        entries.invalidateAll();
    }

    /** One caller renews it halfway through its life, so that the others need not. */
    private String currentVersion() {
        Version known = version;
        if (known == null
                || known.timesForgotten() != timesForgotten.get()
                || System.nanoTime() - known.readNanos() > FRESH_NANOS) {
            return readVersion();
        }
        if (System.nanoTime() - known.readNanos() < FRESH_NANOS / 2 || !renewing.compareAndSet(false, true)) {
            return known.text();
        }
        try {
            return readVersion();
        } finally {
            renewing.set(false);
        }
    }

    private String readVersion() {
        long startNanos = System.nanoTime();
        long forgotten = timesForgotten.get();
        String text = forgotten + ":"
                + database.sql("select version from directory_version")
                        .query(String.class)
                        .single();
        version = new Version(text, forgotten, startNanos);
        return text;
    }
}
