package io.paystream.bench;

/** All the gateway's services but the API. */
public interface Workers {
    void stop();

    /** Returns once they are healthy. */
    void start();
}
