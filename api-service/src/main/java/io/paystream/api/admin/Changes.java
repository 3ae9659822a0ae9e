package io.paystream.api.admin;

import io.paystream.api.http.Call;
import io.paystream.api.listing.Listing;
import io.paystream.api.listing.Listings;
import io.paystream.core.access.AuditLog;
import io.paystream.core.access.Keys;
import io.paystream.core.channel.Accounts;
import io.paystream.core.common.Json;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.idempotency.Idempotency;
import io.paystream.core.idempotency.Made;
import io.paystream.core.treasury.Action;
import io.paystream.core.treasury.Approvals;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The one way that an operator changes anything: once, in one transaction, with its line in the audit log. */
@Component
public final class Changes {
    static final Listing APPROVALS = Listing.of("approval", "select * from approvals", "status", "merchant_id");

    private final Idempotency idempotency;
    private final AuditLog audit;
    private final Approvals approvals;
    private final Listings listings;
    private final Keys keys;
    private final Accounts accounts;

    Changes(
            Idempotency idempotency,
            AuditLog audit,
            Approvals approvals,
            Listings listings,
            Keys keys,
            Accounts accounts) {
        this.idempotency = idempotency;
        this.audit = audit;
        this.approvals = approvals;
        this.listings = listings;
        this.keys = keys;
        this.accounts = accounts;
    }

    public Answer commit(Call call, Supplier<Answer> change) {
        Answer committed = idempotency.once(call.idempotencyKey(), () -> {
            Answer answer = change.get();
            JsonNode result = Json.MAPPER.readTree(answer.json());
            String subject = Stream.of("id", "refund_no", "payout_no")
                    .map(field -> result.path(field).stringValue(null))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            audit.record(call.operator(), call.methodAndPath(), subject, call.bodyWithout("credentials"), call.now());
            return answer;
        });
        keys.forgetOwners();
        accounts.forgetCached();
        return committed;
    }

    /** For an action that, on live money, waits for a second operator. That is answered with 202 and the approval. */
    public Answer request(Call call, Action action, Function<Made, Answer> done) {
        return commit(call, () -> {
            return switch (approvals.request(action, call.operator(), call.stamp())) {
                case Approvals.Waiting waiting -> Answer.of(202, listings.one(call, APPROVALS, waiting.approvalId()));
                case Approvals.Done carriedOut -> done.apply(carriedOut.made());
            };
        });
    }
}
