package io.paystream.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that need nothing to be running. */
class CommandsIT {
    @AutoClose
    private static Distribution distribution;

    @BeforeAll
    static void copy() throws IOException {
        distribution = Distribution.copy();
    }

    // The JVM passes over a missing jar in silence, and fails only when one of its classes is first needed.
    @ParameterizedTest
    @ValueSource(strings = {"api-service", "settle-worker", "notifier-worker", "outbox-relay", "cli"})
    void everyJarOnAClasspathIsShipped(String module) throws IOException {
        Path home = distribution.home();

        assertThat(Files.readString(home.resolve("lib/paystream-" + module + ".classpath"))
                        .split(":", -1))
                .allSatisfy(jar -> assertThat(home.resolve(jar)).isRegularFile());
    }

    @Test
    void demoTakesAPaymentAndLeavesNothingBehind() throws IOException {
        Path temporary = Files.createDirectory(distribution.folder().resolve("tmp"));
        String options = "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=tmp";

        assertThat(distribution
                        .paystream(Map.of("PAYSTREAM_JAVA_OPTS", options), "demo")
                        .result())
                .contains("Webhook payment.succeeded, signature verified", "is PAID")
                .doesNotContain("BROKEN");
        assertThat(temporary).isDirectoryNotContaining("glob:**/paystream-*");
    }

    @Test
    @Tag("long")
    void aShortBenchmarkLosesNothing() {
        assertThat(distribution
                        .paystream("bench", "baseline", "payments", "--warm-up=4", "--seconds=3", "--runs=1")
                        .result())
                .contains("Postgres baseline", "x baseline");
    }

    @Test
    @Tag("long")
    void servicesInJvmsOfTheirOwnWorkOffABacklog() {
        assertThat(distribution
                        .paystream("bench", "backlog", "--separate", "--warm-up=0", "--seconds=1", "--size=2000")
                        .result())
                .contains("A backlog of 2,000 events");
    }

    /** The benchmark fails unless the sum is exact, and this many payments take more than one transaction. */
    @Test
    @Tag("long")
    void aLargeSettlementReleasesExactlyWhatWasPending() {
        assertThat(distribution
                        .paystream("bench", "ledger", "--warm-up=0", "--seconds=1", "--runs=1", "--size=25000")
                        .result())
                .contains("25,000");
    }

    @Test
    void verifyWithNothingRunningSaysSo() {
        assertThat(distribution.paystream("verify").refusal()).startsWith("No `paystream dev` is running");
    }

    @Test
    void anUnknownCommandIsAUsageError() {
        Program misspelt = distribution.paystream("api-servise");

        assertThat(misspelt.exitStatus()).isEqualTo(2);
        assertThat(misspelt.err()).contains("api-servise");
    }
}
