package io.paystream.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What this JVM, its children and Postgres use together. Only Linux says. */
final class Footprint {
    private static final long MILLIS_PER_TICK = 10;

    private final ProcessHandle postmaster;

    Footprint(Target target) {
        try (Connection connection = target.connect();
                Statement sql = connection.createStatement();
                ResultSet backend = sql.executeQuery("select pg_backend_pid()")) {
            backend.next();
            postmaster = ProcessHandle.of(backend.getLong(1))
                    .flatMap(ProcessHandle::parent)
                    .orElseThrow(() -> new BenchmarkException("Postgres does not run on this machine"));
        } catch (SQLException e) {
            throw new BenchmarkException("footprint: " + e.getMessage(), e);
        }
    }

    static boolean isKnown() {
        return Files.exists(Path.of("/proc/self/smaps_rollup"));
    }

    /** Waits, and gives the cores that were busy meanwhile. */
    double coresBusy(Runnable waiting) {
        Duration before = cpuTime();
        long startNanos = System.nanoTime();
        waiting.run();
        return (double) cpuTime().minus(before).toNanos() / (System.nanoTime() - startNanos);
    }

    /** The proportional set size, in which memory that processes share counts once. */
    long residentBytes() {
        return 1024
                * sum(
                        "smaps_rollup",
                        lines -> lines.stream()
                                .filter(line -> line.startsWith("Pss:"))
                                .mapToLong(line -> Long.parseLong(line.replaceAll("[^0-9]", "")))
                                .sum());
    }

    /** It collects first, so that garbage does not count. */
    static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** User and system time, of each process and of its children that have ended. */
    private Duration cpuTime() {
        return Duration.ofMillis(MILLIS_PER_TICK
                * sum(
                        "stat",
                        lines -> Stream.of(lines.getFirst()
                                        .replaceFirst(".*\\) ", "")
                                        .split(" "))
                                .skip(11)
                                .limit(4)
                                .mapToLong(Long::parseLong)
                                .sum()));
    }

    private long sum(String file, ToLongFunction<List<String>> reader) {
        return Stream.of(ProcessHandle.current(), postmaster)
                .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
                .mapToLong(ProcessHandle::pid)
                .distinct()
                .map(pid -> {
                    try {
                        return reader.applyAsLong(Files.readAllLines(Path.of("/proc", Long.toString(pid), file)));
                    } catch (IOException _) {
                        return 0;
                    }
                })
                .sum();
    }
}
