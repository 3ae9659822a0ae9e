package io.paystream.core.db;

/** Marks the work that every payment waits for, which {@link ReservedConnections} serves. */
public final class PaymentPath {
    private static final ThreadLocal<Boolean> ON_IT = ThreadLocal.withInitial(() -> false);

    private PaymentPath() {}

    /** The work should only insert rows and find them by key, since its plans take no notice of the parameters. */
    public static void run(Runnable work) {
        boolean before = ON_IT.get();
        ON_IT.set(true);
        try {
            work.run();
        } finally {
            ON_IT.set(before);
        }
    }

    static boolean isCurrent() {
        return ON_IT.get();
    }
}
