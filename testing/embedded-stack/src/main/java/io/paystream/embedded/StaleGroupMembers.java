package io.paystream.embedded;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Consumers that died with the last run still hold their partitions, for 45 seconds by default. None can come back,
 * since the port has changed, so they are removed at once. Committed offsets stay.
 */
final class StaleGroupMembers {
    private static final Logger log = LoggerFactory.getLogger(StaleGroupMembers.class);

    private StaleGroupMembers() {}

    static void evict(Path logDir, String bootstrapServers) {
        if (!Files.exists(logDir.resolve("__consumer_offsets-0"))) {
            return;
        }
        Admin admin = Admin.create(Map.of(
                AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers,
                AdminClientConfig.RETRY_BACKOFF_MS_CONFIG, 10,
                AdminClientConfig.RETRY_BACKOFF_MAX_MS_CONFIG, 50,
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000,
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 10_000));
        try {
            evictAll(admin);
        } catch (ExecutionException | KafkaException e) {
            log.warn("Consumers of the last run keep their partitions until they time out", e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static void evictAll(Admin admin) throws ExecutionException, InterruptedException {
        // This call waits for the coordinator to load its groups, while a listing would just come back empty.
        admin.listConsumerGroupOffsets("any").all().get();
        List<KafkaFuture<Void>> removals = admin.listGroups(ListGroupsOptions.forConsumerGroups()).all().get().stream()
                .filter(group -> group.groupState().orElse(GroupState.UNKNOWN) != GroupState.EMPTY)
                .map(GroupListing::groupId)
                .map(group -> admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                        .all())
                .toList();
        for (KafkaFuture<Void> removal : removals) {
            removal.get();
        }
    }
}
