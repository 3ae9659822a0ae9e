package io.paystream.core.common;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Ids made of the current microsecond and 55 random bits. They are unique across deployments and restored databases,
 * and new ones land at the end of an index. They are not secrets.
 */
public final class Ids {
    private static final char[] BASE32 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ".toCharArray();
    private static final int CHARS_PER_HALF = 11;
    private static final SecureRandom SEEDS = new SecureRandom();
    private static final ThreadLocal<SplittableRandom> RANDOM =
            ThreadLocal.withInitial(() -> new SplittableRandom(SEEDS.nextLong()));

    private static final AtomicLong COUNT = new AtomicLong(SEEDS.nextLong());

    private Ids() {}

    /** The prefix followed by 22 capital letters and digits. */
    public static String next(String prefix) {
        var id = new StringBuilder(prefix.length() + 2 * CHARS_PER_HALF).append(prefix);
        append(id, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
        append(id, RANDOM.get().nextLong());
        return id.toString();
    }

    /** Like {@link #next}, with a time given. A count takes 20 of the random bits, to keep one instant's ids in order. */
    public static String at(String prefix, Instant time) {
        var id = new StringBuilder(lowestAt(prefix, time));
        append(id, COUNT.incrementAndGet() << 35 | RANDOM.get().nextLong(1L << 35));
        return id.toString();
    }

    /** The prefix followed by 26 capital letters and digits, always the same for the same parts. */
    public static String derived(String prefix, String... parts) {
        var hash = ByteBuffer.wrap(Secrets.sha256(String.join("\0", parts)));
        var id = new StringBuilder(prefix);
        for (int i = 0; i < 3; i++) {
            append(id, hash.getLong());
        }
        return id.substring(0, prefix.length() + 26);
    }

    /** The W3C trace context of a new trace. */
    public static String newTraceparent() {
        return "00-" + randomHex() + "-"
                + HexFormat.of().toHexDigits(RANDOM.get().nextLong()) + "-00";
    }

    /** 32 hex digits that will not repeat. */
    public static String randomHex() {
        SplittableRandom random = RANDOM.get();
        return HexFormat.of().toHexDigits(random.nextLong()) + HexFormat.of().toHexDigits(random.nextLong());
    }

    /** Lets through only what could be an id, so that a foreign Kafka record cannot make a statement fail. */
    public static String requireWellFormed(String id) {
        if (id.isEmpty() || id.length() > 64 || !id.chars().allMatch(c -> c > ' ' && c <= '~')) {
            throw new IllegalArgumentException("Not an id");
        }
        return id;
    }

    private static void append(StringBuilder id, long bits) {
        for (int shift = 5 * (CHARS_PER_HALF - 1); shift >= 0; shift -= 5) {
            id.append(BASE32[(int) (bits >>> shift) & 31]);
        }
    }

    /** Sorts before every id of that time or later, and after every earlier one. */
    public static String lowestAt(String prefix, Instant time) {
        var id = new StringBuilder(prefix);
        append(id, Math.clamp(ChronoUnit.MICROS.between(Instant.EPOCH, time), 0, (1L << (5 * CHARS_PER_HALF)) - 1));
        return id.toString();
    }
}
