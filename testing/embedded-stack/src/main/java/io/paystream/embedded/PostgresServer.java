package io.paystream.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stack's Postgres. It logs to {@code postgres.log} in the data folder. */
public final class PostgresServer implements AutoCloseable {
    /** Set this system property to {@code true} to preload {@code pg_stat_statements}. */
    public static final String STAT_STATEMENTS_PROPERTY = "paystream.embedded.pg-stat-statements";

    private static final Logger log = LoggerFactory.getLogger(PostgresServer.class);
    private static final String DATABASE = "paystream";
    private static final Pattern DATABASE_NAME = Pattern.compile("[A-Za-z0-9_-]{1,63}");

    private final PostgresProcess process;
    private final int port;
    private final String password;
    private @Nullable Path databaseFolder;
    private @Nullable SteadyWriteback writeback;
    private boolean closed;

    private PostgresServer(PostgresProcess process, int port, String password) {
        this.process = process;
        this.port = port;
        this.password = password;
    }

    /**
     * Starts a Postgres without Kafka, on a folder that the caller keeps others from using. The folder may hold a copy
     * of another's {@code postgres} folder.
     */
    public static PostgresServer open(Path folder) throws IOException {
        Path dataDir = PrivateFiles.createFolder(folder).toRealPath();
        int uid = PostgresAccount.currentUid();
        PostgresBinaries binaries =
                PostgresBinaries.unpackInto(BinaryCache.locate(BinaryCache.userCacheHome(), dataDir, uid));
        return open(dataDir, binaries, PostgresAccount.choose(uid, binaries, dataDir));
    }

    static PostgresServer open(Path dataDir, PostgresBinaries binaries, PostgresAccount account) throws IOException {
        PostgresCluster cluster = PostgresCluster.openOrCreate(dataDir, binaries, account);
        String password = cluster.password();
        PostgresProcess process =
                new PostgresProcess(binaries, account, cluster.data(), dataDir.resolve("postgres.log"));
        PostgresServer server = new PostgresServer(process, process.start(Loopback::freePort), password);
        try {
            server.createDatabase(DATABASE);
            server.databaseFolder = server.findDatabaseFolder();
            server.startWriteback();
            return server;
        } catch (RuntimeException | Error e) {
            process.stop();
            throw e;
        }
    }

    public String host() {
        return Loopback.HOST;
    }

    public int port() {
        return port;
    }

    public String database() {
        return DATABASE;
    }

    /** A superuser, and so allowed to replicate. */
    public String user() {
        return PostgresCluster.SUPERUSER;
    }

    /** Random, and the same for as long as the data folder lasts. */
    public String password() {
        return password;
    }

    /** What Postgres calls {@code PGDATA}. Settings of your own go in its {@code postgresql.auto.conf}. */
    public Path dataFolder() {
        return process.data();
    }

    /** Without the user and password. */
    public String jdbcUrl() {
        return jdbcUrl(DATABASE);
    }

    public String jdbcUrl(String database) {
        return "jdbc:postgresql://" + host() + ":" + port + "/" + database;
    }

    /** With the user and password, as {@code psql} takes it. */
    public String url() {
        return url(DATABASE);
    }

    public String url(String database) {
        return "postgresql://" + user() + ":" + password + "@" + host() + ":" + port + "/" + database;
    }

    /**
     * Creates an empty database, unless one has that name.
     *
     * @throws IllegalArgumentException unless the name is 1 to 63 letters, digits, hyphens and underscores
     */
    public synchronized void createDatabase(String name) {
        if (!DATABASE_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A database name is 1 to 63 letters, digits, hyphens and underscores, not '" + name + "'");
        }
        try (Connection connection = connect();
                PreparedStatement find = connection.prepareStatement("SELECT FROM pg_database WHERE datname = ?");
                Statement create = connection.createStatement()) {
            find.setString(1, name);
            try (ResultSet existing = find.executeQuery()) {
                if (!existing.next()) {
                    create.execute("CREATE DATABASE \"" + name + "\"");
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot create the database " + name, e);
        }
    }

    /** Drops every connection and shuts down cleanly. Does nothing when already stopped. */
    public synchronized void stop() {
        if (!process.isStarted()) {
            return;
        }
        stopWriteback();
        process.thaw();
        disconnectReplicationClients();
        try {
            process.stop();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGKILL to all its processes. The next start recovers from the write-ahead log. */
    public synchronized void kill() throws IOException {
        stopWriteback();
        process.kill();
    }

    /** Sends SIGSTOP to all its processes. */
    public synchronized void freeze() throws IOException {
        process.freeze();
    }

    public synchronized void thaw() {
        process.thaw();
    }

    /**
     * Starts again on the same port, and returns when ready. Does nothing when already running.
     *
     * @throws StartupException if it cannot start
     * @throws IllegalStateException if the stack is closed
     */
    public synchronized void start() {
        if (closed) {
            throw new IllegalStateException("The stack is closed");
        }
        if (process.isStarted()) {
            return;
        }
        Loopback.requireFree(port, "Postgres");
        try {
            process.start(() -> port);
            startWriteback();
        } catch (IOException e) {
            throw new StartupException("Postgres could not start", e);
        }
    }

    /** Stops it for good. */
    @Override
    public synchronized void close() {
        closed = true;

        stop();
    }

    private Path findDatabaseFolder() {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet row =
                        statement.executeQuery("SELECT oid FROM pg_database WHERE datname = '" + DATABASE + "'")) {
            row.next();
            return process.data().resolve("base", row.getString(1));
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot find the database's folder", e);
        }
    }

    private synchronized void startWriteback() {
        writeback = new SteadyWriteback(Objects.requireNonNull(databaseFolder), this::crash);
    }

    private void stopWriteback() {
        if (writeback != null) {
            writeback.close();
        }
    }

    /** As Postgres does when a sync fails. The next start recovers from the write-ahead log. */
    private void crash(IOException diskFault) {
        log.error("The disk has failed a write, so Postgres is stopped", diskFault);
        try {
            new Postmaster(process.data()).kill();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Shutdown waits for each of them to confirm the whole log, which a logical client may never do. */
    private void disconnectReplicationClients() {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_replication");
        } catch (SQLException e) {
            log.debug("Stopping Postgres without disconnecting its replication clients", e);
        }
    }

    private Connection connect() throws SQLException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(jdbcUrl("postgres") + "?sslmode=disable&socketTimeout=60");
        return source.getConnection(user(), password);
    }
}
