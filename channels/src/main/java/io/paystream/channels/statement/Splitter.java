package io.paystream.channels.statement;

import io.paystream.provider.statement.UnreadableStatementException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a line into cells. Channels print an order's subject as it is, so a CSV parser run over the whole file would let
 * one quotation mark swallow the rows after it. The parser is given only the records that have a quoted cell.
 */
final class Splitter {
    private static final int USUAL_CELLS = 32;

    private final char separator;
    private final Dialect dialect;
    private final CSVFormat format;

    Splitter(char separator, Dialect dialect) {
        this.separator = separator;
        this.dialect = dialect;
        this.format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    /** For a title or a header, where broken quoting is no fault. */
    List<String> alone(String line) {
        List<String> cells = hasQuotedCell(line) ? asCsv(line) : null;
        return cells != null ? cells : cut(line, false);
    }

    /** Takes further lines while a quoted cell is open. */
    List<String> row(String line, int width, Lines rest) throws IOException {
        if (dialect == Dialect.BACKTICKS && line.startsWith("`")) {
            List<String> cells = cut(line, true);
            if (cells.size() == width) {
                return cells;
            }
        }
        if (!hasQuotedCell(line)) {
            return cut(line, false);
        }
        List<String> cells = asCsv(line);
        if (dialect == Dialect.UNQUOTED && (cells == null || cells.size() < width)) {
            List<String> unquoted = cut(line, false);
            if (unquoted.size() >= width) {
                return unquoted;
            }
        }
        return cells != null ? cells : continued(line, rest);
    }

    private List<String> continued(String line, Lines rest) throws IOException {
        int firstLine = rest.number();
        StringBuilder record = new StringBuilder(line);
        long quotes = quotesIn(line);
        while (quotes % 2 == 1 && record.length() <= Lines.MAX_LINE_CHARACTERS) {
            String more = rest.next();
            if (more == null) {
                break;
            }
            record.append('\n').append(more);
            quotes += quotesIn(more);
        }
        List<String> cells = asCsv(record.toString());
        if (cells == null) {
            throw new UnreadableStatementException(
                    firstLine, "a quoted cell is not closed where it should be, so the file is damaged or cut off");
        }
        return cells;
    }

    private static long quotesIn(String line) {
        return line.chars().filter(character -> character == '"').count();
    }

    private boolean hasQuotedCell(String line) {
        for (int quote = line.indexOf('"'); quote >= 0; quote = line.indexOf('"', quote + 1)) {
            int before = quote - 1;
            while (before >= 0 && line.charAt(before) == ' ') {
                before--;
            }
            if (before < 0 || line.charAt(before) == separator) {
                return true;
            }
        }
        return false;
    }

    private List<String> cut(String line, boolean onlyBeforeBacktick) {
        List<String> cells = new ArrayList<>(USUAL_CELLS);
        int start = 0;
        for (int end = line.indexOf(separator); end >= 0; end = line.indexOf(separator, end + 1)) {
            if (!onlyBeforeBacktick || line.startsWith("`", end + 1)) {
                cells.add(line.substring(start, end));
                start = end + 1;
            }
        }
        cells.add(line.substring(start));
        return cells;
    }

    /** Null unless the text is exactly one record. */
    private @Nullable List<String> asCsv(String text) {
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<CSVRecord> records = parser.getRecords();
            return records.size() == 1 ? List.of(records.getFirst().values()) : null;
        } catch (IOException | UncheckedIOException _) {
            return null;
        }
    }
}
