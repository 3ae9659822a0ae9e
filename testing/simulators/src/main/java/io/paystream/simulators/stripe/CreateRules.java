package io.paystream.simulators.stripe;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/** Stripe's checks on a new hosted session that has one line item with an inline price. */
final class CreateRules {
    private static final Pattern PARAMETERS = Pattern.compile("""
            mode | success_url | cancel_url | client_reference_id | expires_at | adaptive_pricing\\[enabled]
            | managed_payments\\[enabled] | customer_creation | payment_intent_data\\[setup_future_usage]
            | (metadata | payment_intent_data\\[metadata]) \\[\\w+]
            | line_items\\[0] (\\[quantity] | \\[price_data] (\\[currency] | \\[unit_amount] | \\[product_data]\\[name]))
            """, Pattern.COMMENTS);
    private static final Pattern URL = Pattern.compile("https?://\\p{Graph}+");
    private static final String PRICE = "line_items[0][price_data]";
    private static final long SHORTEST_LIFE_SECONDS = Duration.ofMinutes(30).toSeconds();
    private static final long LONGEST_LIFE_SECONDS = Duration.ofHours(24).toSeconds();

    private CreateRules() {}

    static CheckoutSession.Terms check(Form form, Instant now) {
        form.allowOnly(PARAMETERS);
        if (!form.required("mode").equals("payment")) {
            throw ApiError.invalid(null, "mode", "The simulator serves only payment mode.");
        }
        if (!form.optional("managed_payments[enabled]").orElse("false").equals("false")) {
            throw ApiError.invalid(null, "managed_payments[enabled]", "The simulator has no Managed Payments.");
        }
        String successUrl = form.required("success_url");
        if (!URL.matcher(successUrl).matches()) {
            throw ApiError.invalid("url_invalid", "success_url", "Not a valid URL");
        }
        String currency = Amounts.currency(form, PRICE + "[currency]");
        return new CheckoutSession.Terms(
                form.optional("client_reference_id").orElse(null),
                amount(form, currency),
                currency,
                form.required(PRICE + "[product_data][name]"),
                successUrl,
                expiresAt(form, now),
                !form.optional("adaptive_pricing[enabled]").orElse("true").equals("false"),
                form.nested("metadata"),
                form.nested("payment_intent_data[metadata]"),
                // Without a customer, Stripe attaches the card to nobody.
                form.optional("payment_intent_data[setup_future_usage]").equals(Optional.of("off_session"))
                        && form.optional("customer_creation").equals(Optional.of("always")));
    }

    private static long amount(Form form, String currency) {
        String name = PRICE + "[unit_amount]";
        long unitAmount = form.integer(name);
        long quantity = form.integer("line_items[0][quantity]");
        if (unitAmount < 0 || quantity < 1) {
            throw ApiError.invalid("parameter_invalid_integer", name, "Invalid amount or quantity.");
        }
        if (unitAmount > Amounts.MAX_CHARGE / quantity) {
            throw Amounts.tooLarge(name);
        }
        Amounts.checkStep(name, unitAmount, currency);
        Amounts.checkCharge(name, unitAmount * quantity, currency);
        return unitAmount * quantity;
    }

    private static Instant expiresAt(Form form, Instant now) {
        long latest = now.getEpochSecond() + LONGEST_LIFE_SECONDS;
        long seconds = form.integer("expires_at", latest);
        if (seconds < now.getEpochSecond() + SHORTEST_LIFE_SECONDS || seconds > latest) {
            throw ApiError.invalid(null, "expires_at", "expires_at must be 30 minutes to 24 hours from now.");
        }
        return Instant.ofEpochSecond(seconds);
    }
}
