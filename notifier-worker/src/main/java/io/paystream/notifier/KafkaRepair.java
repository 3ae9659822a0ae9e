package io.paystream.notifier;

import io.paystream.core.common.Slices;
import io.paystream.core.outbox.EventType;
import io.paystream.core.pipeline.Canaries;
import io.paystream.core.repair.Republishing;
import io.paystream.service.Failures;
import io.paystream.service.Loop;
import io.paystream.service.kafka.GroupProgress;
import io.paystream.service.kafka.KafkaCluster;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.TopicListing;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes lost topics again, and has the events published again that Kafka lost. An event counts as lost, and not as
 * late, once a later canary has arrived and the notifiers have then read everything that Kafka held.
 */
final class KafkaRepair extends Loop {
    private static final Logger log = LoggerFactory.getLogger(KafkaRepair.class);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(5);

    /** What Kafka has of the transactions below the horizon lies before these offsets. */
    private record Mark(long horizon, Map<TopicPartition, Long> ends, Map<String, String> topicIds) {}

    private final KafkaCluster kafka;
    private final GroupProgress progress;
    private final Canaries canaries;
    private final Republishing republishing;
    private final Clock clock;
    private @Nullable Mark mark;

    KafkaRepair(KafkaCluster kafka, EventListener listener, Canaries canaries, Republishing republishing, Clock clock) {
        super("kafka-repair");
        this.kafka = kafka;
        this.progress = listener.progress();
        this.canaries = canaries;
        this.republishing = republishing;
        this.clock = clock;
    }

    @Override
    protected Duration step() throws InterruptedException {
        try {
            // The relay keeps its order, so one record for a lost topic holds up every event.
            kafka.createTopics();
            Map<String, String> topicIds = topicIds();
            republishing.noteTopics(topicIds);
            boolean more = Slices.take(() -> republishing.refill(clock.instant()));
            return audit(topicIds) || more ? Duration.ZERO : CHECK_EVERY;
        } catch (IllegalStateException e) {
            // A notifier still delivers while Kafka is down, so this must not fail its health check.
            log.debug("Kafka cannot be checked: {}", Failures.rootCause(e));
            mark = null;
            return CHECK_EVERY;
        }
    }

    private boolean audit(Map<String, String> topicIds) throws InterruptedException {
        Map<TopicPartition, Long> stillThere = progress.ends();
        if (mark != null && mark.topicIds().equals(topicIds)) {
            // A partition that has lost its tail would never be read up to its old end.
            mark.ends().forEach((partition, end) -> stillThere.merge(partition, end, Math::min));
            if (progress.recordsBefore(stillThere) > 0) {
                return false;
            }
            long horizon = mark.horizon();
            if (Slices.take(() -> republishing.auditUpTo(horizon, clock.instant()))) {
                return true;
            }
        }
        mark = new Mark(canaries.horizon(), progress.ends(), topicIds);
        return false;
    }

    private Map<String, String> topicIds() throws InterruptedException {
        Map<String, TopicListing> listed =
                kafka.ask(admin -> admin.listTopics().namesToListings().get());
        Map<String, String> ids = new HashMap<>();
        for (String name : EventType.publicNames()) {
            TopicListing topic = listed.get(kafka.topics().prefixed(name));
            if (topic != null) {
                ids.put(name, topic.topicId().toString());
            }
        }
        return ids;
    }
}
