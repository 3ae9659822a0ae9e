package io.paystream.system.faults;

import static io.paystream.system.harness.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsIT {
    private static final Duration SHORT_RUN_LIMIT = Duration.ofMinutes(30);

    @TempDir
    Path folder;

    @Test
    void nothingIsLostInAMinuteOfFaults() throws Exception {
        try (var run = new FaultsProcess(
                folder, "minute", "--seed 1478 --brokers 1 --faults 8 --payments 1000 --refunds 100 --payouts 20")) {
            assertThat(run.awaitPass(SHORT_RUN_LIMIT))
                    .contains("8 faults", "paid 1,000, notified 1,000", "refunds 100 and payouts 20");
        }
        assertThat(folder).isDirectoryNotContaining(Files::isDirectory);
    }

    @Test
    @Tag("long")
    void nothingIsLostInTheFullRun() throws Exception {
        try (var run = new FaultsProcess(folder, "full", "--seed 1")) {
            assertThat(run.awaitPass(Duration.ofHours(2)))
                    .contains("200 faults", "paid 100,000, notified 100,000", "refunds 5,000 and payouts 500");
        }
    }

    @Test
    @Tag("long")
    void nothingIsLostWithThePollingRelay() throws Exception {
        try (var run = new FaultsProcess(
                folder, "polling", "--seed 2 --relay poll --faults 28 --payments 5000 --refunds 300 --payouts 40")) {
            assertThat(run.awaitPass(SHORT_RUN_LIMIT)).contains("relay poll: 28 faults", "notified 5,000");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Tag("long")
    void noProcessOutlivesARunThatIsEndedDuringAFreeze(boolean killed) throws Exception {
        try (var run = new FaultsProcess(
                folder, "ended", "--seed 144 --brokers 1 --faults 8 --payments 100 --refunds 0 --payouts 0")) {
            // The first fault freezes Postgres, and the second comes in the middle of that.
            await().atMost(SHORT_RUN_LIMIT).until(() -> run.output().contains(" 2/8 "));
            assertThat(run.output()).contains("1/8 postgres long freeze");
            List<ProcessHandle> started = Stream.concat(
                            run.process().descendants(),
                            ProcessHandle.allProcesses().filter(this::worksInFolder))
                    .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                    .toList();
            assertThat(started).anyMatch(process -> commandLine(process).contains("/postgres -D"));

            if (killed) {
                run.process().destroyForcibly();
            } else {
                run.process().destroy();
            }

            // A zombie has no command line.
            eventually(() -> assertThat(started).map(FaultsIT::commandLine).allMatch(String::isEmpty));
        }
    }

    private boolean worksInFolder(ProcessHandle process) {
        return commandLine(process).contains(folder.toString());
    }

    private static String commandLine(ProcessHandle process) {
        return process.info().commandLine().orElse("");
    }
}
