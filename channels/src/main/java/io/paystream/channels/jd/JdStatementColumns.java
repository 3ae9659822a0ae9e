package io.paystream.channels.jd;

import io.paystream.channels.statement.Column;
import io.paystream.channels.statement.Header;
import io.paystream.channels.statement.Hints;
import java.util.List;
import java.util.Optional;

/**
 * Finds the columns of a file whose header JD does not publish. Their places are known from code that reads it, and
 * their names are not. So a column is found by a hint, by a likely name, or by its place, and places count only while
 * the header has a fitting word in every one of them.
 */
final class JdStatementColumns {
    private static final String HINT = "columns.";

    /** {@code place} is from 0. */
    record Field(String name, int place, String word, List<String> likelyNames) {}

    static final Field ORDER_NO = new Field("ref", 0, "号", List.of("商户订单号"));
    static final Field AMOUNT = new Field("amount", 2, "金额", List.of("交易金额", "订单金额"));
    static final Field STATUS = new Field("status", 5, "状态", List.of("交易状态", "订单状态"));
    static final Field REFUND_AMOUNT = new Field("refund_amount", 6, "退款", List.of("退款金额"));
    static final Field TIME = new Field("time", 8, "时间", List.of("交易时间"));
    static final Field REFUND_NO = new Field("refund_ref", 10, "退款", List.of("商户退款单号", "退款单号"));
    static final Field FEE = new Field("fee", 11, "费", List.of("手续费"));
    private static final List<Field> FIELDS = List.of(ORDER_NO, AMOUNT, STATUS, REFUND_AMOUNT, TIME, REFUND_NO, FEE);

    static final List<String> HINTS =
            FIELDS.stream().map(field -> HINT + field.name()).toList();

    private final Hints hints;

    JdStatementColumns(Hints hints) {
        this.hints = hints;
    }

    /** As a message names them. */
    List<String> names() {
        return FIELDS.stream().map(this::nameOf).toList();
    }

    boolean has(Header header, String name) {
        return FIELDS.stream()
                .anyMatch(field ->
                        nameOf(field).equals(name) && find(header, field).isPresent());
    }

    Column column(Header header, Field field) {
        return find(header, field).orElseGet(() -> header.column(nameOf(field)));
    }

    private String nameOf(Field field) {
        return hints.text(HINT + field.name()).orElse(field.likelyNames().getFirst());
    }

    private Optional<Column> find(Header header, Field field) {
        Optional<String> hinted = hints.text(HINT + field.name());
        if (hinted.isPresent()) {
            return header.find(hinted.get());
        }
        return field.likelyNames().stream()
                .flatMap(name -> header.find(name).or(() -> header.find(name + "(元)")).stream())
                .findFirst()
                .or(() -> isInTheKnownOrder(header) ? Optional.of(header.at(field.place())) : Optional.empty());
    }

    private static boolean isInTheKnownOrder(Header header) {
        return FIELDS.stream()
                .allMatch(field -> field.place() < header.width()
                        && header.at(field.place()).name().contains(field.word()));
    }
}
