package io.paystream.channels.stripe;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes a fetched statement: a line that names the account and the day, a line for each balance transaction with all
 * that Stripe said of it, and a line that counts them and sums their net amounts.
 */
final class StatementLines {
    static final String FIRST = "paystream.statement";
    static final String LAST = "paystream.statement_end";

    // An exchange rate keeps all its digits.
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final StatementTotals totals = new StatementTotals();
    private final OutputStream out;
    private @Nullable String lastId;

    StatementLines(OutputStream into, String account, LocalDate day) throws IOException {
        out = new BufferedOutputStream(into, 1 << 16);
        write(JSON.createObjectNode()
                .put("object", FIRST)
                .put("account", account)
                .put("day", day.toString()));
    }

    /** Takes one of Stripe's pages, and tells whether another follows. */
    boolean append(String page) throws IOException, UnreadableMessageException {
        JsonNode tree;
        try {
            tree = JSON.readTree(page);
        } catch (JacksonException _) {
            throw new UnreadableMessageException("body", "is not valid JSON");
        }
        JsonFields list = JsonFields.of(tree);
        boolean more = list.flag("has_more");
        if (list.objects("data").isEmpty() && more) {
            throw list.invalid("data", "is empty although more is promised");
        }
        for (JsonNode node : tree.path("data")) {
            JsonFields transaction = JsonFields.of(node);
            lastId = transaction.text("id");
            totals.add(transaction);
            write(node);
        }
        return more;
    }

    /** Null until a transaction has been written. */
    @Nullable
    String lastId() {
        return lastId;
    }

    void finish() throws IOException {
        ObjectNode last = JSON.createObjectNode().put("object", LAST);
        totals.writeTo(last);
        write(last);
        out.flush();
    }

    private void write(JsonNode line) throws IOException {
        out.write(JSON.writeValueAsBytes(line));
        out.write('\n');
    }
}
