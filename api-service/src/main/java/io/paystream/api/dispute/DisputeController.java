package io.paystream.api.dispute;

import io.paystream.api.http.Call;
import io.paystream.api.http.OpenTo;
import io.paystream.api.http.Query;
import io.paystream.api.listing.Listing;
import io.paystream.api.listing.Listings;
import io.paystream.core.access.Role;
import io.paystream.core.db.Names;
import io.paystream.core.idempotency.Answer;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/api/v2")
class DisputeController {
    private static final Listing DISPUTES = Listing.of("dispute", """
                    select d.id, d.status, d.order_no, o.biz_ref, o.app_id, coalesce(d.merchant_id, c.merchant_id) as merchant_id, c.mode, c.method, d.account_id,
                      d.channel_ref, d.receipt_id as payment_ref, d.amount_minor, d.currency, d.fee_minor, d.fee_currency, d.reason,
                      d.booked_status is not distinct from d.status as booked, d.opened_at, d.respond_by, d.created_at
                    from disputes d join channel_accounts c on c.id = d.account_id left join orders o on o.order_no = d.order_no""", "status", "order_no", "mode", "merchant_id")
            .numberedBy("id");

    private enum Booked {
        TRUE,
        FALSE
    }

    private final Listings listings;

    DisputeController(Listings listings) {
        this.listings = listings;
    }

    @GetMapping({"/disputes", "/admin/disputes"})
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        Query query = call.query("status", "order_no", "mode", "merchant_id", "booked", "cursor", "limit");
        Map<String, String> equal = new HashMap<>(listings.filters(call, DISPUTES, query));
        // A listing's filters are compared as text.
        query.choice("booked", Booked.class).ifPresent(booked -> equal.put("booked::text", Names.of(booked)));
        return Answer.of(200, listings.page(call, DISPUTES, equal, query.page()));
    }

    @GetMapping({"/disputes/{id}", "/admin/disputes/{id}"})
    @OpenTo(Role.MERCHANT)
    Answer get(Call call, @PathVariable String id) {
        return listings.get(call, DISPUTES, id);
    }
}
