package io.paystream.api.order;

import io.paystream.api.channel.CallbackWriter;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.GroupCommit;
import io.paystream.core.followup.Openings;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.idempotency.Idempotency;
import io.paystream.core.idempotency.IdempotencyKey;
import io.paystream.core.mandate.Mandate;
import io.paystream.core.mandate.Mandates;
import io.paystream.core.order.AppOrders;
import io.paystream.core.order.Order;
import io.paystream.core.order.OrderTerms;
import io.paystream.core.order.Orders;
import io.paystream.core.order.Wish;
import io.paystream.core.routing.Routing;
import io.paystream.provider.recurring.RecurringProvider;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Creates orders. Concurrent requests share one transaction for their orders, attempts, events and keys. */
@Component
final class OrderIntake implements AutoCloseable {
    /**
     * Everything is prepared on the request's own thread, so the one writer only writes.
     *
     * @param begin set if the attempt needs room under a cap or an address, which only a new order may take
     */
    private record Placement(
            @Nullable IdempotencyKey idempotencyKey,
            Order order,
            Answer answerIfNew,
            boolean async,
            @Nullable Consumer<Order> begin,
            Mandate.@Nullable Terms mandate)
            implements Idempotency.Request {}

    /** The order is there if this request stored it. */
    private record Placed(Answer answer, @Nullable Order order) {}

    private final OrderRequests requests;
    private final Routing routing;
    private final Openings openings;
    private final Orders orders;
    private final AppOrders appOrders;
    private final Sessions sessions;
    private final Idempotency idempotency;
    private final CallbackWriter callbacks;
    private final Mandates mandates;
    private final Clock clock;
    private final GroupCommit<Placement, Placed> placements;
    private final GroupCommit<Placement, Placed> queuedCharges;
    private final OrderViews views;

    OrderIntake(
            OrderRequests requests,
            Routing routing,
            Openings openings,
            Orders orders,
            AppOrders appOrders,
            Sessions sessions,
            Idempotency idempotency,
            CallbackWriter callbacks,
            Clock clock,
            OrderViews views,
            Mandates mandates) {
        this.mandates = mandates;
        this.views = views;
        this.requests = requests;
        this.routing = routing;
        this.openings = openings;
        this.orders = orders;
        this.appOrders = appOrders;
        this.sessions = sessions;
        this.idempotency = idempotency;
        this.callbacks = callbacks;
        this.clock = clock;
        this.placements = new GroupCommit<>("order-writer", this::commit);
        this.queuedCharges = new GroupCommit<>("charge-writer", GroupCommit.Pace.UNHURRIED, this::commit);
    }

    Answer create(Call call) {
        callbacks.requireKeepingUp();
        Fields fields = call.fields(OrderRequests.CREATE_FIELDS);
        OrderTerms terms = requests.terms(call, fields);
        call.concerns(terms.orderNo());
        boolean async = call.prefersAsync();
        Order order = Order.place(terms, call.stamp());
        Optional<Wish> wish = OrderRequests.wish(fields, null);
        Consumer<Order> begin = null;
        try {
            OrderRequests.requireApproved(call.merchant());
            if (terms.chargedOn() != null) {
                Routing.Candidate only = routing.forCharge(terms);
                begin = beginOrDefer(order, Wish.charge(only.account().method()), List.of(only), !async, call.stamp());
            } else if (wish.isPresent()) {
                begin = beginOrDefer(
                        order, wish.get(), routing.candidates(terms, wish.get(), call.now()), !async, call.stamp());
            } else if (terms.savesMethod()
                    && routing.providersFor(terms.merchantId(), terms.mode()).stream()
                            .noneMatch(RecurringProvider.class::isInstance)) {
                throw new Refusal(
                        400,
                        "mandate_unsupported",
                        "mandate",
                        "None of this app's methods can be saved for later charges");
            }
        } catch (Refusal refusal) {
            // Repeating an order that exists is not taking a new one, whatever has changed since.
            if (appOrders.withReference(terms.appId(), terms.bizRef()).isEmpty()) {
                throw refusal;
            }
        }
        GroupCommit<Placement, Placed> writer = async && terms.chargedOn() != null ? queuedCharges : placements;
        Placed placed = writer.commit(new Placement(
                call.idempotencyKey(),
                order,
                views.answer(async ? 202 : 201, order),
                async,
                begin,
                OrderRequests.mandateTerms(fields).orElse(null)));
        Order stored = placed.order();
        if (!placed.answer().provisional()) {
            return placed.answer();
        }
        return stored == null
                ? sessions.awaitFirst(call, placed.answer(), () -> existing(terms))
                : sessions.open(call, stored, placed.answer());
    }

    private @Nullable Consumer<Order> beginOrDefer(
            Order order, Wish wish, List<Routing.Candidate> candidates, boolean callerWaits, Stamp stamp) {
        if (openings.needsTransaction(order, candidates)) {
            return locked -> openings.begin(locked, wish, candidates, callerWaits, stamp);
        }
        openings.begin(order, wish, candidates, callerWaits, stamp);
        return null;
    }

    private List<Placed> commit(List<Placement> batch) {
        Map<String, Order> stored = new HashMap<>();
        List<Answer> answers = idempotency.once(batch, fresh -> store(fresh, stored));
        return IntStream.range(0, batch.size())
                .mapToObj(i -> new Placed(
                        answers.get(i), stored.get(batch.get(i).order().orderNo())))
                .toList();
    }

    private List<Answer> store(List<Placement> batch, Map<String, Order> stored) {
        Instant now = clock.instant();
        Set<String> added = orders.add(batch.stream().map(Placement::order).toList(), now);
        Map<String, Order> deferred = orders.lock(batch.stream()
                .filter(placement -> placement.begin() != null)
                .map(placement -> placement.order().orderNo())
                .filter(added::contains)
                .toList());
        Map<String, Answer> answers = new HashMap<>();
        for (Placement placement : batch) {
            Order order = deferred.getOrDefault(placement.order().orderNo(), placement.order());
            if (added.contains(order.orderNo())) {
                Mandate.Terms mandate = placement.mandate();
                if (mandate != null) {
                    mandates.propose(order.terms(), mandate);
                }
                Consumer<Order> begin = placement.begin();
                if (begin != null) {
                    begin.accept(order);
                    orders.save(List.of(order), now);
                }
                stored.put(order.orderNo(), order);
                answers.put(
                        order.orderNo(),
                        begin == null
                                ? placement.answerIfNew()
                                : views.answer(placement.answerIfNew().status(), order));
            }
        }
        return batch.stream()
                .map(placement -> Objects.requireNonNullElseGet(
                        answers.get(placement.order().orderNo()), () -> repeat(placement)))
                .toList();
    }

    private Answer repeat(Placement placement) {
        OrderTerms requested = placement.order().terms();
        Order existing = existing(requested);
        if (!existing.terms().sameSaleAs(requested)) {
            return Answer.of(Idempotency.referenceReused("biz_ref"));
        }
        Answer answer = views.answer(200, existing);
        return placement.async() ? answer.provisionalIf(false) : answer;
    }

    private Order existing(OrderTerms requested) {
        return appOrders.withReference(requested.appId(), requested.bizRef()).orElseThrow();
    }

    @Override
    public void close() {
        placements.close();
        queuedCharges.close();
    }
}
