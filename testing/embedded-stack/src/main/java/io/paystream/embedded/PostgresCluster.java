package io.paystream.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Postgres's files in the data folder: {@code postgres/data}, and the password beside it. */
final class PostgresCluster {
    static final String SUPERUSER = "paystream";

    private static final String DATA = "data";
    private static final String PASSWORD = "password";

    private final Path folder;

    private PostgresCluster(Path folder) {
        this.folder = folder;
    }

    static PostgresCluster openOrCreate(Path dataDir, PostgresBinaries binaries, PostgresAccount account)
            throws IOException {
        Path folder = dataDir.resolve("postgres");
        AtomicFolder.createIfMissing(folder, draft -> initialize(draft, binaries, account));
        return new PostgresCluster(folder);
    }

    private static void initialize(Path folder, PostgresBinaries binaries, PostgresAccount account) throws IOException {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        PrivateFiles.write(folder.resolve(PASSWORD), HexFormat.of().formatHex(secret) + "\n");
        Commands.Result initdb = Commands.run(account.command(
                binaries.program("initdb"),
                "--pgdata=" + folder.resolve(DATA),
                "--username=" + SUPERUSER,
                "--pwfile=" + folder.resolve(PASSWORD),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                // Commits wait while a new WAL file is filled with zeros.
                "--wal-segsize=4",
                "--no-instructions"));
        if (!initdb.succeeded()) {
            throw new StartupException(
                    "Postgres could not create its database: " + PostgresLog.reason(initdb.output()));
        }
    }

    Path data() {
        return folder.resolve(DATA);
    }

    String password() throws IOException {
        return Files.readString(folder.resolve(PASSWORD)).strip();
    }
}
