package io.paystream.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The main Postgres process of one data folder, whichever JVM started it. */
final class Postmaster {
    private static final Logger log = LoggerFactory.getLogger(Postmaster.class);
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(5);

    private final Pattern commandLine;
    private final Path pidFile;

    Postmaster(Path data) {
        // Linux adds "(deleted)" when the cache of programs has been cleared under a running server.
        this.commandLine = Pattern.compile(".*/postgres( \\(deleted\\))? -D " + Pattern.quote(data.toString()));
        this.pidFile = data.resolve("postmaster.pid");
    }

    /** Stops it if it runs, and removes what a killed one left. */
    void ensureStopped() throws IOException {
        Optional<ProcessHandle> running = find();
        if (running.isPresent()) {
            stop(running.get());
        }
        // Postgres would refuse to start if another process had since been given the pid. It still guards against
        // surviving backends, through their shared memory.
        Files.deleteIfExists(pidFile);
    }

    Optional<ProcessHandle> find() throws IOException {
        return recordedPid().flatMap(ProcessHandle::of).filter(this::servesThisFolder);
    }

    /** Kills it and all its backends at once, so that none tidies up. */
    void kill() throws IOException {
        Optional<ProcessHandle> running = find();
        if (running.isPresent()) {
            List<ProcessHandle> backends = running.get().descendants().toList();
            running.get().destroyForcibly();
            backends.forEach(ProcessHandle::destroyForcibly);
            signalAndAwaitExit(running.get(), "KILL");
        }
    }

    private void stop(ProcessHandle process) throws IOException {
        if (signalAndAwaitExit(process, "INT")) {
            return;
        }
        log.warn("Postgres is slow to stop, so it will skip its last checkpoint and recover at the next start");
        if (!signalAndAwaitExit(process, "QUIT")) {
            throw new IOException("Postgres (pid " + process.pid() + ") does not stop");
        }
    }

    private boolean signalAndAwaitExit(ProcessHandle process, String signal) {
        Signals.send(signal, List.of(process));
        long startedNanos = System.nanoTime();
        // Not isAlive(), which stays true for a zombie in a container whose first process reaps nothing.
        while (servesThisFolder(process)) {
            if (System.nanoTime() - startedNanos > SHUTDOWN_TIMEOUT.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
        return true;
    }

    /** The pid file proves nothing: pids are reused, and a copied folder names the original's server. */
    private boolean servesThisFolder(ProcessHandle process) {
        return process.info()
                .commandLine()
                .filter(commandLine.asMatchPredicate())
                .isPresent();
    }

    private Optional<Long> recordedPid() throws IOException {
        try {
            return Files.readString(pidFile, ISO_8859_1).lines().findFirst().map(Long::valueOf);
        } catch (NoSuchFileException | NumberFormatException _) {
            return Optional.empty();
        }
    }
}
