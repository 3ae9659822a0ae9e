package io.paystream.bench;

import io.paystream.bench.http.Message;
import io.paystream.bench.http.Request;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** Times calls that have to succeed, one at a time, and reports each as a row. */
final class CallTimer {
    private static final int MAX_SAMPLES = 2000;

    /** Neither {@code next} nor {@code after} is timed. */
    record Call(String name, Supplier<Request> next, Consumer<Message> after) {
        Call(String name, Supplier<Request> next) {
            this(name, next, _ -> {});
        }
    }

    private final Admin admin;
    private final Report report;
    private final Duration budget;

    CallTimer(Admin admin, Options options, Report report) {
        this.admin = admin;
        this.report = report;
        this.budget = options.runDuration().dividedBy(8);
    }

    void time(String name, Supplier<Request> next) {
        timeInTurn(List.of(new Call(name, next)));
    }

    void time(String name, Supplier<Request> next, Consumer<Message> after) {
        timeInTurn(List.of(new Call(name, next, after)));
    }

    /** Takes turns among the calls, so that noise falls on all alike. Returns each one's median in microseconds. */
    List<Double> timeInTurn(List<Call> calls) {
        calls.forEach(call -> report.progress(call.name()));
        Duration duration = budget.multipliedBy(calls.size());
        // The payments did not run this code, so the first pass only warms it up.
        sample(calls, duration.dividedBy(2));
        List<Histogram> micros = sample(calls, duration);
        for (int i = 0; i < calls.size(); i++) {
            Histogram own = micros.get(i);
            report.latency(calls.get(i).name(), percentile(own, 50), percentile(own, 99), own.getTotalCount());
        }
        return micros.stream().map(own -> percentile(own, 50)).toList();
    }

    private List<Histogram> sample(List<Call> calls, Duration duration) {
        List<Histogram> micros = calls.stream().map(_ -> new Histogram(3)).toList();
        long endNanos = System.nanoTime() + duration.toNanos();
        do {
            for (int i = 0; i < calls.size(); i++) {
                Request request = calls.get(i).next().get();
                long startNanos = System.nanoTime();
                Message answer = admin.answerTo(request);
                micros.get(i).recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos));
                calls.get(i).after().accept(answer);
            }
        } while (micros.getFirst().getTotalCount() < MAX_SAMPLES && System.nanoTime() - endNanos < 0);
        return micros;
    }

    private static double percentile(Histogram micros, double percentile) {
        return (double) micros.getValueAtPercentile(percentile);
    }
}
