package io.paystream.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Postgres's configuration: as durable as production, sized for thousands of commits a second on a laptop. */
final class PostgresSettings {
    private static final String SETTINGS = """
            # Rewritten at every start. Use ALTER SYSTEM for changes that should last.
            listen_addresses = '%s'
            port = %s
            unix_socket_directories = ''
            max_connections = 200
            shared_preload_libraries = '%s'
            timezone = 'UTC'
            log_timezone = 'UTC'

            fsync = on
            synchronous_commit = on
            full_page_writes = on
            wal_level = logical
            # A slot that nobody reads must not fill the disk.
            max_slot_wal_keep_size = 4GB

            # Each busy merchant keeps some eight index pages in use.
            shared_buffers = 128MB
            wal_buffers = 16MB
            max_wal_size = 2GB
            # Pages go to the disk steadily. Left to the kernel they go in bursts, and commits queue behind those.
            backend_flush_after = 256kB
            io_method = sync
            work_mem = 8MB
            random_page_cost = 1.1
            # Compiling a plan takes longer than running any of these queries.
            jit = off

            # Tables that serve as queues grow and churn within seconds, and plans need current statistics.
            autovacuum_naptime = 10s
            """;

    private PostgresSettings() {}

    static void write(Path data, int port) throws IOException {
        String libraries = Boolean.getBoolean(PostgresServer.STAT_STATEMENTS_PROPERTY) ? "pg_stat_statements" : "";
        Files.writeString(data.resolve("postgresql.conf"), SETTINGS.formatted(Loopback.HOST, port, libraries));
    }
}
