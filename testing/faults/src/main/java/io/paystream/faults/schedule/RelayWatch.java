package io.paystream.faults.schedule;

import io.paystream.faults.rig.Database;
import io.paystream.faults.rig.Node;
import io.paystream.faults.rig.Rig;
import io.paystream.faults.rig.Role;
import io.paystream.faults.rig.Waiting;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Sees which relay reads the slot, by the link that its replication connection comes through. */
record RelayWatch(Rig rig) {
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);
    private static final Duration WATCH_FOR = Duration.ofMinutes(5);
    private static final String READER_PORT = """
            select client_port from pg_replication_slots join pg_stat_replication on pid = active_pid
            where slot_name = '%s' and state in ('catchup', 'streaming')""".formatted(Database.SLOT);

    /** Empty if none does, or Postgres does not say. */
    Optional<Node> reader() {
        try (Connection connection = rig.database().connect(Database.NAME)) {
            return reader(connection);
        } catch (SQLException _) {
            return Optional.empty();
        }
    }

    /**
     * How long from now until another relay streams. It counts up to five minutes. Empty if the struck one streams on once
     * its fault is lifted, or if Postgres fails meanwhile.
     */
    Optional<Duration> timeTakeover(Node struck, BooleanSupplier lifted) throws InterruptedException {
        long startedNanos = System.nanoTime();
        try (Connection connection = rig.database().connect(Database.NAME)) {
            while (Waiting.since(startedNanos).compareTo(WATCH_FOR) < 0) {
                Optional<Node> reader = reader(connection);
                if (reader.isPresent() && !reader.get().equals(struck)) {
                    return Optional.of(Waiting.since(startedNanos));
                }
                if (reader.isPresent() && lifted.getAsBoolean()) {
                    return Optional.empty();
                }
                Waiting.pause(LOOK_EVERY);
            }
            return Optional.of(WATCH_FOR);
        } catch (SQLException _) {
            return Optional.empty();
        }
    }

    private Optional<Node> reader(Connection connection) throws SQLException {
        return Database.run(connection, READER_PORT).stream()
                .map(Integer::valueOf)
                .flatMap(port -> rig.services().of(Role.RELAY).stream()
                        .filter(relay -> relay.link().carries(port)))
                .findFirst();
    }
}
