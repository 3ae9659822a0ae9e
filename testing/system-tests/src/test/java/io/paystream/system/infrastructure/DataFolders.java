package io.paystream.system.infrastructure;

import io.paystream.embedded.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** What an operator does to Postgres's files. */
final class DataFolders {
    private DataFolders() {}

    static void copy(Path from, Path to) throws IOException {
        copy(from, to, Set.of());
    }

    /** Leaves out files of these names and the content of such folders, and whatever vanishes meanwhile. */
    static void copy(Path from, Path to, Set<String> leftOut) throws IOException {
        Files.createDirectories(to, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        List<Path> entries;
        try (Stream<Path> listing = Files.list(from)) {
            entries = listing.toList();
        }
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            try {
                if (Files.isDirectory(entry) && leftOut.contains(name)) {
                    Files.createDirectory(to.resolve(name));
                } else if (Files.isDirectory(entry)) {
                    copy(entry, to.resolve(name), leftOut);
                } else if (!leftOut.contains(name)) {
                    Files.copy(entry, to.resolve(name));
                }
            } catch (NoSuchFileException _) {
                // A running server has removed it, and its log says so.
            }
        }
    }

    /** Stops the server, and puts a copy of another folder in the place of its own. */
    static void replace(PostgresServer server, Path with) throws IOException {
        server.stop();
        FileSystemUtils.deleteRecursively(server.dataFolder());
        copy(with, server.dataFolder());
    }

    /** They apply from the next start. */
    static void addSettings(Path dataFolder, String settings) throws IOException {
        Files.writeString(dataFolder.resolve("postgresql.auto.conf"), settings, StandardOpenOption.APPEND);
    }
}
