package io.paystream.system.infrastructure;

import io.paystream.embedded.PostgresServer;
import io.paystream.faults.rig.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Map;

/** {@code pg_dump}, and {@code pg_restore} into a new cluster, whose transaction ids start again. */
record Dump(PostgresServer server, String database, Path folder) implements Backup {
    private static final int OLDEST_VERSION = 18;

    /** Where the two programs are, if not on the path. */
    static final String FOLDER_PROPERTY = "paystream.postgres-bin";

    /** An older {@code pg_dump} refuses the server. */
    static boolean isPossible() throws InterruptedException {
        try {
            String version = Programs.run(Path.of("."), Map.of(), program("pg_dump") + " --version");
            return Integer.parseInt(version.replaceAll("(?s)\\D*(\\d+).*", "$1")) >= OLDEST_VERSION;
        } catch (IOException _) {
            return false;
        }
    }

    @Override
    public void take() throws Exception {
        run(server, "pg_dump", "--format=custom --file=paystream.dump " + database);
    }

    @Override
    public void restore() throws Exception {
        Path restored;
        try (PostgresServer fresh = PostgresServer.open(folder.resolve("fresh"))) {
            run(fresh, "pg_restore", "--exit-on-error --create --dbname=postgres paystream.dump");
            try (Connection connection = DriverManager.getConnection(fresh.jdbcUrl(), fresh.user(), fresh.password())) {
                Database.run(connection, "alter role current_user password '" + server.password() + "'");
            }
            restored = fresh.dataFolder();
        }
        DataFolders.replace(server, restored);
        server.start();
    }

    private void run(PostgresServer on, String program, String arguments) throws Exception {
        Map<String, String> address = Map.of(
                "PGHOST",
                on.host(),
                "PGPORT",
                Integer.toString(on.port()),
                "PGUSER",
                on.user(),
                "PGPASSWORD",
                on.password());
        Programs.run(folder, address, program(program) + " " + arguments);
    }

    private static String program(String name) {
        return Path.of(System.getProperty(FOLDER_PROPERTY, ""), name).toString();
    }
}
