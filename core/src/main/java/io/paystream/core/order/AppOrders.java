package io.paystream.core.order;

import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Page;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds an app's orders, and never another app's. */
public final class AppOrders {
    private static final String AFTER_EVERY_NUMBER = "~";

    private final Database database;
    private final Orders orders;

    public AppOrders(Database database, Orders orders) {
        this.database = database;
        this.orders = orders;
    }

    public Optional<Order> withReference(String appId, String bizRef) {
        return select("select * from orders where app_id = ? and biz_ref = ?", appId, bizRef).stream()
                .findFirst();
    }

    /** Newest first. */
    public Page<Order> list(String appId, @Nullable OrderStatus status, Page.Request request) {
        String before = Objects.requireNonNullElse(request.cursor(), AFTER_EVERY_NUMBER);
        List<Order> found = select(
                "select * from orders where app_id = ? and order_no < ?" + having(status)
                        + " order by order_no desc limit ?",
                appId,
                before,
                request.rowsToFetch());
        return request.page(found, Order::orderNo);
    }

    /** The status is not indexed, so each rare one brings a condition that spares a walk through all the paid orders. */
    private static String having(@Nullable OrderStatus status) {
        if (status == null) {
            return "";
        }
        return switch (status) {
            case PENDING ->
                " and status = 'pending' and order_no in (select subject from jobs where kind = 'follow_up')";
            case CANCELED, EXPIRED -> " and closed_as = '" + Names.of(status) + "'";
            case PAID -> " and status = 'paid'";
        };
    }

    private List<Order> select(String sql, Object... parameters) {
        return database.inSnapshot(() -> List.copyOf(orders.withAttempts(database.sql(sql)
                        .params(parameters)
                        .query(OrderRows::read)
                        .list())
                .values()));
    }
}
