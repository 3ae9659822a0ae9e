package io.paystream.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.bench.StandInGateway.Fault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class BenchmarkTest {
    private static final int MAX_UNFINISHED = 20;

    private final ByteArrayOutputStream results = new ByteArrayOutputStream();

    @Test
    void soundGatewayGetsARowForEveryScenarioOnThePaymentPath() throws IOException {
        try (StandInGateway gateway = new StandInGateway(Fault.NONE)) {
            boolean counted = run(
                    gateway.target("admin-key"),
                    EnumSet.of(Scenario.PAYMENTS, Scenario.LATENCY, Scenario.CALLS, Scenario.ORDERS));

            assertThat(counted).as(table()).isTrue();
            assertThat(table())
                    .containsPattern("\\d+ cores, JDK ")
                    .containsPattern("Whole payments [1-9][\\d,]*/s")
                    .contains(
                            "lost 0 of",
                            "verify ok",
                            "Get order",
                            "Create with 15 KB of metadata",
                            "parameters, slowest of 1 ")
                    .containsPattern("at 100/s .* 60 timed")
                    .containsPattern("at 1,000/s .* 600 timed")
                    .containsPattern("Orders created [1-9][\\d,]*/s")
                    .doesNotContain("FAILED");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "REPEAT,  true,  repeated deliveries 1",
        "LOSE,    false, '1 lost, 0 doubled'",
        "DOUBLE,  false, '0 lost, 1 doubled'",
        "FORGE,   false, 1 bad signatures",
        "REFUSE,  false, POST /api/v2/callback/fake answered 503",
        "VIOLATE, false, 'verify: ledger has 1, the first being \"off by 1\"'"
    })
    void oneFaultyPaymentIsReported(Fault fault, boolean counts, String line) throws IOException {
        try (StandInGateway gateway = new StandInGateway(fault)) {
            assertThat(run(gateway.target("admin-key"), Set.of(Scenario.PAYMENTS)))
                    .as(table())
                    .isEqualTo(counts);
            assertThat(table()).contains(line);
        }
    }

    @Test
    void silentGatewayGetsNoMoreThanTheUnfinishedLimit() throws IOException {
        try (StandInGateway gateway = new StandInGateway(Fault.LOSE_ALL)) {
            assertThat(run(gateway.target("admin-key"), Set.of(Scenario.PAYMENTS)))
                    .isFalse();
            assertThat(gateway.paid).hasSize(MAX_UNFINISHED);
            assertThat(table()).contains(MAX_UNFINISHED + " lost");
        }
    }

    @Test
    void wrongAdminKeyIsExplainedWithoutBeingShown() throws IOException {
        try (StandInGateway gateway = new StandInGateway(Fault.NONE)) {
            Target target = gateway.target("wrong-key");

            assertThat(run(target, Set.of(Scenario.ORDERS))).isFalse();
            assertThat(table() + target)
                    .contains("FAILED: POST /api/v2/admin/merchants answered 401")
                    .doesNotContain("wrong-key");
        }
    }

    private boolean run(Target target, Set<Scenario> scenarios) {
        Options options =
                new Options(Duration.ofMillis(200), Duration.ofMillis(300), 2, 4, MAX_UNFINISHED, 1000, scenarios);
        PrintStream progress = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        return new Benchmark(target, options, new PrintStream(results, true, UTF_8), progress, Duration.ofSeconds(3))
                .run();
    }

    private String table() {
        return results.toString(UTF_8).replaceAll(" +", " ");
    }
}
