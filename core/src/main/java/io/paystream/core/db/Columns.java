package io.paystream.core.db;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows as one array a column. In a statement, {@code {rows}} stands for the query that gives them back. */
public final class Columns<T> {
    private final Collection<T> rows;
    private final List<Object> arrays = new ArrayList<>();
    // In the select list, since an unnest in "from" first copies each array into a table of its own.
    private final StringJoiner query = new StringJoiner(", ", "select ", "");

    private Columns(Collection<T> rows) {
        this.rows = rows;
    }

    public static <T> Columns<T> of(Collection<T> rows) {
        return new Columns<>(rows);
    }

    public Columns<T> text(Function<T, @Nullable String> value) {
        return add("unnest(?::text[])", String[]::new, value);
    }

    public Columns<T> name(Function<T, @Nullable Enum<?>> value) {
        return text(value.andThen(constant -> constant == null ? null : Names.of(constant)));
    }

    /** Cut to what Postgres holds. It would round, even into a year that cannot be written again in this form. */
    public Columns<T> time(Function<T, @Nullable Instant> value) {
        Map<Instant, String> texts = new HashMap<>();
        return add(
                "unnest(?::timestamptz[])",
                String[]::new,
                value.andThen(instant -> instant == null
                        ? null
                        : texts.computeIfAbsent(
                                instant, at -> at.truncatedTo(ChronoUnit.MICROS).toString())));
    }

    public Columns<T> bigint(Function<T, @Nullable Long> value) {
        return add("unnest(?::bigint[])", Long[]::new, value);
    }

    public Columns<T> integer(Function<T, @Nullable Integer> value) {
        return add("unnest(?::integer[])", Integer[]::new, value);
    }

    public Columns<T> bool(Function<T, Boolean> value) {
        return add("unnest(?::boolean[])", Boolean[]::new, value);
    }

    public Columns<T> bytes(Function<T, byte[]> value) {
        return add("unnest(?::bytea[])", byte[][]::new, value);
    }

    /** Each row's place, from 0. */
    public Columns<T> index() {
        query.add("unnest(?::integer[])");
        arrays.add(IntStream.range(0, rows.size()).toArray());
        return this;
    }

    String expand(String sql) {
        return sql.replace("{rows}", query.toString());
    }

    List<Object> arrays() {
        return arrays;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    private <V> Columns<T> add(String column, IntFunction<V[]> newArray, Function<T, ? extends @Nullable V> value) {
        V[] array = newArray.apply(rows.size());
        int index = 0;
        for (T row : rows) {
            array[index++] = value.apply(row);
        }
        query.add(column);
        arrays.add(array);
        return this;
    }
}
