package io.paystream.relay;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.postgresql.core.BaseConnection;
import org.postgresql.util.HostSpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The session that holds the lock which makes one relay the active one, and what only that relay may do. */
final class RelayLock implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(RelayLock.class);
    private static final String OWN_SLOT =
            " from pg_replication_slots where slot_name = ? and database = current_database()";
    // A settle worker says so when it finds that the database has gone back in time.
    private static final String IS_VOID = "(select generation = 'void' from relay_slot)";

    private final Connection connection;
    private final JdbcClient jdbc;
    private final String slot;

    RelayLock(DataSource dataSource, String slot) throws SQLException {
        this.connection = dataSource.getConnection();
        this.jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
        this.slot = slot;
    }

    /** Another service runs the migrations. */
    boolean isSchemaReady() {
        return ask("select to_regclass('relay_slot') is not null");
    }

    boolean tryToTake() {
        // A relay that freezes or is cut off must lose the lock. One that works uses this connection every second.
        ask("select set_config('idle_session_timeout', '6s', false) is null");
        return ask("select pg_try_advisory_lock(hashtext('paystream outbox relay'))");
    }

    void requireHeld() throws SQLException {
        if (!connection.isValid(5)) {
            throw new SQLException("The connection that holds the relay's lock is lost");
        }
        if (ask("select count(*) > 0" + OWN_SLOT + " and " + IS_VOID, slot)) {
            throw new IllegalStateException("The database was restored, so the slot is made anew");
        }
    }

    /** The primary, which may be any of several hosts. */
    HostSpec server() throws SQLException {
        return connection.unwrap(BaseConnection.class).getQueryExecutor().getHostSpec();
    }

    /** Gives the name under which the engine keeps its offsets, which are good for one slot only. */
    String prepareToStream() {
        if (!ask("select current_setting('wal_level') = 'logical'")) {
            throw new IllegalStateException(
                    "Postgres must have wal_level = logical, or PAYSTREAM_RELAY_MODE must be poll");
        }
        evictPredecessor();
        if (isPolling()) {
            changeOutbox("alter table outbox disable trigger polled; truncate outbox_unsent");
        }
        // Debezium would wait for ever on a slot that Postgres has invalidated. With none, it makes one and starts
        // over.
        if (ask(
                "select count(pg_drop_replication_slot(slot_name)::text) > 0" + OWN_SLOT
                        + " and (wal_status = 'lost' or " + IS_VOID + ")",
                slot)) {
            log.warn("The replication slot was lost. What Kafka is not known to have is published again");
        }
        if (!ask("select count(*) > 0" + OWN_SLOT, slot)) {
            jdbc.sql(
                            "with forgotten as (delete from relay_offsets) update relay_slot set generation = gen_random_uuid()")
                    .update();
        }
        return "paystream-outbox-"
                + jdbc.sql("select generation from relay_slot")
                        .query(String.class)
                        .single();
    }

    void prepareToPoll() {
        evictPredecessor();
        if (!isPolling()) {
            changeOutbox("""
                    alter table outbox enable trigger polled;
                    insert into outbox_unsent select position, tx_id from outbox where tx_id >= outbox_confirmed_before()""");
        }
        // A slot that is left from streaming would hold the WAL for ever.
        ask("select count(pg_drop_replication_slot(slot_name)::text) > 0" + OWN_SLOT, slot);
    }

    /** A frozen relay has lost the lock, but would keep the slot for a minute, or the rows it has claimed for half of one. */
    private void evictPredecessor() {
        ask(
                "select count(pg_terminate_backend(active_pid, 3000)) > 0" + OWN_SLOT + " and active_pid is not null",
                slot);
        ask("""
                select count(pg_terminate_backend(pid, 3000)) > 0 from pg_stat_activity
                where datname = current_database() and application_name = current_setting('application_name')
                  and backend_xid is not null and pid <> pg_backend_pid()""");
    }

    private boolean isPolling() {
        return ask("select tgenabled <> 'D' from pg_trigger where tgrelid = 'outbox'::regclass and tgname = 'polled'");
    }

    /** One transaction. Payments queue behind its wait for the table, so that wait is short. */
    private void changeOutbox(String statements) {
        jdbc.sql("do $$ begin set local lock_timeout = '2s'; " + statements + "; end $$")
                .update();
    }

    private boolean ask(String question, Object... parameters) {
        return jdbc.sql(question).params(parameters).query(Boolean.class).single();
    }

    @Override
    public void close() {
        // The connection goes back to a pool, so its lock must be given up first.
        try (connection) {
            ask("select (pg_advisory_unlock_all(), set_config('idle_session_timeout', '0', false)) is null");
        } catch (SQLException | DataAccessException _) {
            // A lock dies with its connection.
        }
    }
}
