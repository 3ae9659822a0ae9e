package io.paystream.core.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DuplicateKeyException;

class BatchesTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 8).boxed().toList();

    @Property(seed = "1", tries = 300)
    void everyGoodItemCommitsOnceAndEveryBadOneIsNamedOnce(@ForAll @Size(max = 100) List<Integer> items) {
        List<Integer> committed = new ArrayList<>();
        List<Integer> refused = new ArrayList<>();

        Batches.run(
                items,
                batch -> {
                    if (batch.stream().anyMatch(BatchesTest::isBad)) {
                        throw new IllegalArgumentException();
                    }
                    committed.addAll(batch);
                },
                (item, _) -> refused.add(item));

        assertThat(committed)
                .isEqualTo(items.stream().filter(item -> !isBad(item)).toList());
        assertThat(refused).isEqualTo(items.stream().filter(BatchesTest::isBad).toList());
    }

    @Example
    void anOutageIsNoItemsFault() {
        var outage = new DataAccessResourceFailureException("Down", new SQLException("Connection lost", "08006"));
        List<Object> seen = new ArrayList<>();

        assertThatThrownBy(() -> Batches.run(
                        ITEMS,
                        batch -> {
                            seen.add(batch);
                            throw outage;
                        },
                        (item, _) -> seen.add(item)))
                .isSameAs(outage);
        assertThat(seen).containsExactly(ITEMS);
    }

    @Example
    void aLostRaceIsRunAgainWhole() {
        List<Object> seen = new ArrayList<>();

        Batches.run(
                ITEMS,
                batch -> {
                    seen.add(batch);
                    if (seen.size() == 1) {
                        throw new DuplicateKeyException("A twin won");
                    }
                },
                (item, _) -> seen.add(item));

        assertThat(seen).containsExactly(ITEMS, ITEMS);
    }

    @Example
    void anItemThatAlwaysConflictsIsGivenUp() {
        List<Integer> refused = new ArrayList<>();

        Batches.run(
                ITEMS,
                batch -> {
                    if (batch.contains(5)) {
                        throw new DuplicateKeyException("Taken");
                    }
                },
                (item, _) -> refused.add(item));

        assertThat(refused).containsExactly(5);
    }

    private static boolean isBad(int item) {
        return item % 7 == 0;
    }
}
