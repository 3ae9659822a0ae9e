package io.paystream.core.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdsTest {
    @Test
    void idsMadeAtOnceOnManyThreadsDiffer() {
        List<String> ids = IntStream.range(0, 50_000)
                .parallel()
                .mapToObj(_ -> Ids.next("evt_"))
                .toList();

        assertThat(ids.stream().distinct().count()).isEqualTo(ids.size());
        assertThat(ids).allMatch(id -> id.matches("evt_[0-9A-Z]{22}") && id.equals(Ids.requireWellFormed(id)));
    }

    @Test
    void aLaterIdSortsAfterAnEarlierOne() {
        String earlier = Ids.next("PS");
        Instant made = Instant.now();
        await().until(() -> Instant.now().isAfter(made.plusMillis(1)));

        assertThat(Ids.next("PS")).isGreaterThan(earlier);
    }

    @Test
    void aNewTraceIsInTheW3cForm() {
        assertThat(Ids.newTraceparent()).matches("00-[0-9a-f]{32}-[0-9a-f]{16}-00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a b", "a\0b", "a\nb", "é", "\uD800"})
    void textThatCouldFailAStatementIsNoId(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Ids.requireWellFormed(text));
    }

    @Test
    void anIdHasAtMost64Characters() {
        assertThat(Ids.requireWellFormed("a".repeat(64))).hasSize(64);
        assertThatIllegalArgumentException().isThrownBy(() -> Ids.requireWellFormed("a".repeat(65)));
    }

    @Test
    void theLowestIdOfATimeSeparatesEarlierFromLater() {
        Instant before = Instant.now();
        String id = Ids.next("rep_");
        assertThat(id)
                .isStrictlyBetween(
                        Ids.lowestAt("rep_", before.minusMillis(1)),
                        Ids.lowestAt("rep_", Instant.now().plusMillis(1)));
    }

    @Test
    void idsWithAGivenTimeSortByIt() {
        Instant time = Instant.parse("2027-01-02T10:00:00.001Z");
        assertThat(Ids.at("evt_", time))
                .matches("evt_[0-9A-Z]{22}")
                .isNotEqualTo(Ids.at("evt_", time))
                .isStrictlyBetween(Ids.lowestAt("evt_", time), Ids.lowestAt("evt_", time.plusNanos(1000)));
    }

    @ParameterizedTest
    @CsvSource({"1969-12-31T16:00:00Z, 3120-01-01T00:00:00Z", "1970-01-01T00:00:00Z, 8999-12-31T00:00:00Z"})
    void boundsBeyondWhatAnIdHoldsStillEncloseIt(Instant from, Instant before) {
        assertThat(Ids.next("evt_")).isStrictlyBetween(Ids.lowestAt("evt_", from), Ids.lowestAt("evt_", before));
    }
}
