package io.paystream.api.merchant;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.paystream.api.admin.Changes;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.api.http.OpenTo;
import io.paystream.api.http.Query;
import io.paystream.api.payout.DestinationFields;
import io.paystream.core.access.Role;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Page;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.merchant.FeePlan;
import io.paystream.core.merchant.Merchant;
import io.paystream.core.merchant.Merchants;
import io.paystream.core.payout.PayoutDestination;
import io.paystream.core.payout.PayoutDestinations;
import io.paystream.core.treasury.Action;
import io.paystream.core.treasury.Approvals;
import io.paystream.provider.Mode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/api/v2/admin/merchants")
class MerchantController {
    private record Destinations(
            @Nullable PayoutDestination test, @Nullable PayoutDestination live) {}

    private record View(@JsonUnwrapped Merchant merchant, Destinations payoutDestinations) {}

    private final Merchants merchants;
    private final PayoutDestinations destinations;
    private final Providers providers;
    private final Approvals approvals;
    private final Changes changes;

    MerchantController(
            Merchants merchants,
            PayoutDestinations destinations,
            Providers providers,
            Approvals approvals,
            Changes changes) {
        this.merchants = merchants;
        this.destinations = destinations;
        this.providers = providers;
        this.approvals = approvals;
        this.changes = changes;
    }

    /** A destination filed here is for live money, so it waits for a second operator like any other. */
    @PostMapping
    Answer create(Call call) {
        Fields fields = call.fields("name", "fee_bps", "details", "payout_destination");
        String name = fields.text("name", 200);
        FeePlan plan = FeePlan.flat(fields.optionalNumber("fee_bps", 0, MerchantFields.ALL_BPS)
                .orElse(0L)
                .intValue());
        Merchant.Details details = fields.optionalObject("details", MerchantFields.DETAILS)
                .map(MerchantFields::details)
                .orElse(Merchant.Details.NONE);
        Optional<PayoutDestination> destination = DestinationFields.read(fields, "payout_destination");
        return changes.commit(call, () -> {
            Merchant merchant = merchants.submit(name, details, plan, call.stamp());
            destination.ifPresent(filed -> approvals.request(
                    new Action.NewDestination(Mode.LIVE, merchant.id(), filed), call.operator(), call.stamp()));
            return Answer.of(201, view(merchant));
        });
    }

    @GetMapping
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        Query query = call.query("status", "cursor", "limit");
        Page<Merchant> page = call.merchantScope()
                .map(own -> Page.whole(List.of(merchants.get(own))))
                .orElseGet(() -> merchants.list(
                        query.choice("status", Merchant.Status.class).orElse(null), query.page()));
        return Answer.of(200, page.map(this::view));
    }

    @GetMapping("/{id}")
    @OpenTo(Role.MERCHANT)
    Answer get(Call call, @PathVariable String id) {
        return Answer.of(200, view(merchants.get(call.visibleMerchant(id))));
    }

    @PostMapping("/{id}/approve")
    Answer approve(Call call, @PathVariable String id) {
        call.fields();
        return become(call, id, Merchant.Status.APPROVED, null);
    }

    @PostMapping("/{id}/reject")
    Answer reject(Call call, @PathVariable String id) {
        return become(call, id, Merchant.Status.REJECTED, call.fields("reason").reason());
    }

    @PostMapping("/{id}/suspend")
    Answer suspend(Call call, @PathVariable String id) {
        return become(call, id, Merchant.Status.SUSPENDED, call.fields("reason").reason());
    }

    @PutMapping("/{id}/details")
    @OpenTo(Role.MERCHANT)
    Answer file(Call call, @PathVariable String id) {
        Merchant.Details details = MerchantFields.details(call.fields(MerchantFields.DETAILS));
        return changes.commit(call, () -> {
            Merchant.Status status = merchants.lock(call.visibleMerchant(id)).status();
            if (call.merchantScope().isPresent()
                    && (status == Merchant.Status.APPROVED || status == Merchant.Status.SUSPENDED)) {
                throw Refusal.conflict("wrong_status", "Only an admin can change details that have been approved");
            }
            return Answer.of(200, view(merchants.file(id, details, call.stamp())));
        });
    }

    @PutMapping("/{id}/fee-plan")
    @OpenTo(Role.FINANCE)
    Answer setFeePlan(Call call, @PathVariable String id) {
        FeePlan plan = MerchantFields.feePlan(call.fields("rules"), providers);
        return changes.commit(call, () -> Answer.of(200, view(merchants.setFeePlan(id, plan))));
    }

    @PatchMapping("/{id}/settlement-terms")
    @OpenTo(Role.FINANCE)
    Answer changeTerms(Call call, @PathVariable String id) {
        Fields fields = call.fields(MerchantFields.TERMS);
        return changes.commit(call, () -> {
            var terms =
                    MerchantFields.settlementTerms(fields, merchants.lock(id).settlementTerms());
            return Answer.of(200, view(merchants.setSettlementTerms(id, terms, call.now())));
        });
    }

    @PostMapping("/{id}/payout-destination")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    Answer changeDestination(Call call, @PathVariable String id) {
        Fields fields = call.fields("mode", "destination");
        var change = new Action.NewDestination(
                fields.choice("mode", Mode.class), call.visibleMerchant(id), DestinationFields.required(fields));
        return changes.request(call, change, _ -> get(call, id));
    }

    private Answer become(Call call, String id, Merchant.Status status, @Nullable String reason) {
        return changes.commit(call, () -> Answer.of(200, view(merchants.become(id, status, reason, call.stamp()))));
    }

    private View view(Merchant merchant) {
        return new View(
                merchant,
                new Destinations(
                        destinations.of(merchant.id(), Mode.TEST).orElse(null),
                        destinations.of(merchant.id(), Mode.LIVE).orElse(null)));
    }
}
