package io.paystream.service.kafka;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** How far a consumer group has come through its topics, as the brokers know it. */
public final class GroupProgress {
    private final KafkaCluster kafka;
    private final String group;
    private final List<String> topics;

    /** The names are without the prefix. */
    public GroupProgress(KafkaCluster kafka, String group, List<String> topics) {
        this.kafka = kafka;
        this.group = kafka.topics().prefixed(group);
        this.topics = topics.stream().map(kafka.topics()::prefixed).toList();
    }

    /** Where each partition ends just now. */
    public Map<TopicPartition, Long> ends() throws InterruptedException {
        return kafka.ask(admin -> offsets(
                admin,
                admin.describeTopics(topics).allTopicNames().get().values().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                        .toList(),
                OffsetSpec.latest()));
    }

    /** How many of the records before these offsets the group has yet to acknowledge. */
    public long recordsBefore(Map<TopicPartition, Long> ends) throws InterruptedException {
        return kafka.ask(admin -> {
            Map<TopicPartition, OffsetAndMetadata> committed = admin.listConsumerGroupOffsets(group)
                    .partitionsToOffsetAndMetadata()
                    .get();
            Map<TopicPartition, Long> starts = offsets(admin, ends.keySet(), OffsetSpec.earliest());
            long behind = 0;
            for (Map.Entry<TopicPartition, Long> end : ends.entrySet()) {
                OffsetAndMetadata done = committed.get(end.getKey());
                behind += Math.max(
                        0,
                        end.getValue()
                                - Math.max(done == null ? 0 : done.offset(), starts.getOrDefault(end.getKey(), 0L)));
            }
            return behind;
        });
    }

    private static Map<TopicPartition, Long> offsets(
            Admin admin, Collection<TopicPartition> partitions, OffsetSpec which)
            throws InterruptedException, ExecutionException {
        return admin
                .listOffsets(partitions.stream().collect(Collectors.toMap(partition -> partition, _ -> which)))
                .all()
                .get()
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, found -> found.getValue().offset()));
    }
}
