package io.paystream.faults.schedule;

import io.paystream.embedded.PostgresServer;
import io.paystream.faults.load.Channel;
import io.paystream.faults.load.Mishap;
import io.paystream.faults.rig.Database;
import io.paystream.faults.rig.Node;
import io.paystream.faults.rig.Rig;
import io.paystream.faults.rig.Role;
import io.paystream.faults.rig.Waiting;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;

/** Does to the deployment what a fault says. */
record Striker(Rig rig, Channel channel, Consumer<String> log) {
    // What Kubernetes gives a process that is told to stop.
    private static final Duration GRACE = Duration.ofSeconds(30);
    private static final Duration KEEP_TRYING = Duration.ofMinutes(3);
    private static final List<String> TOPICS = List.of("payment.succeeded", "paystream.paid-events");

    private interface Attempt {
        boolean succeeds() throws SQLException, ExecutionException, InterruptedException;
    }

    /** The JVMs of a target. Postgres and the channel have none. */
    List<Node> nodesOf(Target target) {
        return switch (target) {
            case API, SETTLE, NOTIFIER, RELAY -> rig.services().of(Role.valueOf(target.name()));
            case KAFKA -> rig.brokers().nodes();
            case POSTGRES, CHANNEL -> List.of();
        };
    }

    /** Returns when the fault is lifted, which for a JVM is when it has been started again. */
    void strike(Fault fault, List<Node> victims) throws IOException, InterruptedException {
        if (fault.target() == Target.POSTGRES) {
            strikePostgres(fault);
        } else if (fault.target() == Target.CHANNEL) {
            strikeChannel(fault);
        } else if (fault.kind() == Kind.DELETE_TOPIC) {
            deleteTopic(fault.choose(TOPICS));

        } else {
            for (Node victim : victims) {
                harm(victim, fault.kind());
            }
            Waiting.pause(fault.length());
            for (Node victim : victims) {
                victim.link().restore();
                victim.process().thaw();
                victim.process().start();
            }
        }
    }

    private void harm(Node victim, Kind kind) throws InterruptedException {
        switch (kind) {
            case KILL, KILL_ALL -> victim.process().kill();
            case FREEZE, LONG_FREEZE, FREEZE_PAST_LEASE -> victim.process().freeze();
            case CUT -> victim.link().cut();
            case STALL -> victim.link().stall();
            case RESTART -> {
                if (!victim.process().stop(GRACE)) {
                    log.accept(victim.name() + " did not stop within " + GRACE.toSeconds() + " s, and was killed");
                }
            }
            default -> throw new IllegalArgumentException("A JVM cannot suffer " + kind);
        }
    }

    private void strikePostgres(Fault fault) throws IOException, InterruptedException {
        PostgresServer postgres = rig.database().server();
        switch (fault.kind()) {
            case KILL -> postgres.kill();
            case FREEZE, LONG_FREEZE -> postgres.freeze();
            case RESTART -> postgres.stop();
            case CUT -> insist("end the connections", this::endConnections);
            case DROP_SLOT -> insist("drop the slot", this::dropSlot);
            case DELETE_OFFSETS -> insist("delete the offsets", this::deleteOffsets);
            default -> throw new IllegalArgumentException("Postgres cannot suffer " + fault.kind());
        }
        Waiting.pause(fault.length());
        postgres.thaw();
        postgres.start();
    }

    private boolean endConnections() throws SQLException {
        return rig.database()
                .run("select pg_terminate_backend(pid) from pg_stat_activity where usename = '" + Database.NAME + "'")
                .contains("t");
    }

    /** A slot cannot be dropped while it is read, so this races the relay's return. */
    private boolean dropSlot() throws SQLException {
        return !rig.database().run("""
                select pg_drop_replication_slot(slot_name) from pg_replication_slots
                where slot_name = '%s' and coalesce(pg_terminate_backend(active_pid, 5000), true)""".formatted(Database.SLOT)).isEmpty();
    }

    /** A relay that goes on would only write them again, so it is also made to start over. */
    private boolean deleteOffsets() throws SQLException {
        return !rig.database().run("""
                with deleted as (delete from relay_offsets returning 1)
                select pg_terminate_backend(active_pid) from deleted, pg_replication_slots where active""").isEmpty();
    }

    private void deleteTopic(String topic) throws InterruptedException {
        log.accept("deleting " + topic);
        insist("delete " + topic, () -> {
            try (Admin admin = rig.brokers().admin()) {
                admin.deleteTopics(List.of(topic)).all().get();
                return true;
            }
        });
    }

    private void strikeChannel(Fault fault) throws InterruptedException {
        if (fault.kind() == Kind.OUTAGE) {
            channel.stripe().faults().setOutage(true);
        } else {
            channel.setStorm(Mishap.valueOf(fault.kind().name()));
        }
        Waiting.pause(fault.length());
        channel.stripe().faults().setOutage(false);
        channel.setStorm(null);
    }

    /** What is to be lost may not be back from the last time. A fault that never strikes must not be counted. */
    private static void insist(String aim, Attempt attempt) throws InterruptedException {
        long startedNanos = System.nanoTime();
        String obstacle = "there is none";
        while (Waiting.since(startedNanos).compareTo(KEEP_TRYING) < 0) {
            try {
                if (attempt.succeeds()) {
                    return;
                }
            } catch (SQLException | ExecutionException e) {
                obstacle = e.toString();
            }
            Waiting.pause(Duration.ofSeconds(1));
        }
        throw new IllegalStateException("Cannot " + aim + ": " + obstacle);
    }
}
