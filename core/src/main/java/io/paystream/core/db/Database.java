package io.paystream.core.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Supplier;
import org.postgresql.PGConnection;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The migrated database. */
public final class Database implements AutoCloseable {
    private static final int REPORT_TIMEOUT_MS = 600_000;

    private final ReservedConnections dataSource;
    private final JdbcTemplate template;
    private final JdbcClient jdbc;
    private final TransactionTemplate writes;
    private final TransactionTemplate snapshots;

    public Database(HikariDataSource pool) {
        dataSource = new ReservedConnections(pool);
        template = new JdbcTemplate(dataSource);
        jdbc = JdbcClient.create(template);
        var transactions = new JdbcTransactionManager(dataSource);
        writes = new TransactionTemplate(transactions);
        snapshots = new TransactionTemplate(transactions);
        snapshots.setReadOnly(true);
        snapshots.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    }

    public JdbcClient.StatementSpec sql(String sql) {
        PendingWrites.sendAny(template);
        return jdbc.sql(sql);
    }

    /** A statement over {@link Columns}. The other parameters come before {@code {rows}}. */
    public JdbcClient.StatementSpec sql(String sql, Columns<?> rows, Object... before) {
        return sql(rows.expand(sql)).params(before).params(rows.arrays());
    }

    /** Runs such a statement, unless there are no rows. In a transaction it can be sent, and so fail, as late as the commit. */
    public void write(String sql, Columns<?> rows) {
        if (rows.isEmpty()) {
            return;
        }
        if (inTransaction()) {
            PendingWrites.of(template).add(sql, rows);
        } else {
            sql(sql, rows).update();
        }
    }

    /** Writes at once, in the caller's transaction, and gives the number of rows changed. */
    public int writeCounting(String sql, Columns<?> rows) {
        requireTransaction();
        return rows.isEmpty() ? 0 : PendingWrites.of(template).add(sql, rows).send();
    }

    /** Joins the caller's transaction, or starts one. */
    public <T> T transact(Supplier<T> work) {
        return writes.execute(_ -> work.get());
    }

    /** {@link #transact} for work without a result. */
    public void run(Runnable work) {
        writes.executeWithoutResult(_ -> work.run());
    }

    /** Runs the action if the caller's transaction commits. */
    public void afterCommit(Runnable action) {
        // Begun now, these will know that it is too late if the action writes.
        PendingWrites.of(template);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                action.run();
            }
        });
    }

    /** Does the work inside the caller's transaction, and undoes it. */
    public <T> T rehearse(Supplier<T> work) {
        requireTransaction();
        sql("savepoint rehearsal").update();
        T result = work.get();
        sql("rollback to savepoint rehearsal").update();
        return result;
    }

    /** Reads several tables as they stood at one moment. */
    public <T> T inSnapshot(Supplier<T> work) {
        return inTransaction() ? work.get() : snapshots.execute(_ -> work.get());
    }

    /** A snapshot for statements that read whole tables, and so outlast the usual network timeout. */
    public <T> T inLongSnapshot(Supplier<T> work) {
        return inSnapshot(() -> {
            allowLongStatements();
            return work.get();
        });
    }

    /** A transaction for such statements. */
    public void runLong(Runnable work) {
        run(() -> {
            allowLongStatements();
            work.run();
        });
    }

    /** Does the work, outside any transaction, unless another session is doing work under this name. */
    public <T> Optional<T> ifAlone(String name, Supplier<T> work) {
        requireNoTransaction();
        try (Connection connection = dataSource.getConnection()) {
            JdbcClient session = JdbcClient.create(new SingleConnectionDataSource(connection, true));
            if (!session.sql("select pg_try_advisory_lock(hashtextextended(?, 0))")
                    .param(name)
                    .query(Boolean.class)
                    .single()) {
                return Optional.empty();
            }
            try {
                return Optional.of(work.get());
            } finally {
                session.sql("select pg_advisory_unlock_all()").query().singleRow();
            }
        } catch (SQLException e) {
            throw new CannotGetJdbcConnectionException("No connection for " + name, e);
        }
    }

    /** Runs a {@code copy … from stdin}. */
    public void copy(String sql, String data) {
        PendingWrites.sendAny(template);
        template.execute((ConnectionCallback<Long>) connection -> {
            try {
                return connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn(sql, new ByteArrayInputStream(data.getBytes(UTF_8)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void allowLongStatements() {
        template.execute((ConnectionCallback<Connection>) connection -> {
            connection.setNetworkTimeout(Runnable::run, REPORT_TIMEOUT_MS);
            return connection;
        });
        template.execute("set local statement_timeout = " + REPORT_TIMEOUT_MS);
    }

    public static void requireTransaction() {
        if (!inTransaction()) {
            throw new IllegalStateException("This must commit together with the change that causes it");
        }
    }

    public static void requireNoTransaction() {
        if (inTransaction()) {
            throw new IllegalStateException("Waiting inside a transaction would hold its locks");
        }
    }

    static boolean inTransaction() {
        return TransactionSynchronizationManager.isActualTransactionActive();
    }

    @Override
    public void close() {
        dataSource.close();
    }
}
