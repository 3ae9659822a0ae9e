package io.paystream.core.db;

/** Marks the work that every payment waits for, which {@link ReservedConnections} serves. */
public final class PaymentPath {
    private static final ScopedValue<Boolean> ON_IT = ScopedValue.newInstance();

    private PaymentPath() {}

    /** The work should only insert rows and find them by key, since its plans take no notice of the parameters. */
    public static void run(Runnable work) {
        ScopedValue.where(ON_IT, true).run(work);
    }

    static boolean isCurrent() {
        return ON_IT.isBound();
    }
}
