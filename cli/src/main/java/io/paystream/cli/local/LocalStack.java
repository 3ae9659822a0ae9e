package io.paystream.cli.local;

import io.paystream.api.ApiService;
import io.paystream.embedded.EmbeddedStack;
import io.paystream.embedded.PostgresServer;
import io.paystream.notifier.NotifierWorker;
import io.paystream.relay.OutboxRelay;
import io.paystream.service.Service;
import io.paystream.service.Settings;
import io.paystream.settle.SettleWorker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** Postgres, Kafka and the seeded services on loopback. It stops with the JVM, in order. */
public final class LocalStack implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final List<Service> WORKERS =
            List.of(OutboxRelay.SERVICE, SettleWorker.SERVICE, NotifierWorker.SERVICE);

    private final Path folder;
    private final boolean throwAway;
    private final EmbeddedStack servers;
    private final Gateway gateway;
    private ServiceHost host;
    private Map<String, String> variables = Map.of();
    private @Nullable DevInfo info;
    private boolean closed;

    private LocalStack(Path folder, boolean throwAway, Clock clock) {
        this.gateway = new Gateway(clock);
        this.host = gateway;
        this.folder = folder;
        this.throwAway = throwAway;
        this.servers = EmbeddedStack.start(folder);
    }

    /** Returns once a payment would go all the way through. Port 0 takes any free one. */
    public static LocalStack start(Path folder, int port, Simulation simulation, Clock clock) {
        return start(folder, port, false, simulation, clock);
    }

    public static LocalStack startThrowAway() {
        return startThrowAway(Simulation.startIf(false));
    }

    public static LocalStack startThrowAway(Simulation simulation) {
        try {
            return start(Files.createTempDirectory("paystream-"), 0, true, simulation, Service.systemClock());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LocalStack start(Path folder, int port, boolean throwAway, Simulation simulation, Clock clock) {
        int freePort = requireFree(port, folder);
        var stack = new LocalStack(folder, throwAway, clock);
        Runtime.getRuntime().addShutdownHook(new Thread(stack::close, "shutdown"));
        try {
            stack.startServices(freePort, simulation);
            return stack;
        } catch (RuntimeException e) {
            stack.close();
            throw e;
        }
    }

    public DevInfo info() {
        return Objects.requireNonNull(info);
    }

    public static boolean hasRunIn(Path folder) {
        return Files.exists(folder.resolve(Seed.TENANT_FILE));
    }

    public String signInHint() {
        return DevSignIn.hint(gateway, info().baseUrl());
    }

    /** Moves each service to a JVM of its own. Postgres and Kafka stay. */
    public synchronized void separateServices(Path launcher) {
        host.close();
        host = new ServiceProcesses(launcher, folder);
        host.start(ApiService.SERVICE, variables);
        startWorkers();
    }

    /** Starts all services but the API, and waits until all are healthy. */
    public synchronized void startWorkers() {
        WORKERS.forEach(service -> host.start(service, variables));
        host.awaitHealthy();
    }

    public synchronized void stopWorkers() {
        WORKERS.forEach(host::stop);
    }

    public PostgresServer postgres() {
        return servers.postgres();
    }

    // Synchronized, so that a Ctrl-C in the middle waits and then stops everything.
    private synchronized void startServices(int port, Simulation simulation) {
        DevInfo.remove(folder);
        Seed.Secrets secrets = Seed.secretsIn(folder);
        String baseUrl = "http://" + HOST + ":" + port;
        variables = variables(servers.postgres(), port, baseUrl, secrets.masterKey());
        variables.putAll(simulation.simulators().variables());

        // The API needs only Postgres, so it starts while Kafka still does.
        gateway.start(ApiService.SERVICE, variables);
        Seed.Tenant tenant = Seed.tenantIn(folder, secrets, gateway);
        simulation.prepare(folder, gateway);
        String kafka = servers.kafka().bootstrapServers();
        variables.put("PAYSTREAM_KAFKA_BOOTSTRAP", kafka);
        startWorkers();

        info = new DevInfo(
                baseUrl,
                tenant.adminKey(),
                tenant.apiKey(),
                tenant.appId(),
                tenant.merchantId(),
                secrets.fakeSecret(),
                servers.postgres().url(),
                kafka,
                ProcessHandle.current().pid());
        info.writeTo(folder);
    }

    /** The user's own variables count, except those that say where things are. */
    private static Map<String, String> variables(PostgresServer postgres, int port, String baseUrl, String masterKey) {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.remove(Settings.MANAGEMENT_PORT);
        variables.putIfAbsent(Settings.PUBLIC_URL, baseUrl);
        variables.merge(
                "PAYSTREAM_WEBHOOK_ALLOWED_NETWORKS",
                "127.0.0.0/8,::1",
                (own, loopback) -> own.isBlank() ? loopback : own + "," + loopback);
        variables.put("PAYSTREAM_HOST", HOST);
        variables.put("PAYSTREAM_PORT", Integer.toString(port));
        variables.put("PAYSTREAM_DATABASE_HOST", postgres.host());
        variables.put("PAYSTREAM_DATABASE_PORT", Integer.toString(postgres.port()));
        variables.put("PAYSTREAM_DATABASE_NAME", postgres.database());
        variables.put("PAYSTREAM_DATABASE_USER", postgres.user());
        variables.put(Settings.DATABASE_PASSWORD, postgres.password());
        variables.put(Settings.MASTER_KEY, masterKey);
        variables.put("PAYSTREAM_KAFKA_PARTITIONS", "1");
        variables.put("PAYSTREAM_KAFKA_REPLICAS", "1");
        return variables;
    }

    private static int requireFree(int port, Path folder) {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("--port must be from 0 to 65535.");
        }
        try (var probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new IllegalStateException(DevInfo.ofRunning(folder)
                    .map(other -> "Paystream is already running on the data folder " + folder + ", at "
                            + other.baseUrl() + " as process " + other.pid() + ".")
                    .orElse("Port " + port + " cannot be used (" + e.getMessage() + "). Choose another with --port."));
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        ServiceHost services = host;
        try (servers;
                services) {
            DevInfo.remove(folder);
        } finally {
            if (throwAway) {
                FileSystemUtils.deleteRecursively(folder.toFile());
            }
        }
    }
}
