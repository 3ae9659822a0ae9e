package io.paystream.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.core.access.Caller;
import io.paystream.core.common.Json;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Secrets;
import io.paystream.core.common.Stamp;
import io.paystream.core.idempotency.IdempotencyKey;
import io.paystream.core.merchant.App;
import io.paystream.core.merchant.Merchant;
import io.paystream.core.reconciliation.StatementFiles;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.HandlerMapping;

/** One request: who sent it, when, and what it holds. */
public final class Call {
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final String KEY_HEADER = "Idempotency-Key";
    private static final Pattern KEY = Pattern.compile("[ -~]{1,255}");
    private static final Pattern RESPOND_ASYNC = Pattern.compile("(?i)(^|,)\\s*respond-async\\s*($|[,;])");

    private final HttpServletRequest request;
    private final @Nullable Caller caller;
    private final Instant now;
    private final byte[] body;
    private final @Nullable Path spool;
    private final @Nullable IdempotencyKey idempotencyKey;

    /** With a spool, the body is a file and goes there. */
    Call(HttpServletRequest request, @Nullable Caller caller, Clock clock, @Nullable Path spool) {
        this.request = request;
        this.caller = caller;
        this.spool = spool;
        this.body = spool == null ? readBody(request) : spool(request, spool);
        this.now = clock.instant();
        this.idempotencyKey = readKey(request, caller, body);
    }

    /** The security rules let only an app's key reach a controller that calls this. */
    public App app() {
        return ((Caller.OfApp) Objects.requireNonNull(caller)).app();
    }

    public Merchant merchant() {
        return ((Caller.OfApp) Objects.requireNonNull(caller)).merchant();
    }

    /** The security rules let only an operator's key reach a controller under {@code /admin}. */
    public Caller.Operator operator() {
        return (Caller.Operator) Objects.requireNonNull(caller);
    }

    /** The app whose data alone the caller may see, if the caller is one. */
    public Optional<String> appScope() {
        return caller instanceof Caller.OfApp own ? Optional.of(own.id()) : Optional.empty();
    }

    /** The merchant whose data alone the caller may see, if the caller is an operator of one. */
    public Optional<String> merchantScope() {
        return Optional.ofNullable(caller instanceof Caller.Operator operator ? operator.merchantId() : null);
    }

    /** Gives the id back, unless it is another merchant's than the operator's own. */
    public String visibleMerchant(String merchantId) {
        if (!operator().sees(merchantId)) {
            throw Refusal.notFound("merchant");
        }
        return merchantId;
    }

    /** The path as its controller declares it. */
    String route() {
        return (String) request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE);
    }

    public String methodAndPath() {
        return request.getMethod() + " " + request.getRequestURI();
    }

    /** The JSON body, for keeping. */
    public String bodyWithout(String secretField) {
        return JsonBodies.write(JsonBodies.parseObject(body).without(secretField));
    }

    public Instant now() {
        return now;
    }

    /** Continues the sender's trace, or starts one. */
    public Stamp stamp() {
        return new Stamp(now, Observation.stepOf(request).traceparent());
    }

    /** Lets the request's trace be found by its order. */
    public void concerns(@Nullable String orderNo) {
        Observation.stepOf(request).with("order_no", orderNo);
    }

    public @Nullable IdempotencyKey idempotencyKey() {
        return idempotencyKey;
    }

    public boolean prefersAsync() {
        return Collections.list(request.getHeaders("Prefer")).stream()
                .anyMatch(preferences -> RESPOND_ASYNC.matcher(preferences).find());
    }

    /** The JSON body, which may hold these fields and no others. */
    public Fields fields(String... known) {
        return new Fields("", JsonBodies.parseObject(body), known);
    }

    /** The query string, which may hold these parameters and no others. */
    public Query query(String... known) {
        return new Query(request.getParameterMap(), known);
    }

    /** The body of a call that {@link TakesFile}. It is removed when the request ends. */
    public Path file() {
        return Objects.requireNonNull(spool);
    }

    public byte[] rawBody() {
        return body;
    }

    /** By lower-case name. */
    public Map<String, String> headers() {
        Map<String, String> headers = new HashMap<>();
        request.getHeaderNames()
                .asIterator()
                .forEachRemaining(name -> headers.put(name.toLowerCase(Locale.ROOT), request.getHeader(name)));
        return headers;
    }

    private static byte[] readBody(HttpServletRequest request) {
        long declared = request.getContentLengthLong();
        try {
            if (declared <= MAX_BODY_BYTES) {
                byte[] body = request.getInputStream().readNBytes(declared < 0 ? MAX_BODY_BYTES + 1 : (int) declared);
                if (body.length <= MAX_BODY_BYTES) {
                    return body;
                }
            }
        } catch (IOException _) {
            throw incompleteBody();
        }
        throw new Refusal(413, "body_too_large", null, "The body is larger than 1 MiB");
    }

    /** Gives what stands for the file in the audit log and under an idempotency key. */
    private static byte[] spool(HttpServletRequest request, Path file) {
        var tooLarge = new Refusal(413, "body_too_large", null, "The file is larger than 1 GiB");
        if (request.getContentLengthLong() > StatementFiles.MAX_BYTES) {
            throw tooLarge;
        }
        try (var into = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (into.transferFrom(Channels.newChannel(request.getInputStream()), 0, StatementFiles.MAX_BYTES + 1)
                    > StatementFiles.MAX_BYTES) {
                throw tooLarge;
            }
        } catch (IOException _) {
            throw incompleteBody();
        }
        return Json.write(Map.of(
                        "sha256",
                        Secrets.sha256Hex(file),
                        "query",
                        Objects.requireNonNullElse(request.getQueryString(), "")))
                .getBytes(UTF_8);
    }

    static Refusal incompleteBody() {
        return new Refusal(400, "incomplete_body", null, "The body ended early or stopped arriving");
    }

    private static @Nullable IdempotencyKey readKey(HttpServletRequest request, @Nullable Caller caller, byte[] body) {
        String key = request.getHeader(KEY_HEADER);
        if (key == null || caller == null || !request.getMethod().equals("POST")) {
            return null;
        }
        if (!KEY.matcher(key).matches()) {
            throw Refusal.invalid(KEY_HEADER, "must be 1 to 255 printable ASCII characters");
        }
        byte[] fingerprint = Secrets.sha256(request.getRequestURI() + "\n" + JsonBodies.canonical(body));
        return new IdempotencyKey(caller.id(), key, HexFormat.of().formatHex(fingerprint));
    }
}
