package io.paystream.core.order;

import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.product.Product;
import io.paystream.provider.Mode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code orders} table. */
final class OrderRows {
    private final Database database;

    OrderRows(Database database) {
        this.database = database;
    }

    /** Gives the numbers of those inserted. A taken reference waits for its owner's commit, and is then skipped. */
    Set<String> insert(List<Order> orders) {
        return new HashSet<>(database.sql(
                        """
                insert into orders (order_no, app_id, merchant_id, mode, biz_ref, biz_code, sku, subject, amount_minor,
                  currency, metadata, return_url, lifetime_seconds, created_at, status, expires_at, sequence,
                          checkout_secret, mandate_id, saves_method)
                {rows}
                on conflict (app_id, biz_ref) do nothing returning order_no""",
                        Columns.of(orders)
                                .text(Order::orderNo)
                                .text(order -> order.terms().appId())
                                .text(order -> order.terms().merchantId())
                                .name(order -> order.terms().mode())
                                .text(order -> order.terms().bizRef())
                                .text(order -> order.terms().product().bizCode())
                                .text(order -> order.terms().product().sku())
                                .text(order -> order.terms().product().subject())
                                .bigint(order -> order.terms().amount().minorUnits())
                                .text(order -> order.terms().amount().currency().code())
                                .text(order -> order.terms().metadata())
                                .text(order -> order.terms().returnUrl())
                                .bigint(order -> order.terms().lifetime().toSeconds())
                                .time(order -> order.terms().createdAt())
                                .name(Order::status)
                                .time(Order::expiresAt)
                                .integer(order -> order.state().sequence())
                                .text(order -> order.terms().checkoutSecret())
                                .text(order -> order.terms().mandateId())
                                .bool(order -> order.terms().savesMethod()))
                .query((row, _) -> row.getString(1))
                .list());
    }

    void update(List<Order> orders) {
        // The rows are locked, so the guard can fail only through a bug. It then stops a second event.
        int updated = database.writeCounting(
                """
                update orders o set status = next.status, expires_at = next.expires_at, sequence = next.sequence,
                  paid_at = next.paid_at, channel_ref = next.channel_ref, fee_minor = coalesce(next.fee_minor, 0),
                  fee_rule = next.fee_rule, reserved_minor = coalesce(next.reserved, 0),
                  fee_returned_minor = coalesce(next.fee_returned, 0), refunded_minor = coalesce(next.refunded, 0)
                from ({rows})
                  next (order_no, old_sequence, status, expires_at, sequence, paid_at, channel_ref, fee_minor,
                    fee_rule, reserved, fee_returned, refunded)
                where o.order_no = next.order_no and o.sequence = next.old_sequence""",
                Columns.of(orders)
                        .text(Order::orderNo)
                        .integer(order -> order.storedState().sequence())
                        .name(Order::status)
                        .time(Order::expiresAt)
                        .integer(order -> order.state().sequence())
                        .time(order -> ifPaid(order, Payment::paidAt))
                        .text(order -> ifPaid(order, Payment::channelRef))
                        .bigint(order -> ifPaid(order, Payment::feeMinor))
                        .text(order -> ifPaid(order, Payment::feeRule))
                        .bigint(order -> ifPaid(order, Payment::reservedMinor))
                        .bigint(order -> ifPaid(order, Payment::feeReturnedMinor))
                        .bigint(order -> ifPaid(order, Payment::refundedMinor)));
        if (updated != orders.size()) {
            throw new IllegalStateException("An order changed without its lock");
        }
    }

    static Order read(ResultSet row, int index) throws SQLException {
        var terms = new OrderTerms(
                row.getString("order_no"),
                row.getString("app_id"),
                row.getString("merchant_id"),
                Names.parse(Mode.class, row.getString("mode")),
                row.getString("biz_ref"),
                new Product(row.getString("sku"), row.getString("subject"), Sql.money(row), row.getString("biz_code")),
                row.getString("metadata"),
                row.getString("return_url"),
                Duration.ofSeconds(row.getInt("lifetime_seconds")),
                Sql.instant(row, "created_at"),
                row.getString("checkout_secret"),
                row.getString("mandate_id") == null
                        ? null
                        : new MandateLink(row.getString("mandate_id"), row.getBoolean("saves_method")));
        OrderStatus status = Names.parse(OrderStatus.class, row.getString("status"));
        Payment payment = status != OrderStatus.PAID
                ? null
                : new Payment(
                        row.getString("channel_ref"),
                        Sql.instant(row, "paid_at"),
                        row.getLong("fee_minor"),
                        row.getString("fee_rule"),
                        row.getLong("reserved_minor"),
                        row.getLong("fee_returned_minor"),
                        row.getLong("refunded_minor"));
        return new Order(
                terms, new Order.State(status, Sql.instant(row, "expires_at"), row.getInt("sequence"), payment));
    }

    private static <V> @Nullable V ifPaid(Order order, Function<Payment, V> value) {
        Payment payment = order.payment();
        return payment == null ? null : value.apply(payment);
    }
}
