package io.paystream.relay.source;

/** One way of getting the outbox onto Kafka, from its start to its first failure. */
public interface Source {
    /** It has begun to pass records on. */
    boolean isFlowing();

    /** Throws if it has died or is stuck. */
    void requireAlive();

    void stop();
}
