package io.paystream.cli.local;

import io.paystream.embedded.ChildProcess;
import io.paystream.embedded.Loopback;
import io.paystream.service.Service;
import io.paystream.service.Settings;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Each service in a JVM of its own, started by the launcher as in a deployment. */
final class ServiceProcesses implements ServiceHost {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private record Running(ChildProcess process, int managementPort) {}

    private final Path launcher;
    private final Path logFolder;
    private final Map<Service, Running> running = new ConcurrentHashMap<>();

    ServiceProcesses(Path launcher, Path logFolder) {
        this.launcher = launcher;
        this.logFolder = logFolder;
    }

    @Override
    public void start(Service service, Map<String, String> variables) {
        int port = Loopback.freePort();
        var command = new ProcessBuilder(launcher.toString(), service.name());
        command.environment().putAll(variables);
        command.environment().put(Settings.MANAGEMENT_PORT, Integer.toString(port));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        var process = new ChildProcess(command, logFolder.resolve(service.name() + ".log"));
        running.put(service, new Running(process, port));
        process.start();
    }

    @Override
    public void stop(Service service) {
        Running stopping = running.remove(service);
        if (stopping != null) {
            try (ChildProcess process = stopping.process()) {
                process.stop(PATIENCE);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void awaitHealthy() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        running.forEach((service, instance) -> {
            while (!isHealthy(instance.managementPort())) {
                if (!instance.process().isAlive() || System.nanoTime() - deadline > 0) {
                    throw new IllegalStateException(service.name() + " did not become healthy in a JVM of its own.");
                }
                LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
            }
        });
    }

    private static boolean isHealthy(int port) {
        try {
            var health = (HttpURLConnection) URI.create("http://" + Loopback.HOST + ":" + port + "/health")
                    .toURL()
                    .openConnection();
            health.setReadTimeout((int) PATIENCE.toMillis());
            return health.getResponseCode() == 200;
        } catch (IOException _) {
            return false;
        }
    }
}
