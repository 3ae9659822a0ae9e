package io.paystream.faults.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.embedded.ChildProcess;
import io.paystream.embedded.KafkaNode;
import io.paystream.embedded.Loopback;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Kafka, one JVM a node. The services reach each node through a link, and the driver reaches it directly. */
public final class Brokers {
    private static final Duration READ_LIMIT = Duration.ofMinutes(2);

    private final Workspace workspace;
    private final List<KafkaNode> plans;
    private final List<Link> links = new ArrayList<>();
    private final List<Node> nodes = new CopyOnWriteArrayList<>();

    Brokers(Workspace workspace, int count) throws IOException {
        this.workspace = workspace;
        plans = KafkaNode.cluster(workspace.resolve("kafka"), count);
        for (KafkaNode plan : plans) {
            Link link = workspace.open(() -> new Link(plan.clientPort()));
            plan.advertise(link.port());
            links.add(link);
        }
    }

    /** Their settings can be changed until they start. */
    public List<KafkaNode> plans() {
        return plans;
    }

    public List<Node> nodes() {
        return nodes;
    }

    /** Does nothing the second time. */
    public void start() throws IOException {
        for (int i = nodes.size(); i < plans.size(); i++) {
            KafkaNode plan = plans.get(i);
            String name = "kafka-" + plan.id();
            ChildProcess process =
                    workspace.open(() -> new ChildProcess(plan.command(Node.JVM_OPTIONS), workspace.log(name)));
            process.start();
            nodes.add(new Node(name, process, links.get(i), () -> listens(plan.clientPort())));
        }
    }

    Map<String, String> variables() {
        return Map.of(
                "PAYSTREAM_KAFKA_BOOTSTRAP",
                        links.stream()
                                .map(link -> Loopback.HOST + ":" + link.port())
                                .collect(Collectors.joining(",")),
                "PAYSTREAM_KAFKA_REPLICAS", Integer.toString(plans.size()),
                "PAYSTREAM_KAFKA_PARTITIONS", "3");
    }

    public Admin admin() {
        return Admin.create(clientSettings());
    }

    /** Reads a topic from its start to its present end. Gives the {@code id} headers by key, and nothing if it is gone. */
    public Map<String, Set<String>> eventIds(String topic) {
        Map<String, Set<String>> ids = new HashMap<>();
        long startedNanos = System.nanoTime();
        try (var consumer = new KafkaConsumer<>(clientSettings(), new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                if (Waiting.since(startedNanos).compareTo(READ_LIMIT) > 0) {
                    throw new IllegalStateException("Kafka does not give the rest of " + topic);
                }
                consumer.poll(Duration.ofMillis(200))
                        .forEach(record -> ids.computeIfAbsent(record.key(), _ -> new HashSet<>(2))
                                .add(new String(
                                        record.headers().lastHeader("id").value(), UTF_8)));
            }
        }
        return ids;
    }

    private Map<String, Object> clientSettings() {
        return Map.of(
                "bootstrap.servers",
                plans.stream().map(KafkaNode::internalAddress).toList(),
                "request.timeout.ms",
                10_000,
                "default.api.timeout.ms",
                20_000,
                "allow.auto.create.topics",
                false,
                "enable.metrics.push",
                false);
    }

    /** A broker opens this port only once it has caught up with the cluster. */
    private static boolean listens(int port) {
        try (Socket probe = new Socket()) {
            probe.connect(Loopback.at(port));
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
