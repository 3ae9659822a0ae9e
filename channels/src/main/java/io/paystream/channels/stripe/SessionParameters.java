package io.paystream.channels.stripe;

import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.AdaptivePricing;
import com.stripe.param.checkout.SessionCreateParams.LineItem;
import com.stripe.param.checkout.SessionCreateParams.LineItem.PriceData;
import com.stripe.param.checkout.SessionCreateParams.ManagedPayments;
import com.stripe.param.checkout.SessionCreateParams.PaymentIntentData;
import io.paystream.provider.CreateRequest;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * What we ask Stripe to open. It depends on the request alone, never on the clock, because Stripe rejects a repeated
 * idempotency key whose parameters differ.
 */
final class SessionParameters {
    // Stripe takes 30 minutes to 24 hours from when the request reaches it. Both bounds leave 5 minutes for a
    // difference in clocks, and the lower one 30 more for repeats.
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(65);
    private static final Duration LONGEST_LIFE = Duration.ofHours(24).minusMinutes(5);
    private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}+");

    private SessionParameters() {}

    static SessionCreateParams of(CreateRequest request, long stripeAmount, boolean saving) {
        PriceData price = PriceData.builder()
                .setCurrency(StripeAmounts.code(request.amount().currency()))
                .setUnitAmount(stripeAmount)
                .setProductData(PriceData.ProductData.builder()
                        .setName(request.subject())
                        .build())
                .build();
        return SessionCreateParams.builder()
                .setMode(SessionCreateParams.Mode.PAYMENT)
                .addLineItem(
                        LineItem.builder().setPriceData(price).setQuantity(1L).build())
                .setClientReferenceId(request.attemptNo())
                .setPaymentIntentData(PaymentIntentData.builder()
                        .putMetadata(Metadata.ATTEMPT_NO, request.attemptNo())
                        .setSetupFutureUsage(saving ? PaymentIntentData.SetupFutureUsage.OFF_SESSION : null)
                        .build())
                .setCustomerCreation(saving ? SessionCreateParams.CustomerCreation.ALWAYS : null)
                // Left out, a dashboard setting decides whether the payer is charged in another currency.
                .setAdaptivePricing(AdaptivePricing.builder().setEnabled(false).build())
                // On by default for some accounts. Stripe would then be the seller, and add tax to the amount.
                .setManagedPayments(ManagedPayments.builder().setEnabled(false).build())
                .setExpiresAt(expiresAtSeconds(request))
                .setSuccessUrl(successUrl(request))
                .build();
    }

    private static long expiresAtSeconds(CreateRequest request) {
        long earliest = request.createdAt().plus(SHORTEST_LIFE).getEpochSecond();
        long latest = request.createdAt().plus(LONGEST_LIFE).getEpochSecond();
        return Math.max(earliest, Math.min(latest, request.expiresAt().getEpochSecond()));
    }

    /** A hosted session must have one. With nowhere to return to, the payer lands on this deployment's own address. */
    private static String successUrl(CreateRequest request) {
        String returnUrl = request.returnUrl();
        if (returnUrl == null) {
            return URI.create(request.callbackUrl()).resolve("/").toString();
        }
        return NOT_ASCII.matcher(returnUrl).replaceAll(run -> URLEncoder.encode(run.group(), StandardCharsets.UTF_8));
    }
}
