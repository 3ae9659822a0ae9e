package io.paystream.system.outages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paystream.api.ApiService;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.system.harness.Deployment;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.dao.DuplicateKeyException;

/** Writes that wait for their transaction's next round trip behave as if they had been sent at once. */
class PendingWritesIT {
    private static final String INSERT = "insert into scratch {rows}";

    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Database database = deployment.bean(ApiService.SERVICE, Database.class);

    @BeforeEach
    void makeTable() {
        deployment.sql("create table scratch (number integer primary key)").update();
    }

    @AfterEach
    void dropTable() {
        deployment.sql("drop table scratch").update();
    }

    @Test
    void aReadSeesThemAndTheCommitKeepsThem() {
        database.run(() -> {
            database.write(INSERT, rows(1, 2));
            assertThat(stored()).containsExactly(1, 2);
            database.write(INSERT, rows(3));
            assertThat(database.writeCounting(INSERT, rows(4, 5))).isEqualTo(2);
            database.write(INSERT, rows(6));
        });

        assertThat(stored()).containsExactly(1, 2, 3, 4, 5, 6);
    }

    @Test
    void oneThatFailsBesideTheCommitUndoesAll() {
        var committed = new AtomicBoolean();

        assertThatThrownBy(() -> database.run(() -> {
                    database.writeCounting(INSERT, rows(1));
                    database.write(INSERT, rows(2));
                    database.write(INSERT, rows(1));
                    database.afterCommit(() -> committed.set(true));
                }))
                .isInstanceOf(DuplicateKeyException.class);

        assertThat(committed).isFalse();
        assertThat(stored()).isEmpty();
    }

    @Test
    void thoseOfWorkThatIsUndoneAreNeverSentLater() {
        assertThatThrownBy(() -> database.run(() -> {
                    database.write(INSERT, rows(1));
                    throw new IllegalStateException("Changed its mind");
                }))
                .hasMessage("Changed its mind");
        database.run(() -> {
            database.write(INSERT, rows(2));
            database.rehearse(() -> {
                database.write(INSERT, rows(3));
                return true;
            });
        });

        assertThat(stored()).containsExactly(2);
    }

    private static Columns<Integer> rows(Integer... numbers) {
        return Columns.of(List.of(numbers)).integer(number -> number);
    }

    private List<Integer> stored() {
        return database.sql("select number from scratch order by 1")
                .query(Integer.class)
                .list();
    }
}
