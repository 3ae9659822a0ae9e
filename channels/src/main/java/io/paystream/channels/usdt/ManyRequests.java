package io.paystream.channels.usdt;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Asks about many things a few at a time, since one by one a distant service's latency would set the pace. */
final class ManyRequests {
    private static final int AT_ONCE = 6;

    interface Question<T> {
        List<T> ask(String subject) throws NodeException;
    }

    private ManyRequests() {}

    /** All the answers, in the order of their subjects. */
    static <T> List<T> make(List<String> subjects, Endpoint endpoint, NodeHttp http, Question<T> question)
            throws NodeException {
        if (endpoint.timeFor(subjects.size()).toMillis() > http.deadline().remainingMillis()) {
            throw new NodeException(
                    NodeException.Kind.TOO_MUCH,
                    "The statement needs " + subjects.size() + " more requests, one for each address or transaction, "
                            + "which take too long at the deployment's requests-per-second");
        }
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE, task -> new Thread(task, "usdt-statement"));
        try {
            List<Future<List<T>>> answers = new ArrayList<>();
            for (String subject : subjects) {
                answers.add(threads.submit(() -> question.ask(subject)));
            }
            List<T> all = new ArrayList<>();
            for (Future<List<T>> answer : answers) {
                all.addAll(answer.get());
            }
            return all;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof NodeException failure) {
                throw failure;
            }
            throw new IllegalStateException(e);
        } catch (InterruptedException _) {
            throw NodeException.interrupted();
        } finally {
            threads.shutdownNow();
        }
    }
}
