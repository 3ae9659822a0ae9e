package io.paystream.core.job;

import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The stored jobs. */
public final class Jobs {
    /** A recursive query that hops from lane to lane in the index, so it costs the same however many jobs wait. */
    public static final String EARLIEST_OF_EACH_LANE = """
            earliest as (
              (select lane, due_at from jobs order by lane, due_at limit 1)
              union all
              select next.* from earliest, lateral (
                select lane, due_at from jobs where lane > earliest.lane order by lane, due_at limit 1) next)
            """;

    // A newer release may have stored kinds that this one must leave alone.
    private static final List<String> KNOWN_KINDS =
            Arrays.stream(Job.Kind.values()).map(Names::of).toList();

    private final Database database;

    public Jobs(Database database) {
        this.database = database;
    }

    /** Adds each job, or moves it if it exists. */
    public void schedule(Collection<Job> jobs) {
        database.write(
                """
                insert into jobs (kind, subject, lane, due_at)
                {rows}
                on conflict (subject, kind) do update set lane = excluded.lane, due_at = excluded.due_at""",
                Columns.of(jobs)
                        .name(Job::kind)
                        .text(Job::subject)
                        .text(Job::lane)
                        .time(Job::dueAt));
    }

    public void finish(Job.Kind kind, Collection<String> subjects) {
        database.write(
                "delete from jobs where subject = any(array({rows})) and kind = '" + Names.of(kind) + "'",
                Columns.of(subjects).text(subject -> subject));
    }

    /** Moves or finishes a claimed job, unless somebody has scheduled it anew since: their reason is not dealt with yet. */
    public void conclude(Job claimed, Optional<Instant> next) {
        String sameClaim = " where subject = ? and kind = ? and due_at = ?";
        next.map(due -> database.sql("update jobs set due_at = ?" + sameClaim).param(Sql.at(due)))
                .orElseGet(() -> database.sql("delete from jobs" + sameClaim))
                .params(claimed.subject(), Names.of(claimed.kind()), Sql.at(claimed.dueAt()))
                .update();
    }

    /** Hops from lane to lane in the index, so it costs the same however many jobs wait. */
    public List<String> lanesDue(Instant now) {
        return database.sql("with recursive " + EARLIEST_OF_EACH_LANE
                        + "select lane from earliest where due_at <= ? order by due_at")
                .param(Sql.at(now))
                .query((row, _) -> row.getString("lane"))
                .list();
    }

    /** Takes a lane's longest-due jobs. Each falls due again when the lease ends, unless it is moved or finished. */
    public List<Job> claim(String lane, int limit, Instant now, Instant leaseEnd) {
        return database.sql("""
                update jobs set due_at = ? where ctid = any(array(
                  select ctid from jobs where lane = ? and due_at <= ? and kind = any(?::text[])
                  order by due_at limit ? for update skip locked))
                returning kind, subject""")
                .params(Sql.at(leaseEnd), lane, Sql.at(now), Sql.array(KNOWN_KINDS), limit)
                .query((row, _) -> new Job(
                        Names.parse(Job.Kind.class, row.getString("kind")), row.getString("subject"), lane, leaseEnd))
                .list();
    }
}
