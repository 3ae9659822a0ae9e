package io.paystream.core.idempotency;

import io.paystream.core.common.Refusal;
import io.paystream.core.db.Batches;
import io.paystream.core.db.Database;
import io.paystream.core.idempotency.StoredAnswers.Stored;
import io.paystream.core.secret.Vault;
import io.paystream.provider.PaymentProvider;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Both kinds of idempotency. An {@code Idempotency-Key} commits with the work it guards and replays the first answer. A
 * reference, such as {@code biz_ref}, is unique in its own table and gives the existing object.
 */
public final class Idempotency {
    private static final Duration FIRST_REQUEST_ENDS_WITHIN = PaymentProvider.CALL_TIMEOUT.plusSeconds(1);
    private static final Duration TWIN_POLL = Duration.ofMillis(25);

    /** A request that may carry a key. */
    public interface Request {
        @Nullable
        IdempotencyKey idempotencyKey();
    }

    private record Single(@Nullable IdempotencyKey idempotencyKey) implements Request {}

    private final Database database;
    private final StoredAnswers answers;

    public Idempotency(Database database, Vault vault, Clock clock) {
        this.database = database;
        this.answers = new StoredAnswers(database, vault, clock);
    }

    /**
     * In one transaction: does the work for the requests whose key is new, and stores its answers. The others get the
     * stored answer. Run it through {@link Batches}, which repeats it when a concurrent twin wins the key.
     */
    public <T extends Request> List<Answer> once(List<T> requests, Function<List<T>, List<Answer>> work) {
        return database.transact(() -> {
            Map<String, Stored> stored = answers.find(requests.stream()
                    .map(Request::idempotencyKey)
                    .filter(Objects::nonNull)
                    .toList());
            Set<String> taken = new HashSet<>(stored.keySet());
            List<Integer> fresh = new ArrayList<>();
            for (int i = 0; i < requests.size(); i++) {
                IdempotencyKey key = requests.get(i).idempotencyKey();
                if (key == null || taken.add(key.scoped())) {
                    fresh.add(i);
                }
            }

            List<T> toDo = fresh.stream().map(requests::get).toList();
            List<Answer> done = toDo.isEmpty() ? List.of() : work.apply(toDo);
            List<Stored> toStore = keyed(toDo, done);
            answers.insert(toStore);
            toStore.forEach(answer -> stored.put(answer.key().scoped(), answer));

            Answer[] all = new Answer[requests.size()];
            for (int i = 0; i < fresh.size(); i++) {
                all[fresh.get(i)] = done.get(i);
            }
            for (int i = 0; i < all.length; i++) {
                if (all[i] == null) {
                    all[i] = replay(Objects.requireNonNull(requests.get(i).idempotencyKey()), stored)
                            .orElseThrow();
                }
            }
            return Arrays.asList(all);
        });
    }

    /** A batch of one. */
    public Answer once(@Nullable IdempotencyKey key, Supplier<Answer> work) {
        List<Answer> answer = new ArrayList<>();
        Batches.run(
                List.of(new Single(key)),
                batch -> answer.addAll(once(batch, _ -> List.of(work.get()))),
                (_, failure) -> {
                    throw failure;
                });
        return answer.getFirst();
    }

    /** Looks for a first answer, for a request that must call a channel before its transaction. */
    public Optional<Answer> firstAnswer(@Nullable IdempotencyKey key) {
        return key == null ? Optional.empty() : replay(key, answers.find(List.of(key)));
    }

    /** Replaces provisional answers, in the transaction that records what the channel said. */
    public void conclude(List<? extends Request> requests, List<Answer> finalAnswers) {
        Database.requireTransaction();
        answers.replaceProvisional(keyed(requests, finalAnswers));
    }

    /**
     * Lets a twin wait for the first request to hear from its channel. If that request died, the latest provisional
     * answer is as good as it gets, and a worker does the rest.
     */
    public Answer awaitFirst(@Nullable IdempotencyKey key, Supplier<Answer> readAnswer) {
        Database.requireNoTransaction();
        long start = System.nanoTime();
        Answer latest = readAnswer.get();
        while (latest.provisional() && System.nanoTime() - start < FIRST_REQUEST_ENDS_WITHIN.toNanos()) {
            LockSupport.parkNanos(Math.max(TWIN_POLL.toNanos(), (System.nanoTime() - start) / 4));
            latest = readAnswer.get();
        }
        Answer concluded = latest.provisionalIf(false);
        answers.replaceProvisional(keyed(List.of(new Single(key)), List.of(concluded)));
        return firstAnswer(key).orElse(concluded);
    }

    /** For a request whose reference is taken: gives the existing object if the terms agree, and otherwise refuses. */
    public static Made repeatedReference(String field, boolean sameTerms, String existingId) {
        if (!sameTerms) {
            throw referenceReused(field);
        }
        return new Made(existingId, false);
    }

    /** The refusal itself, for a batch, where throwing would fail the neighbours. */
    public static Refusal referenceReused(String field) {
        return new Refusal(409, "reference_reused", field, field + " is already used with other terms");
    }

    private static Optional<Answer> replay(IdempotencyKey key, Map<String, Stored> stored) {
        return Optional.ofNullable(stored.get(key.scoped()))
                .map(first -> first.key().equals(key)
                        ? first.answer()
                        : Answer.of(new Refusal(
                                422,
                                "idempotency_key_reused",
                                "Idempotency-Key",
                                "Idempotency-Key was already used for another request")));
    }

    private static List<Stored> keyed(List<? extends Request> requests, List<Answer> answers) {
        List<Stored> keyed = new ArrayList<>();
        for (int i = 0; i < requests.size(); i++) {
            IdempotencyKey key = requests.get(i).idempotencyKey();
            if (key != null) {
                keyed.add(new Stored(key, answers.get(i)));
            }
        }
        return keyed;
    }
}
