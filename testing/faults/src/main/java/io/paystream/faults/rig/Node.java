package io.paystream.faults.rig;

import io.paystream.embedded.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * One JVM of the deployment.
 *
 * @param link a service's way to Postgres, or the clients' way to a broker
 */
public record Node(String name, ChildProcess process, Link link, BooleanSupplier readiness) {
    /** A dozen of these share a few cores and seldom live long enough for the optimizing compiler to pay. */
    static final List<String> JVM_OPTIONS = List.of(
            "-Xms128m",
            "-Xmx320m",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=128m",
            "-XX:-UseParallelGC",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData");

    public boolean isReady() {
        return readiness.getAsBoolean();
    }

    /** For an error message. */
    String lastLogLine() throws IOException {
        List<String> lines = Files.readAllLines(process.log());
        return lines.isEmpty() ? "it has logged nothing" : lines.getLast();
    }
}
