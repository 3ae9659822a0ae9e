package io.paystream.api.refund;

import io.paystream.api.admin.Changes;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.api.http.OpenTo;
import io.paystream.api.listing.Listing;
import io.paystream.api.listing.Listings;
import io.paystream.api.order.VisibleOrders;
import io.paystream.api.payout.DestinationFields;
import io.paystream.api.payout.Resolution;
import io.paystream.core.access.Role;
import io.paystream.core.common.Refusal;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.idempotency.Idempotency;
import io.paystream.core.payout.PayoutDestination;
import io.paystream.core.refund.Refund;
import io.paystream.core.refund.Refunds;
import io.paystream.core.treasury.Action;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/api/v2")
class RefundController {
    private static final String COLUMNS = """
            refund_no, refund_ref, order_no, f.status, f.amount_minor, f.currency, f.fee_returned_minor, reason,
            token_minor, token, provider_ref as channel_ref, failure_code, f.created_at, succeeded_at""";
    // A surplus going back is not among an app's refunds: it is not the order's money.
    private static final Listing OF_APPS = Listing.of(
                    "refund",
                    "select " + COLUMNS
                            + ", o.app_id from refunds f join orders o using (order_no) where surplus_id is null")
            .numberedBy("refund_no");
    private static final Listing OF_ALL = Listing.of(
                    "refund",
                    "select " + COLUMNS + ", surplus_id, merchant_id, mode, account_id, payout_no from refunds f",
                    "status",
                    "merchant_id",
                    "mode",
                    "order_no",
                    "surplus_id")
            .numberedBy("refund_no");

    private final Refunds refunds;
    private final VisibleOrders orders;
    private final Idempotency idempotency;
    private final Changes changes;
    private final Listings listings;

    RefundController(
            Refunds refunds, VisibleOrders orders, Idempotency idempotency, Changes changes, Listings listings) {
        this.refunds = refunds;
        this.orders = orders;
        this.idempotency = idempotency;
        this.changes = changes;
        this.listings = listings;
    }

    @PostMapping("/orders/{order_no}/refunds")
    Answer create(Call call, @PathVariable("order_no") String orderNo) {
        return idempotency.once(call.idempotencyKey(), () -> refund(call, orderNo, OF_APPS));
    }

    @GetMapping("/orders/{order_no}/refunds")
    Answer listOfOrder(Call call, @PathVariable("order_no") String orderNo) {
        return listings.list(
                call, OF_APPS, Map.of("order_no", orders.get(call, orderNo).orderNo()));
    }

    @GetMapping("/refunds/{refund_no}")
    Answer get(Call call, @PathVariable("refund_no") String refundNo) {
        return listings.get(call, OF_APPS, refundNo);
    }

    @PostMapping("/admin/orders/{order_no}/refunds")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    Answer createAsOperator(Call call, @PathVariable("order_no") String orderNo) {
        return changes.commit(call, () -> refund(call, orderNo, OF_ALL));
    }

    @GetMapping("/admin/refunds")
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        return listings.list(call, OF_ALL);
    }

    @GetMapping("/admin/refunds/{refund_no}")
    @OpenTo(Role.MERCHANT)
    Answer getAsOperator(Call call, @PathVariable("refund_no") String refundNo) {
        return listings.get(call, OF_ALL, refundNo);
    }

    @PostMapping("/admin/refunds/{refund_no}/payout")
    @OpenTo(Role.FINANCE)
    Answer payOutInstead(Call call, @PathVariable("refund_no") String refundNo) {
        PayoutDestination destination = DestinationFields.required(call.fields("destination"));
        Refund refund = refunds.find(refundNo).orElseThrow(() -> Refusal.notFound("refund"));
        var action = new Action.RefundByPayout(
                refund.origin().mode(),
                refund.origin().merchantId(),
                refundNo,
                refund.amount().minorUnits(),
                refund.amount().currency().code(),
                destination);
        return changes.request(call, action, _ -> getAsOperator(call, refundNo));
    }

    @PostMapping("/admin/refunds/{refund_no}/resolve")
    @OpenTo(Role.FINANCE)
    Answer resolve(Call call, @PathVariable("refund_no") String refundNo) {
        Resolution resolution = Resolution.of(call);
        return changes.commit(call, () -> {
            refunds.resolve(refundNo, resolution.outcome(), resolution.reason(), call.stamp());
            return getAsOperator(call, refundNo);
        });
    }

    private Answer refund(Call call, String orderNo, Listing view) {
        Fields fields = call.fields("refund_ref", "amount_minor", "reason");
        String refundRef = fields.text("refund_ref", 128);
        long amount = fields.amount();
        String reason = fields.has("reason") ? fields.reason() : null;
        return listings.show(
                call,
                view,
                refunds.refundOrder(orders.get(call, orderNo).orderNo(), refundRef, amount, reason, call.stamp()));
    }
}
