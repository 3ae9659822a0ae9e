package io.paystream.channels.statement;

import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.UnreadableStatementException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operator's word on what a file leaves open. A misspelt hint is refused, since it may concern money. */
public final class Hints {
    public static final String ENCODING = "encoding";
    public static final String EXPECTED_ROWS = "expected_rows";
    static final String DATE_ORDER = "date_order";
    static final String DECIMAL_MARK = "decimal_mark";
    static final String IDS = "ids";

    private final Map<String, String> values;

    private final @Nullable String fileName;

    private Hints(Map<String, String> values, @Nullable String fileName) {
        this.fileName = fileName;
        this.values = values;
    }

    /** Takes the hints that any file may need once a spreadsheet has saved it, and the format's own. */
    public static Hints forTable(ReadOptions options, Collection<String> own) {
        Set<String> known = new TreeSet<>(List.of(ENCODING, DATE_ORDER, DECIMAL_MARK, IDS));
        known.addAll(own);
        return only(options, known);
    }

    public static Hints only(ReadOptions options, Collection<String> known) {
        for (String name : options.hints().keySet()) {
            if (!known.contains(name)) {
                throw new UnreadableStatementException(
                        "This format has no hint " + Cell.quote(name) + ". It has: " + String.join(", ", known));
            }
        }
        return new Hints(options.hints(), options.fileName());
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** The value in lower case, which must be one of these. */
    public Optional<String> choice(String name, String... choices) {
        Optional<String> value = text(name).map(text -> text.toLowerCase(Locale.ROOT));
        if (value.isPresent() && !List.of(choices).contains(value.get())) {
            throw invalid(name, value.get(), "one of: " + String.join(", ", choices));
        }
        return value;
    }

    /** The value as this parser reads it. {@code expected} completes "It must be…". */
    public <T> Optional<T> parsed(String name, Function<String, T> parser, String expected) {
        return text(name).map(value -> {
            try {
                return parser.apply(value);
            } catch (IllegalArgumentException | DateTimeException _) {
                throw invalid(name, value, expected);
            }
        });
    }

    private static UnreadableStatementException invalid(String name, String value, String expected) {
        return new UnreadableStatementException(
                "The hint " + name + " is " + Cell.quote(value) + ". It must be " + expected);
    }

    String nameOf(Path file) {
        return fileName == null ? file.getFileName().toString() : fileName;
    }
}
