package io.paystream.relay;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.paystream.connect.OutboxConnector;
import io.paystream.relay.engine.Engine;
import io.paystream.relay.source.Publisher;
import io.paystream.relay.source.Source;
import io.paystream.service.Loop;
import io.paystream.service.kafka.KafkaCluster;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/**
 * Keeps one source running among all relays. A slot admits one reader, so it runs only while this process holds an
 * advisory lock; the others stand by. One that dies or is stuck is stopped, and the lock is given up for any relay to take.
 */
final class Supervisor extends Loop {
    private static final Logger log = LoggerFactory.getLogger(Supervisor.class);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);

    /** Six heartbeats. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(30);

    private record Running(Source source, Publisher publisher) {}

    private final DataSource dataSource;
    private final KafkaCluster kafka;
    private final Environment settings;
    private final boolean polls;
    private final Counter published;
    private @Nullable RelayLock lock;
    private boolean loaded;
    private volatile @Nullable Running running;
    private volatile boolean standingBy;
    /** A source that has failed usually starts again well enough, so its successor must prove itself. */
    private volatile boolean onProbation;

    Supervisor(DataSource dataSource, KafkaCluster kafka, Environment settings, MeterRegistry metrics) {
        super("outbox-relay");
        this.dataSource = dataSource;
        this.kafka = kafka;
        this.settings = settings;
        this.polls = switch (settings.getProperty("paystream.relay-mode", "stream")) {
            case "stream" -> false;
            case "poll" -> true;
            default -> throw new IllegalArgumentException("PAYSTREAM_RELAY_MODE must be stream or poll.");
        };
        this.published = metrics.counter("paystream.relay.published.records");
        Gauge.builder("paystream.relay.active", () -> isFlowing() ? 1 : 0).register(metrics);
    }

    @Override
    protected Duration step() throws SQLException, InterruptedException {
        try {
            Running current = running;
            if (current == null || lock == null) {
                return takeOver();
            }
            current.source().requireAlive();
            lock.requireHeld();
            if (current.publisher().silence().compareTo(STUCK_AFTER) > 0) {
                throw new IllegalStateException(
                        "Nothing has reached Kafka for " + STUCK_AFTER.toSeconds() + " seconds");
            }
            onProbation = onProbation && !current.publisher().hasPublished();
            return CHECK_EVERY;
        } catch (SQLException | RuntimeException e) {
            onProbation = onProbation || running != null;
            finish();
            throw e;
        }
    }

    private Duration takeOver() throws SQLException, InterruptedException {
        // First, since the lock would time out while Kafka is waited for, and a standby without Kafka is of no use.
        kafka.createTopics();
        if (lock == null) {
            lock = new RelayLock(dataSource, settings.getRequiredProperty("paystream.database.slot"));
        }
        if (!lock.isSchemaReady()) {
            return Duration.ofMillis(100);
        }
        standingBy = !lock.tryToTake();
        if (!standingBy) {
            running = start(lock);
            log.info("This relay is the active one");
        } else if (!polls && !loaded) {
            rehearse(connectorFor(lock));
        }
        loaded = true;
        return CHECK_EVERY;
    }

    private Running start(RelayLock held) throws SQLException {
        var publisher = new Publisher(kafka, published);
        try {
            if (polls) {
                held.prepareToPoll();
                return new Running(new Poller(dataSource, kafka.topics(), publisher), publisher);
            }
            Map<String, String> connector = connectorFor(held);
            connector.put("name", held.prepareToStream());
            return new Running(Engine.stream(connector, dataSource, publisher), publisher);
        } catch (SQLException | RuntimeException e) {
            publisher.close();
            throw e;
        }
    }

    private Map<String, String> connectorFor(RelayLock session) throws SQLException {
        Map<String, String> connector = new HashMap<>(OutboxConnector.configuration(settings::getRequiredProperty));
        connector.put("database.hostname", session.server().getHost());
        connector.put("database.port", Integer.toString(session.server().getPort()));
        return connector;
    }

    /** In the background, since the active relay may fail meanwhile. */
    private void rehearse(Map<String, String> connector) {
        var rehearsal = new Thread(
                () -> {
                    var publisher = new Publisher(kafka, published);
                    try {
                        Engine.rehearse(connector, publisher);
                    } catch (InterruptedException _) {
                        Thread.currentThread().interrupt();
                    } finally {
                        publisher.close();
                    }
                },
                "relay-rehearsal");
        rehearsal.setDaemon(true);
        rehearsal.start();
    }

    /** The lock goes first: whoever takes it evicts this reader, and need not wait for a stuck engine to stop. */
    @Override
    protected void finish() {
        Running stopping = running;
        running = null;
        standingBy = false;
        if (lock != null) {
            lock.close();
            lock = null;
        }
        if (stopping != null) {
            if (stopping.publisher().silence().compareTo(STUCK_AFTER) > 0) {
                stopping.publisher().close();
            }
            stopping.source().stop();
            stopping.publisher().close();
        }
    }

    private boolean isFlowing() {
        Running current = running;
        return current != null && current.source().isFlowing() && !onProbation;
    }

    @Override
    public boolean isHealthy() {
        return super.isHealthy() && (standingBy || isFlowing());
    }
}
