package io.paystream.core.verify;

import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * Runs every check in {@code db/verify} on one snapshot. A check is a query that describes each violation in a line of
 * text; its file's name is the promise.
 */
public final class Verifier {
    /** Work in flight for longer than this is taken to be stuck. */
    private static final Duration STUCK_AFTER = Duration.ofMinutes(5);

    private static final int MAX_VIOLATIONS_SHOWN = 100;

    public record Check(String name, boolean ok, List<String> violations) {}

    public record Verdict(boolean ok, List<Check> checks) {}

    private final Database database;
    private final Clock clock;

    public Verifier(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** One at a time, since each run reads whole tables and holds a connection meanwhile. */
    public synchronized Verdict verify() {
        List<Check> checks = database.inLongSnapshot(() -> {
            try {
                return Arrays.stream(
                                new PathMatchingResourcePatternResolver().getResources("classpath:db/verify/*.sql"))
                        .map(this::run)
                        .sorted(Comparator.comparing(Check::name))
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return new Verdict(checks.stream().allMatch(Check::ok), checks);
    }

    private Check run(Resource file) {
        try {
            // Materialized, or the planner would bet on finding violations early and pick a slow way to find none.
            List<String> violations = database.sql("with violations as materialized (\n"
                            + file.getContentAsString(StandardCharsets.UTF_8)
                            + "\n) select * from violations limit " + MAX_VIOLATIONS_SHOWN)
                    .param("stuck_before", Sql.at(clock.instant().minus(STUCK_AFTER)))
                    .query((row, _) -> row.getString(1))
                    .list();
            return new Check(
                    Objects.requireNonNull(file.getFilename()).replace(".sql", ""), violations.isEmpty(), violations);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
