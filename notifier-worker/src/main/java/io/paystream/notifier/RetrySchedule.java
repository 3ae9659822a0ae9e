package io.paystream.notifier;

import io.paystream.core.webhook.DeliveryTry.Setback;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The waits between tries. Each has its own topic, whose records therefore fall due in the order written. */
final class RetrySchedule {
    static final String DEAD_LETTER_TOPIC = "paystream.webhook-dead-letter";
    /** The most that an endpoint's {@code Retry-After} can put a try off. */
    static final Duration LONGEST_WAIT = Duration.ofHours(24);

    private record Step(String name, Duration delay) {
        String topic() {
            return "paystream.webhook-retry." + name;
        }
    }

    private static final List<Step> STEPS = List.of(
            new Step("5s", Duration.ofSeconds(5)),
            new Step("30s", Duration.ofSeconds(30)),
            new Step("5m", Duration.ofMinutes(5)),
            new Step("30m", Duration.ofMinutes(30)),
            new Step("2h", Duration.ofHours(2)),
            new Step("12h", Duration.ofHours(12)));
    // The last step repeats, which brings the whole to more than three days.
    private static final int MAX_TRIES = 12;

    private RetrySchedule() {}

    static List<String> topics() {
        return STEPS.stream().map(Step::topic).toList();
    }

    /** An endpoint can lengthen a wait but not shorten it, or it could use up its three days in seconds. */
    static Setback after(int failedTries, Duration retryAfter, Instant now) {
        if (failedTries >= MAX_TRIES) {
            return new Setback(DEAD_LETTER_TOPIC, null, null);
        }
        Step step = STEPS.get(Math.min(failedTries, STEPS.size()) - 1);
        long waitMs = Math.clamp(retryAfter.toMillis(), step.delay().toMillis(), LONGEST_WAIT.toMillis());
        long jitterMs = ThreadLocalRandom.current().nextLong(waitMs / 10);
        return new Setback(step.topic(), now.plus(step.delay()), now.plusMillis(waitMs + jitterMs));
    }
}
