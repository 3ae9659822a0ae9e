package io.paystream.simulators.stripe;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The calls under {@code /v1/checkout/sessions}. */
final class CheckoutApi {
    private static final String INTENT = "payment_intent";
    private static final String CHARGE = "payment_intent.latest_charge";
    private static final Pattern EXPAND = Pattern.compile("expand\\[\\d+]");
    private static final Pattern LIST_PARAMETERS = Pattern.compile("limit|starting_after");

    private final Sessions sessions;
    private final Intents intents;
    private final Webhooks webhooks;

    CheckoutApi(Sessions sessions, Intents intents, Webhooks webhooks) {
        this.sessions = sessions;
        this.intents = intents;
        this.webhooks = webhooks;
    }

    Reply create(ApiRequest request, Form form) {
        return reply(sessions.open(CreateRules.check(form, request.at())), List.of());
    }

    Reply retrieve(ApiRequest request, Form form) {
        return reply(named(request), expansions(form));
    }

    Reply expire(ApiRequest request, Form form) {
        List<String> expand = expansions(form);
        return reply(expire(named(request).id()), expand);
    }

    Reply list(Form form) {
        form.allowOnly(LIST_PARAMETERS);
        return Pages.of("/v1/checkout/sessions", sessions.all(), form);
    }

    private CheckoutSession expire(String id) {
        CheckoutSession expired;
        try {
            expired = sessions.expire(id);
        } catch (IllegalStateException _) {
            throw ApiError.invalid(null, null, "Only open Checkout Sessions can be expired.");
        }
        webhooks.record(Webhooks.EXPIRED, expired).sendInBackground();
        return expired;
    }

    private CheckoutSession named(ApiRequest request) {
        return Optional.ofNullable(request.sessionId())
                .flatMap(sessions::find)
                .orElseThrow(() -> ApiError.withStatus(
                        404, "resource_missing", "No such checkout.session: " + request.sessionId()));
    }

    private static List<String> expansions(Form form) {
        form.allowOnly(EXPAND);
        return form.expansions(List.of(INTENT, CHARGE));
    }

    private Reply reply(CheckoutSession session, List<String> expand) {
        if (expand.isEmpty() || session.payment() == null) {
            return Reply.ok(session::json);
        }
        PaymentIntent intent = intents.get(session.payment().intentId());
        return Reply.ok(() -> session.json().set(INTENT, intent.json(expand.contains(CHARGE))));
    }
}
