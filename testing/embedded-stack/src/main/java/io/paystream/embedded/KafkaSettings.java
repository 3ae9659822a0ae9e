package io.paystream.embedded;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The configuration of one node that is both broker and controller, tuned to start fast and idle cheaply. */
final class KafkaSettings {
    static final int NODE_ID = 1;
    static final String CONTROLLER_LISTENER = "CONTROLLER";

    private static final int MEBIBYTE = 1 << 20;

    private final Map<String, String> values = new HashMap<>();

    private KafkaSettings() {}

    static Map<String, String> of(Path logDir, int port, int controllerPort) {
        String address = Loopback.HOST + ":" + port;
        String controllerAddress = Loopback.HOST + ":" + controllerPort;
        Map<String, String> values = ofMember(NODE_ID, List.of(NODE_ID + "@" + controllerAddress));
        values.put("log.dirs", logDir.toString());
        values.put("listeners", "PLAINTEXT://" + address + "," + CONTROLLER_LISTENER + "://" + controllerAddress);
        values.put("advertised.listeners", "PLAINTEXT://" + address);
        return values;
    }

    /** Without listeners and a log directory. Each voter is {@code id@host:port}. */
    static Map<String, String> ofMember(int nodeId, List<String> voters) {
        KafkaSettings settings = new KafkaSettings();
        settings.member(nodeId, voters);
        settings.quickStart();
        settings.smallFootprint();
        settings.boundedDisk();
        if (voters.size() > 1) {
            settings.amongOthers();
        }
        return settings.values;
    }

    private void member(int nodeId, List<String> voters) {
        int replicas = voters.size();
        int majority = replicas / 2 + 1;
        set("process.roles", "broker,controller");
        set("node.id", nodeId);
        set("controller.listener.names", CONTROLLER_LISTENER);
        // A static quorum keeps no address on disk, so the ports may change between starts.
        set("controller.quorum.voters", String.join(",", voters));
        set("auto.create.topics.enable", false);
        set("auto.leader.rebalance.enable", false);
        set("min.insync.replicas", majority);
        set("offsets.topic.num.partitions", replicas);
        set("offsets.topic.replication.factor", replicas);
        set("transaction.state.log.num.partitions", 1);
        set("transaction.state.log.replication.factor", replicas);
        set("transaction.state.log.min.isr", majority);
        set("share.coordinator.state.topic.num.partitions", 1);
        set("share.coordinator.state.topic.replication.factor", replicas);
        set("share.coordinator.state.topic.min.isr", majority);
    }

    /** A lone node's hurry would keep several from ever agreeing on a busy machine. */
    private void amongOthers() {
        set("controller.quorum.election.timeout.ms", 1_500);
        set("controller.quorum.election.backoff.max.ms", 1_000);
        set("controller.quorum.fetch.timeout.ms", 3_000);
        set("broker.session.timeout.ms", 6_000);
        set("broker.heartbeat.interval.ms", 1_000);
        set("replica.lag.time.max.ms", 10_000);
        // Or the node that was up longest would end up leading everything.
        set("auto.leader.rebalance.enable", true);
        set("leader.imbalance.check.interval.seconds", 30);
    }

    private void quickStart() {
        // The only voter has nobody to wait for.
        set("controller.quorum.election.timeout.ms", 50);
        set("controller.quorum.election.backoff.max.ms", 50);
        set("controller.quorum.append.linger.ms", 0);
        // After a crash the controller turns the broker away until its old registration expires. Any shorter, and a
        // busy machine would have a live broker fenced.
        set("broker.session.timeout.ms", 4_000);
        set("broker.heartbeat.interval.ms", 200);
        set("server.max.startup.time.ms", 120_000);
        set("group.initial.rebalance.delay.ms", 0);
        set("group.min.session.timeout.ms", 1_000);
        set("group.consumer.min.heartbeat.interval.ms", 500);
        set("group.consumer.heartbeat.interval.ms", 500);
    }

    private void smallFootprint() {
        set("num.network.threads", 2);
        set("num.io.threads", 2);
        set("background.threads", 2);
        set("group.coordinator.threads", 1);
        set("log.cleaner.dedupe.buffer.size", 4 * MEBIBYTE);
        set("log.index.size.max.bytes", MEBIBYTE / 4);
        // Otherwise an idle controller writes and syncs a record twice a second.
        set("metadata.max.idle.interval.ms", 0);
    }

    private void boundedDisk() {
        // Small segments also shorten recovery, which reads the last one of each partition.
        set("log.segment.bytes", 32 * MEBIBYTE);
        set("log.retention.bytes", 512 * MEBIBYTE);
        set("log.retention.hours", 7 * 24);
        // Or the kernel would write half a minute of records at once, with Postgres's commits queued behind them.
        set("log.flush.interval.ms", 2_000);
        set("log.flush.scheduler.interval.ms", 2_000);
        set("log.retention.check.interval.ms", 60_000);
        set("offsets.topic.segment.bytes", 4 * MEBIBYTE);
        set("metadata.log.segment.bytes", 8 * MEBIBYTE);
        set("metadata.max.retention.bytes", 16 * MEBIBYTE);
    }

    private void set(String name, Object value) {
        values.put(name, value.toString());
    }
}
