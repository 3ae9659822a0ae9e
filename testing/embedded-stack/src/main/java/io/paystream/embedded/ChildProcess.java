package io.paystream.embedded;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A program that can be killed, frozen and started again, and that never outlives this JVM. */
public final class ChildProcess implements AutoCloseable {
    private final ProcessBuilder command;
    private final Path log;
    private final Freeze freeze = new Freeze();
    private @Nullable Process process;
    private boolean wanted;
    private boolean closed;

    /** Starts nothing yet. The output of every run is appended to the log. */
    public ChildProcess(ProcessBuilder command, Path log) {
        this.command = command.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        this.log = log;
    }

    public Path log() {
        return log;
    }

    /** Does nothing when it is running or closed. */
    @SuppressWarnings("FutureReturnValueIgnored") // Dismissing cannot fail.
    public synchronized void start() {
        if (closed || isAlive()) {
            return;
        }
        try {
            process = command.start();
        } catch (IOException e) {
            throw new StartupException("Cannot run " + command.command().getFirst(), e);
        }
        wanted = true;
        process.onExit().thenRun(Signals.atExit("KILL", List.of(process.toHandle()))::dismiss);
    }

    public synchronized boolean isAlive() {
        return process != null && process.isAlive();
    }

    /** Starts it again if it has ended without being told to, and then gives the status that it ended with. */
    public synchronized OptionalInt restartIfExited() {
        if (!wanted || process == null || process.isAlive()) {
            return OptionalInt.empty();
        }
        int status = process.exitValue();
        start();
        return OptionalInt.of(status);
    }

    /** Sends SIGKILL, and returns when it has ended. */
    public synchronized void kill() {
        wanted = false;
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
        freeze.end();
    }

    /** Sends SIGTERM, and SIGKILL after the grace period. Tells whether the first was enough. */
    public boolean stop(Duration grace) throws InterruptedException {
        Process stopping;
        synchronized (this) {
            wanted = false;
            stopping = process;
        }
        if (stopping == null) {
            return true;
        }
        stopping.destroy();
        boolean ended = stopping.waitFor(grace.toMillis(), TimeUnit.MILLISECONDS);
        kill();
        return ended;
    }

    /** Sends SIGSTOP. */
    public synchronized void freeze() {
        if (process != null && process.isAlive()) {
            freeze.begin(process.toHandle());
        }
    }

    public synchronized void thaw() {
        freeze.end();
    }

    @Override
    public synchronized void close() {
        closed = true;
        kill();
    }
}
