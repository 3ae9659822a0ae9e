package io.paystream.channels.stripe;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.statement.Checks;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.StatementRow;
import io.paystream.provider.statement.UnreadableStatementException;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.function.Consumer;
import org.apache.commons.io.input.ProxyInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads the lines that {@link StatementLines} wrote, or a list or one transaction as the API gives it. */
final class JsonStatement {
    private static final int MAX_ROW_BYTES = 1 << 20;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final StatementTotals totals = new StatementTotals();
    private final ReadOptions options;
    private final Consumer<StatementRow> rows;
    private int bytesSinceLastRow;
    private int line = 1;
    private int lastRowLine;

    JsonStatement(ReadOptions options, Consumer<StatementRow> rows) {
        this.options = options;
        this.rows = rows;
    }

    void read(InputStream bytes) throws IOException {
        try (JsonParser parser = JSON.createParser(bounded(bytes))) {
            if (next(parser) == JsonToken.START_ARRAY) {
                readArray(parser);
            } else {
                readFromFirstObject(parser);
            }
            if (parser.nextToken() != null) {
                throw new UnreadableStatementException(
                        parser.currentTokenLocation().getLineNr(),
                        "more follows the statement's end. Give one list, or the whole file that was fetched");
            }
        } catch (UnreadableMessageException e) {
            throw new UnreadableStatementException(line, e.reason());
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (JacksonException e) {
            throw new UnreadableStatementException(
                    e.getLocation() == null
                            ? line
                            : Math.max(line, e.getLocation().getLineNr()),
                    "the JSON is cut off, is broken or repeats a field. Download it again");
        }
    }

    private void readFromFirstObject(JsonParser parser) throws UnreadableMessageException {
        // A list is never held whole, and may say that it is one only after its rows.
        ObjectNode rest = JSON.createObjectNode();
        boolean listed = false;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("data")) {
                readArray(parser);
                listed = true;
            } else {
                rest.set(name, JSON.readTree(parser));
            }
        }
        JsonFields first = JsonFields.of(rest);
        if (listed) {
            if (first.flag("has_more")) {
                throw first.invalid("has_more", "is true, so this is only a page of the list. Give the whole day");
            }
        } else if (first.text("object").equals(StatementLines.FIRST)) {
            readLines(parser, first);
        } else {
            accept(first);
        }
    }

    private void readArray(JsonParser parser) throws UnreadableMessageException {
        while (next(parser) != JsonToken.END_ARRAY) {
            accept(object(parser));
        }
    }

    private void readLines(JsonParser parser, JsonFields first) throws UnreadableMessageException {
        Checks.owner(Checks.line(line), first.text("account"), options);
        try {
            Checks.day(Checks.line(line), LocalDate.parse(first.text("day")), options);
        } catch (DateTimeParseException _) {
            throw first.invalid("day", "is not a date");
        }
        while (true) {
            next(parser);
            JsonFields object = object(parser);
            if (object.text("object").equals(StatementLines.LAST)) {
                totals.check(object);
                return;
            }
            accept(object);
        }
    }

    private void accept(JsonFields transaction) throws UnreadableMessageException {
        // A list may be all on one line, and no two rows may have the same place.
        lastRowLine = Math.max(line, lastRowLine + 1);
        rows.accept(TransactionJson.read(lastRowLine, transaction));
        totals.add(transaction);
        bytesSinceLastRow = 0;
    }

    private JsonToken next(JsonParser parser) {
        JsonToken token = parser.nextToken();
        if (token == null) {
            throw new UnreadableStatementException(
                    line, "the file ends here without its last line, so it is cut off. Fetch it again");
        }
        line = parser.currentTokenLocation().getLineNr();
        return token;
    }

    private JsonFields object(JsonParser parser) throws UnreadableMessageException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new UnreadableMessageException("each row", "must be a JSON object");
        }
        return JsonFields.of(JSON.readTree(parser));
    }

    /** Stops an endless row before it fills the heap. */
    private InputStream bounded(InputStream bytes) {
        return new ProxyInputStream(bytes) {
            @Override
            protected void afterRead(int count) {
                bytesSinceLastRow += Math.max(count, 0);
                if (bytesSinceLastRow > MAX_ROW_BYTES) {
                    throw new UnreadableStatementException(line, "it is over 1 MiB, which no balance transaction is");
                }
            }
        };
    }
}
