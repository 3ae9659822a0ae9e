package io.paystream.cli;

import io.paystream.money.Money;
import io.paystream.provider.statement.StatementRow;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes a statement's rows as JSON lines, and adds them up for a summary. */
final class StatementPrinter {
    private static final class Sum {
        long rows;
        final Map<String, Long> minorUnitsByCurrency = new TreeMap<>();

        void add(Money amount) {
            rows++;
            minorUnitsByCurrency.merge(amount.currency().code(), amount.minorUnits(), Long::sum);
        }

        String amounts() {
            StringJoiner amounts = new StringJoiner(" + ");
            minorUnitsByCurrency.forEach(
                    (currency, units) -> amounts.add(Money.of(units, currency).toString()));
            return amounts.toString();
        }
    }

    private final JsonGenerator json;
    private final Map<StatementRow.Type, Sum> sums = new TreeMap<>();
    private final Sum fees = new Sum();
    private long failed;

    StatementPrinter(OutputStream into) {
        json = JsonFactory.builder().rootValueSeparator("").build().createGenerator(ObjectWriteContext.empty(), into);
    }

    void print(StatementRow row) {
        boolean hasKind = !EnumSet.of(StatementRow.Type.PAYMENT, StatementRow.Type.REFUND, StatementRow.Type.OTHER)
                .contains(row.type());
        json.writeStartObject();
        json.writeStringProperty("type", name(hasKind ? StatementRow.Type.OTHER : row.type()));
        if (hasKind) {
            json.writeStringProperty("kind", name(row.type()));
        }
        json.writeStringProperty("ref", row.ref());
        json.writeStringProperty("channel_ref", row.channelRef());
        json.writeNumberProperty("amount_minor", row.amount().minorUnits());
        json.writeNumberProperty("fee_minor", row.fee().minorUnits());
        json.writeStringProperty("currency", row.amount().currency().code());
        if (!row.fee().currency().equals(row.amount().currency())) {
            json.writeStringProperty("fee_currency", row.fee().currency().code());
        }
        json.writeStringProperty("time", row.time().toString());
        json.writeStringProperty("status", name(row.status()));
        json.writeNumberProperty("line", row.line());
        json.writeEndObject();
        json.writeRaw('\n');
        count(row);
    }

    void flush() {
        json.flush();
    }

    /** Such as "3 rows: payment 2 for 8.20 CNY, refund 1 for 1.00 CNY, fees 0.05 CNY". */
    String summary() {
        long rows = fees.rows + failed;
        StringJoiner summary = new StringJoiner(", ", rows + (rows == 1 ? " row: " : " rows: "), "");
        sums.forEach((type, sum) -> summary.add(name(type) + " " + sum.rows + " for " + sum.amounts()));
        if (fees.rows > 0) {
            summary.add("fees " + fees.amounts());
        }
        if (failed > 0) {
            summary.add("failed " + failed);
        }
        return summary.setEmptyValue("No rows").toString();
    }

    private void count(StatementRow row) {
        if (row.status() == StatementRow.Status.FAILED) {
            failed++;
            return;
        }
        sums.computeIfAbsent(row.type(), _ -> new Sum()).add(row.amount());
        fees.add(row.fee());
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
