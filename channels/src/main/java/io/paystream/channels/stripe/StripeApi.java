package io.paystream.channels.stripe;

import com.stripe.Stripe;
import com.stripe.StripeClient;
import com.stripe.exception.ApiException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.StripeObjectInterface;
import com.stripe.model.checkout.Session;
import com.stripe.net.HttpClient;
import com.stripe.net.RequestOptions;
import com.stripe.param.BalanceTransactionListParams;
import com.stripe.param.CustomerCreateParams;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.PaymentIntentListParams;
import com.stripe.param.PaymentIntentRetrieveParams;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import com.stripe.param.TransferCreateParams;
import com.stripe.param.TransferListParams;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionRetrieveParams;
import com.stripe.service.V1Services;
import com.stripe.service.checkout.SessionService;
import io.paystream.channels.http.ChannelUrls;
import io.paystream.channels.http.Deadline;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.Mode;
import io.paystream.provider.ProviderEnvironment;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The requests that we make of Stripe, for any account. */
final class StripeApi {
    private static final SessionRetrieveParams WITH_PAYMENT = SessionRetrieveParams.builder()
            .addExpand("payment_intent.latest_charge")
            .build();
    private static final PaymentIntentRetrieveParams WITH_CHARGE =
            PaymentIntentRetrieveParams.builder().addExpand("latest_charge").build();

    private static final long PAGE_SIZE = 100;

    private final V1Services live;
    private final V1Services test;

    StripeApi(HttpClient transport, ProviderEnvironment environment) {
        // Stripe serves both modes at one address and tells them apart by the key, so that address is neither's own.
        var urls = new ChannelUrls(environment, "stripe", "api-base", null, null);
        this.live = servicesAt(urls.of(Mode.LIVE).orElse(Stripe.LIVE_API_BASE), transport);
        this.test = servicesAt(urls.of(Mode.TEST).orElse(Stripe.LIVE_API_BASE), transport);
    }

    Session createSession(ChannelAccount account, String attemptNo, SessionCreateParams parameters, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline)
                .setIdempotencyKey("paystream-create-" + attemptNo)
                .build();
        return send(() -> sessions(account).create(parameters, options));
    }

    /** Gives the session's JSON, with its payment intent and charge. */
    String retrieveSession(ChannelAccount account, String sessionId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        return jsonOf(send(() -> sessions(account).retrieve(sessionId, WITH_PAYMENT, options)));
    }

    /**
     * Gives the expired session's JSON. Each try goes under a new idempotency key: expiring twice is harmless, and
     * under one key Stripe would keep replaying a first try's error.
     */
    String expireSession(ChannelAccount account, String sessionId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        return jsonOf(send(() -> sessions(account).expire(sessionId, options)));
    }

    PaymentIntent createIntent(
            ChannelAccount account, String attemptNo, PaymentIntentCreateParams parameters, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline)
                .setIdempotencyKey("paystream-create-" + attemptNo)
                .build();
        return send(() -> services(account).paymentIntents().create(parameters, options));
    }

    String retrieveIntent(ChannelAccount account, String intentId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        return jsonOf(send(() -> services(account).paymentIntents().retrieve(intentId, WITH_CHARGE, options)));
    }

    /** Under a new idempotency key each time, as with {@link #expireSession}. */
    String cancelIntent(ChannelAccount account, String intentId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        return jsonOf(send(() -> services(account).paymentIntents().cancel(intentId, options)));
    }

    String retrieveIntentWithMethod(ChannelAccount account, String intentId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        var withMethod = PaymentIntentRetrieveParams.builder()
                .addExpand("payment_method")
                .build();
        return jsonOf(send(() -> services(account).paymentIntents().retrieve(intentId, withMethod, options)));
    }

    String listIntents(
            ChannelAccount account, String customerId, Instant since, @Nullable String afterId, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline).build();
        PaymentIntentListParams page = PaymentIntentListParams.builder()
                .setCustomer(customerId)
                .setCreated(PaymentIntentListParams.Created.builder()
                        .setGte(since.getEpochSecond())
                        .build())
                .addExpand("data.latest_charge")
                .setLimit(PAGE_SIZE)
                .setStartingAfter(afterId)
                .build();
        return jsonOf(send(() -> services(account).paymentIntents().list(page, options)));
    }

    /** Gives the id of the attempt's own Customer. */
    @Nullable
    String createCustomer(ChannelAccount account, String attemptNo, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline)
                .setIdempotencyKey("paystream-customer-" + attemptNo)
                .build();
        var parameters = CustomerCreateParams.builder()
                .putMetadata(Metadata.ATTEMPT_NO, attemptNo)
                .build();
        return send(() -> services(account).customers().create(parameters, options))
                .getId();
    }

    void detachMethod(ChannelAccount account, String methodId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        send(() -> services(account).paymentMethods().detach(methodId, options));
    }

    String createRefund(ChannelAccount account, String refundNo, RefundCreateParams parameters, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline)
                .setIdempotencyKey("paystream-refund-" + refundNo)
                .build();
        return jsonOf(send(() -> services(account).refunds().create(parameters, options)));
    }

    String retrieveRefund(ChannelAccount account, String refundId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        return jsonOf(send(() -> services(account).refunds().retrieve(refundId, options)));
    }

    String listRefunds(ChannelAccount account, String intentId, @Nullable String afterId, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline).build();
        RefundListParams page = RefundListParams.builder()
                .setPaymentIntent(intentId)
                .setLimit(PAGE_SIZE)
                .setStartingAfter(afterId)
                .build();
        return jsonOf(send(() -> services(account).refunds().list(page, options)));
    }

    String createTransfer(ChannelAccount account, String payoutNo, TransferCreateParams parameters, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline)
                .setIdempotencyKey("paystream-payout-" + payoutNo)
                .build();
        return jsonOf(send(() -> services(account).transfers().create(parameters, options)));
    }

    String retrieveTransfer(ChannelAccount account, String transferId, Deadline deadline) throws StripeException {
        RequestOptions options = options(account, deadline).build();
        return jsonOf(send(() -> services(account).transfers().retrieve(transferId, options)));
    }

    String listTransfers(ChannelAccount account, String group, @Nullable String afterId, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline).build();
        TransferListParams page = TransferListParams.builder()
                .setTransferGroup(group)
                .setLimit(PAGE_SIZE)
                .setStartingAfter(afterId)
                .build();
        return jsonOf(send(() -> services(account).transfers().list(page, options)));
    }

    String listBalanceTransactions(
            ChannelAccount account, Instant from, Instant until, @Nullable String afterId, Deadline deadline)
            throws StripeException {
        RequestOptions options = options(account, deadline).build();
        BalanceTransactionListParams page = BalanceTransactionListParams.builder()
                .setCreated(BalanceTransactionListParams.Created.builder()
                        .setGte(from.getEpochSecond())
                        .setLt(until.getEpochSecond())
                        .build())
                .addExpand("data.source")
                .setLimit(PAGE_SIZE)
                .setStartingAfter(afterId)
                .build();
        return jsonOf(send(() -> services(account).balanceTransactions().list(page, options)));
    }

    private SessionService sessions(ChannelAccount account) {
        return services(account).checkout().sessions();
    }

    V1Services services(ChannelAccount account) {
        return account.mode() == Mode.LIVE ? live : test;
    }

    private static V1Services servicesAt(String apiBase, HttpClient transport) {
        return StripeClient.builder()
                .setApiBase(apiBase)
                .setHttpClient(transport)
                // The core repeats calls, on a schedule that survives restarts.
                .setMaxNetworkRetries(0)
                // The builder insists on one, but all accounts share the client and each request brings its key.
                .setAuthenticator(_ -> {
                    throw new IllegalStateException("A request to Stripe has no key");
                })
                .build()
                .v1();
    }

    static RequestOptions.RequestOptionsBuilder options(ChannelAccount account, Deadline deadline) {
        return options(StripeCredentials.secretKey(account), deadline);
    }

    static RequestOptions.RequestOptionsBuilder options(String key, Deadline deadline) {
        return RequestOptions.builder().setApiKey(key).setReadTimeout(Math.toIntExact(deadline.remainingMillis()));
    }

    private static String jsonOf(StripeObjectInterface reply) {
        return reply.getLastResponse().body();
    }

    static <T> T send(Request<T> request) throws StripeException {
        try {
            return request.send();
        } catch (RuntimeException e) {
            // The library throws these on replies that it does not expect, such as a proxy's empty 502.
            throw new ApiException("Unreadable reply", null, null, null, e);
        }
    }

    interface Request<T> {
        T send() throws StripeException;
    }
}
