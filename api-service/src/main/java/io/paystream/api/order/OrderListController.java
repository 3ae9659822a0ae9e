package io.paystream.api.order;

import io.paystream.api.http.Call;
import io.paystream.api.http.OpenTo;
import io.paystream.api.http.Query;
import io.paystream.api.listing.Listing;
import io.paystream.api.listing.Listings;
import io.paystream.core.access.Role;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Page;
import io.paystream.core.db.Sql;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.order.OrderStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/**
 * All apps' orders, for operators. Orders have no index by status, mode or merchant, which would slow every payment, so
 * this merges the newest of each app.
 */
@Controller
class OrderListController {
    /** How many orders one request looks through for a status. */
    private static final int SEARCHED = 10_000;

    private static final Listing ORDERS = Listing.of("order", """
            select order_no, biz_ref, subject, status, amount_minor, currency, refunded_minor, mode, merchant_id, app_id,
              (select method from attempts a where a.order_no = o.order_no order by status <> 'succeeded', ordinal desc limit 1),
              created_at, paid_at
            from orders o""").keyedBy("order_no");

    // The range of one app keeps the planner to the index by app. Given an equality, it may walk all orders instead.
    // Below the frontier, some app has orders that were not looked at.
    private static final String NEWEST = """
            with scope as (
              select id from apps
              where mode = :mode and merchant_id = coalesce(:merchant, merchant_id) and id = coalesce(:app, id)),
            depth as (select greatest(:limit, :searched / greatest(count(*), 1)) as rows from scope),
            seen as (
              select o.* from scope, lateral (
                select *, row_number() over (order by order_no desc) as n from (
                  select order_no, status from orders
                  where app_id between scope.id and scope.id and order_no < :cursor %s
                  order by app_id desc, order_no desc limit (select rows from depth)) newest) o),
            frontier as (select max(order_no) as order_no from seen where n = (select rows from depth))
            select (select order_no from frontier) as frontier, array(
              select order_no from seen
              where status = coalesce(:status, status) and order_no >= coalesce((select order_no from frontier), '')
              order by order_no desc limit :limit) as found""";

    private final Database database;
    private final Listings listings;

    OrderListController(Database database, Listings listings) {
        this.database = database;
        this.listings = listings;
    }

    @GetMapping("/api/v2/admin/orders")
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        return database.inSnapshot(() -> {
            // Or a whole app's orders could be read by business reference and then sorted.
            database.sql("set local enable_incremental_sort = off").update();
            return page(call);
        });
    }

    private Answer page(Call call) {
        Query query = call.query("mode", "status", "merchant_id", "app_id", "cursor", "limit");
        String mode = Names.of(query.mode());
        OrderStatus status = query.choice("status", OrderStatus.class).orElse(null);
        Optional<String> merchantId = query.text("merchant_id", 64);
        Page.Request page = query.page();
        if (!merchantId.stream().allMatch(call.operator()::sees)) {
            return Answer.of(200, Page.whole(List.of()));
        }
        boolean closed = status == OrderStatus.CANCELED || status == OrderStatus.EXPIRED;
        Page<String> numbers = database.sql(NEWEST.formatted(closed ? "and closed_as = :status" : ""))
                .param("mode", mode)
                .param("merchant", merchantId.or(call::merchantScope).orElse(null))
                .param("app", query.text("app_id", 64).orElse(null))
                .param("status", status == null ? null : Names.of(status))
                .param("cursor", Objects.requireNonNullElse(page.cursor(), "~"))
                .param("limit", page.rowsToFetch())
                .param("searched", status == null ? 0 : SEARCHED)
                .query((row, _) -> {
                    Page<String> found = page.page(Sql.strings(row, "found"), number -> number);
                    return found.nextCursor() == null ? new Page<>(found.data(), row.getString("frontier")) : found;
                })
                .single();
        return Answer.of(200, new Page<>(listings.all(call, ORDERS, numbers.data()), numbers.nextCursor()));
    }
}
