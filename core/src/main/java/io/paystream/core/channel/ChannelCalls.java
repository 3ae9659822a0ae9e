package io.paystream.core.channel;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.paystream.core.common.FairShares;
import io.paystream.core.common.Logs;
import io.paystream.core.db.Database;
import io.paystream.core.order.OrderNumbers;
import io.paystream.provider.ClosingProvider;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.PaymentProvider;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.QueryRequest;
import io.paystream.provider.Scene;
import io.paystream.provider.TransferOutcome;
import io.paystream.provider.Unanswered;
import io.paystream.provider.chain.ScanOutcome;
import io.paystream.provider.recurring.RecurringProvider;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The only way to a channel. It keeps network calls out of transactions, lets one hanging channel tie up only so many
 * threads, counts how calls end, and turns whatever a provider throws into "unknown".
 */
public final class ChannelCalls {
    /** Half of what one app may have in flight, so its orders through other channels still get in. */
    public static final int MAX_CALLS_PER_METHOD = 128;

    private static final Logger log = LoggerFactory.getLogger(ChannelCalls.class);

    private record Series(String method, String operation, String outcome) {}

    private final Map<String, FairShares> slotsByMethod = new ConcurrentHashMap<>();
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();
    private final Providers providers;
    private final Breakers breakers;
    private final MeterRegistry metrics;

    public ChannelCalls(Providers providers, Breakers breakers, MeterRegistry metrics) {
        this.providers = providers;
        this.breakers = breakers;
        this.metrics = metrics;
        // Prometheus sees no increase in a counter that first appears with it.
        providers.all().forEach(provider -> shed(provider.method()));
    }

    private Counter shed(String method) {
        return metrics.counter("paystream.channel.calls.shed", "method", method);
    }

    public boolean createsLocally(Account account, @Nullable Scene scene) {
        return providers.of(account).capabilities().localScenes().contains(sceneOf(account, scene));
    }

    public Scene sceneOf(Account account, @Nullable Scene asked) {
        return providers.of(account).capabilities().sceneOrDefault(asked);
    }

    public CreateOutcome create(Account account, String merchantId, CreateRequest request, boolean saving) {
        Supplier<CreateOutcome> create = () -> saving
                ? ((RecurringProvider) providers.of(account)).createSaving(request)
                : providers.of(account).create(request);
        return createsLocally(account, request.scene())
                ? guarded(create, CreateOutcome.Unknown::new)
                : callFor(merchantId, account, "create", request.attemptNo(), create, CreateOutcome.Unknown::new);
    }

    /** Queries an attempt, first closing it if that is wanted and the channel can. */
    public QueryOutcome query(Account account, QueryRequest request, boolean close) {
        return query(account, "", request, close);
    }

    /** The same for one merchant's order. */
    public QueryOutcome query(Account account, String merchantId, QueryRequest request, boolean close) {
        PaymentProvider provider = providers.of(account);
        return close && provider instanceof ClosingProvider closing
                ? callFor(
                        merchantId,
                        account,
                        "close",
                        request.attemptNo(),
                        () -> closing.close(request),
                        QueryOutcome.Unknown::new)
                : callFor(
                        merchantId,
                        account,
                        "query",
                        request.attemptNo(),
                        () -> provider.query(request),
                        QueryOutcome.Unknown::new);
    }

    /** Makes one call about a refund or payout. */
    public TransferOutcome transfer(Account account, String number, Supplier<TransferOutcome> call) {
        return call(account, "transfer", number, call, TransferOutcome.Unknown::new);
    }

    /** Makes any call over the network. The subject is what it is about, for the log. */
    public <R> R call(
            Account account, String operation, String subject, Supplier<R> call, Function<String, R> unknown) {
        return callFor("", account, operation, subject, call, unknown);
    }

    /** Each merchant of a shared account has slots of its own, so one that takes all the rest does not stop the others. */
    public <R> R callFor(
            String merchantId,
            Account account,
            String operation,
            String subject,
            Supplier<R> call,
            Function<String, R> unknown) {
        Database.requireNoTransaction();
        FairShares slots = slotsByMethod.computeIfAbsent(
                account.method(), _ -> new FairShares(MAX_CALLS_PER_METHOD, MAX_CALLS_PER_METHOD));
        String owner = account.id() + merchantId;
        if (slots.take(owner, 1) == 0) {
            // The channel was not asked, so its breaker hears nothing of this.
            shed(account.method()).increment();
            return unknown.apply("Too many calls to this channel are already waiting");
        }
        long start = System.nanoTime();
        R outcome;
        try {
            outcome = guarded(call, unknown);
        } finally {
            slots.giveBack(owner, 1);
        }
        observe(account, operation, subject, outcome, System.nanoTime() - start);
        return outcome;
    }

    private void observe(Account account, String operation, String subject, Object outcome, long nanos) {
        boolean unknown = outcome instanceof Unanswered;
        boolean refused = outcome instanceof CreateOutcome.Refused || outcome instanceof TransferOutcome.Failed;
        timers.computeIfAbsent(
                        new Series(account.method(), operation, unknown ? "unknown" : refused ? "refused" : "ok"),
                        series -> metrics.timer(
                                "paystream.channel.calls",
                                "method",
                                series.method(),
                                "operation",
                                operation,
                                "outcome",
                                series.outcome()))
                .record(nanos, TimeUnit.NANOSECONDS);
        if (outcome instanceof Unanswered silence) {
            Logs.about(log, Level.WARN, OrderNumbers.orderOf(subject).orElse(null))
                    .log("{} gave no answer to {} of {}: {}", account.method(), operation, subject, silence.cause());
        }
        // Only what says that payers cannot pay. Payouts and statements are other services, which fail on their own.
        if (outcome instanceof CreateOutcome || outcome instanceof QueryOutcome || outcome instanceof ScanOutcome) {
            breakers.observe(
                    account, unknown || (outcome instanceof CreateOutcome.Refused refusal && refusal.accountAtFault()));
        }
    }

    private static <R> R guarded(Supplier<R> call, Function<String, R> unknown) {
        try {
            return Objects.requireNonNull(call.get());
        } catch (RuntimeException e) {
            // An SDK's message can quote a credential, so only the type and place are told.
            StackTraceElement[] trace = e.getStackTrace();
            return unknown.apply(e.getClass().getName() + (trace.length > 0 ? " at " + trace[0] : ""));
        }
    }
}
