package io.paystream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;

/** The file that Postgres logs to, from the point where one start began. */
record PostgresLog(Path file, long startOffset) {
    private static final long ROTATE_AT_BYTES = 16L << 20;
    private static final int MAX_READ_BYTES = 1 << 20;
    private static final Pattern FAILURE = Pattern.compile("FATAL|PANIC|error");

    static PostgresLog begin(Path file) throws IOException {
        if (Files.exists(file) && Files.size(file) > ROTATE_AT_BYTES) {
            Files.move(file, file.resolveSibling(file.getFileName() + ".old"), StandardCopyOption.REPLACE_EXISTING);
        }
        if (!Files.exists(file)) {
            PrivateFiles.write(file, "");
        }
        return new PostgresLog(file, Files.size(file));
    }

    String read() throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            content.skipNBytes(startOffset);
            return new String(content.readNBytes(MAX_READ_BYTES), UTF_8);
        }
    }

    /** The line of a failed program's output that best says why it failed. */
    static String reason(String output) {
        List<String> lines = output.strip().lines().toList();
        return lines.stream()
                .filter(FAILURE.asPredicate())
                .findFirst()
                .orElse(lines.isEmpty() ? "it gave no reason" : lines.getLast());
    }
}
