package io.paystream.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paystream.bench.http.Message;
import io.paystream.bench.http.Request;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;

/** Times the calls outside the payment path, one at a time. What a call needs before and after it is not timed. */
final class CallsScenario {
    private static final int PAGE = 50;
    private static final int PRODUCTS = 100;
    private static final int METADATA_FIELDS = 100;

    private final Shop shop;
    private final Api api;
    private final Audit audit;
    private final CallTimer timer;
    private final Report report;
    private long serial;

    CallsScenario(Shop shop, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.api = shop.api;
        this.audit = audit;
        this.report = report;
        this.timer = new CallTimer(shop.admin, options, report);
    }

    void run() {
        // There must be a page to read, even without a warm-up.
        shop.payOrders(PAGE);
        shop.drain();
        report.row("Calls, after " + Report.whole(shop.tally.started()) + " payments", "", "");
        timeOrderReads();
        timeOrderChanges();
        timeMoney();
        timeEvents();
        timeAdminLists();
        new ListWalk(shop, report).run();
        shop.drain();
        audit.requireClean("calls", shop);
    }

    private void timeOrderReads() {
        timer.time("Get order", () -> api.get("/orders/" + shop.sample.any().orderNo()));
        timer.time(
                "Find order by biz_ref",
                () -> api.get("/orders?biz_ref=" + shop.sample.any().bizRef()));
        timePages("List 50 orders", api, "/orders?limit=50");
        timePages("List 50 paid orders", api, "/orders?status=paid&limit=50");
        // Without a fitting index, these two read every order.
        timePages("List by a status that none has", api, "/orders?status=expired&limit=50");
        for (int i = 0; i < PAGE / 2; i++) {
            call(api.post("/orders/" + newOrder() + "/cancel", ""));
        }
        timePages("List by a status that few have", api, "/orders?status=canceled&limit=50");
        timer.time("Timeline", () -> api.get("/orders/" + shop.sample.any().orderNo() + "/timeline"));
        timer.time("Methods", () -> api.get("/methods"));
    }

    private void timeOrderChanges() {
        timer.time("Put product", () -> api.putProduct("sku-" + serial++ % PRODUCTS, "Edition " + serial));
        timer.time("Cancel", () -> api.post("/orders/" + newOrder() + "/cancel", ""));
        timer.time("Retry", () -> api.post("/orders/" + newOrder() + "/retry", "{\"method\":\"fake\"}"), this::cancel);
        timer.time("Create with Idempotency-Key", () -> api.createOrderWithIdempotencyKey(newRef()), this::cancel);
        String metadata = metadata();
        timer.time(
                "Create with 15 KB of metadata", () -> api.createOrderWithMetadata(newRef(), metadata), this::cancel);
    }

    private void timeMoney() {
        List<String> refundNos = new ArrayList<>();
        timer.time(
                "Create refund",
                () -> api.refundInFull(newPaidOrder()),
                refund -> refundNos.add(JsonText.required(refund.text(), "refund_no")));
        timer.time("Get refund", () -> api.get("/refunds/" + any(refundNos)));
        timer.time("Balance", () -> api.get("/balance"));
    }

    private void timeEvents() {
        String endpoint = shop.endpoint.path();
        List<String> eventIds =
                shop.admin.call(api.get(endpoint + "/deliveries?limit=50")).findValuesAsString("event_id");
        timePages("List 50 events", api, "/events?limit=50");
        timer.time("Get event", () -> api.get("/events/" + any(eventIds)));
        timePages("List 50 deliveries", api, endpoint + "/deliveries?limit=50");
        timePages("List dead deliveries", api, endpoint + "/deliveries?status=dead&limit=50");
        timer.time(
                "Replay one event", () -> api.post(endpoint + "/replay", "{\"event_id\":\"" + any(eventIds) + "\"}"));
    }

    private void timeAdminLists() {
        Api admin = shop.admin.api;
        timePages("Admin: list 50 refunds", admin, "/admin/refunds?limit=50");
        timePages("Admin: list refunds to review", admin, "/admin/refunds?status=needs_review&limit=50");
        timePages("Admin: list endpoints", admin, "/admin/webhook-endpoints?limit=50");
        timePages("Admin: list the audit log", admin, "/admin/audit-log?limit=50");
    }

    /** Follows the cursor, so that not only the first page is timed. */
    private void timePages(String name, Api caller, String path) {
        AtomicReference<String> page = new AtomicReference<>(path);
        timer.time(name, () -> caller.get(requireNonNull(page.get())), answer -> {
            String json = answer.text();
            String cursor = JsonText.string(json, "next_cursor");
            // The event feed gives a cursor even at its end.
            boolean isEmpty = json.indexOf('{', 1) < 0;
            page.set(cursor == null || isEmpty ? path : path + "&cursor=" + URLEncoder.encode(cursor, UTF_8));
        });
    }

    private Message call(Request request) {
        return shop.admin.answerTo(request);
    }

    private static String any(List<String> ids) {
        if (ids.isEmpty()) {
            throw new BenchmarkException("calls: the gateway listed nothing to ask about");
        }
        return ids.get(ThreadLocalRandom.current().nextInt(ids.size()));
    }

    private String newPaidOrder() {
        String orderNo = shop.payOrders(1).getFirst();
        shop.drain();
        return orderNo;
    }

    private String newRef() {
        return "call-" + serial++;
    }

    private String newOrder() {
        return orderNo(call(api.createOrder(newRef())));
    }

    /** An order left unpaid would have the gateway querying the channel during later measurements. */
    private void cancel(Message order) {
        call(api.post("/orders/" + orderNo(order) + "/cancel", ""));
    }

    private static String orderNo(Message order) {
        return JsonText.required(order.text(), "order_no");
    }

    /** 150 bytes a field, and random so that Postgres cannot compress it away. */
    private static String metadata() {
        StringJoiner json = new StringJoiner(",", "{", "}");
        byte[] noise = new byte[68];
        for (int field = 0; field < METADATA_FIELDS; field++) {
            ThreadLocalRandom.current().nextBytes(noise);
            json.add("\"item_" + (METADATA_FIELDS + field) + "\":\""
                    + HexFormat.of().formatHex(noise) + "\"");
        }
        return json.toString();
    }
}
