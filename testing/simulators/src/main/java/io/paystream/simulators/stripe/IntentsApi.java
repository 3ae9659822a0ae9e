package io.paystream.simulators.stripe;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The calls under {@code /v1/payment_intents}. */
record IntentsApi(Intents intents, SavedMethods savedMethods) {
    private static final Pattern CREATE_PARAMETERS =
            Pattern.compile("amount|currency|description|automatic_payment_methods\\[enabled]|metadata\\[\\w{1,40}]"
                    + "|customer|setup_future_usage|payment_method|off_session|confirm|expand\\[\\d+]");
    private static final Pattern RETRIEVE_PARAMETERS = Pattern.compile("client_secret|expand\\[\\d+]");
    private static final Pattern CANCEL_PARAMETERS = Pattern.compile("cancellation_reason");
    private static final Pattern LIST_PARAMETERS =
            Pattern.compile("customer|created\\[gte]|limit|starting_after|expand\\[\\d+]");
    private static final int MAX_DESCRIPTION_CHARACTERS = 1000;

    Reply create(Form form) {
        form.allowOnly(CREATE_PARAMETERS);
        String currency = Amounts.currency(form, "currency");
        long amount = form.integer("amount");
        Amounts.checkCharge("amount", amount, currency);
        String description = form.optional("description").orElse(null);
        if (description != null && description.codePoints().count() > MAX_DESCRIPTION_CHARACTERS) {
            throw ApiError.invalid(null, "description", "The description is too long.");
        }
        Map<String, String> metadata = form.nested("metadata");
        if (form.optional("payment_method").isPresent()) {
            return savedMethods.charge(
                    form, onFile -> new PaymentIntent.Terms(amount, currency, description, metadata, false, onFile));
        }
        PaymentIntent.OnFile toSave =
                form.optional("setup_future_usage").isPresent() ? savedMethods.toSave(form) : null;
        PaymentIntent intent = intents.open(
                Ids.next("pi_"), new PaymentIntent.Terms(amount, currency, description, metadata, false, toSave));
        return Reply.ok(intent::json);
    }

    Reply retrieve(String id, Form form) {
        form.allowOnly(RETRIEVE_PARAMETERS);
        List<String> expand = form.expansions(List.of("latest_charge", "payment_method"));
        ObjectNode json = named(id).json(expand.contains("latest_charge"));
        if (expand.contains("payment_method")) {
            savedMethods.find(id).ifPresent(method -> json.set("payment_method", method.json()));
        }
        return Reply.ok(() -> json);
    }

    /** With a publishable key, which must show the client secret and is not shown the metadata. */
    Reply retrieveAsPayer(String id, Form form) {
        form.allowOnly(RETRIEVE_PARAMETERS);
        PaymentIntent intent = named(id);
        if (!form.required("client_secret").equals(intent.clientSecret())) {
            throw ApiError.invalid("payment_intent_invalid_parameter", "client_secret", "It is not this intent's.");
        }
        ObjectNode json = intent.json();
        json.remove("metadata");
        return Reply.ok(() -> json);
    }

    Reply cancel(String id, Form form) {
        form.allowOnly(CANCEL_PARAMETERS);
        StripeEvent canceled;
        try {
            canceled = intents.cancel(named(id).id());
        } catch (IllegalStateException _) {
            throw ApiError.invalid("payment_intent_unexpected_state", null, "This PaymentIntent cannot be canceled.");
        }
        canceled.sendInBackground();
        return Reply.ok(canceled.intent()::json);
    }

    Reply list(Form form) {
        form.allowOnly(LIST_PARAMETERS);
        boolean withCharge = !form.expansions(List.of("data.latest_charge")).isEmpty();
        long since = form.integer("created[gte]", 0);
        List<PaymentIntent> all =
                form.optional("customer").map(intents::ofCustomer).orElseGet(intents::all);
        int first = all.size();
        while (since > 0 && first > 0 && all.get(first - 1).createdAt().getEpochSecond() >= since) {
            first--;
        }
        return Pages.of(
                "/v1/payment_intents",
                since > 0 ? all.subList(first, all.size()) : all,
                form,
                intent -> intent.json(withCharge));
    }

    static ApiError notFound(String id) {
        return ApiError.withStatus(404, "resource_missing", "No such payment_intent: " + id);
    }

    private PaymentIntent named(String id) {
        return intents.find(id).orElseThrow(() -> notFound(id));
    }
}
