package io.paystream.channels.stripe;

import com.stripe.Stripe;
import com.stripe.exception.ApiConnectionException;
import com.stripe.net.HttpClient;
import com.stripe.net.HttpContent;
import com.stripe.net.HttpHeaders;
import com.stripe.net.StripeRequest;
import com.stripe.net.StripeResponse;
import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.Deadline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import okhttp3.Request;
import okhttp3.RequestBody;

/**
 * Carries the library's requests, taking a request's read timeout as the limit for all of it. The library's own
 * transport keeps five idle connections and times each read separately, so a slow reply could take any time.
 */
final class StripeTransport extends HttpClient {
    // The library's only switch for telemetry is global, so its header is dropped here.
    private static final String TELEMETRY_HEADER = "X-Stripe-Client-Telemetry";
    // The library's own also names developer tools that it finds in the environment.
    private static final String USER_AGENT = "Stripe/v1 JavaBindings/" + Stripe.VERSION;

    @Override
    public StripeResponse request(StripeRequest request) throws ApiConnectionException {
        Deadline deadline = Deadline.after(Duration.ofMillis(request.options().getReadTimeout()));
        try {
            ChannelHttp.Reply reply = ChannelHttp.send(toHttp(request), deadline);
            return new StripeResponse(
                    reply.status(),
                    HttpHeaders.of(reply.headers().toMultimap()),
                    new String(reply.body(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new ApiConnectionException(
                    deadline.remainingMillis() > 0 ? ChannelHttp.cause("Stripe", e) : "Stripe did not answer in time",
                    e);
        }
    }

    private static Request toHttp(StripeRequest request) {
        Request.Builder builder = new Request.Builder().url(request.url()).header("User-Agent", USER_AGENT);
        request.headers().map().forEach((name, values) -> {
            if (!name.equalsIgnoreCase(TELEMETRY_HEADER)) {
                builder.header(name, String.join(",", values));
            }
        });
        HttpContent content = request.content();
        if (content != null) {
            builder.header("Content-Type", content.contentType());
        }
        return builder.method(
                        request.method().name(),
                        content == null ? null : RequestBody.create(content.byteArrayContent()))
                .build();
    }
}
