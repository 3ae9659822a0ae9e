package io.paystream.faults.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.embedded.ChildProcess;
import io.paystream.embedded.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The instances of the services, each run by the distribution's launcher as an operator would. */
public final class Services {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Workspace workspace;
    private final Path launcher;
    private final int postgresPort;
    private final Map<String, String> variables = new HashMap<>();
    private final Map<Role, List<Node>> instances = new ConcurrentHashMap<>();
    private final List<String> apiUrls = new ArrayList<>();

    Services(Workspace workspace, Path distribution, int postgresPort) {
        this.workspace = workspace;
        this.launcher = distribution.resolve("bin/paystream");
        this.postgresPort = postgresPort;
        variables.put("PAYSTREAM_HOST", Loopback.HOST);
        variables.put("PAYSTREAM_LOG_FORMAT", "text");
        variables.put("PAYSTREAM_PUBLIC_URL", "https://pay.example.com");
        variables.put("PAYSTREAM_WEBHOOK_ALLOWED_NETWORKS", Loopback.HOST);
        variables.put("PAYSTREAM_JAVA_OPTS", String.join(" ", Node.JVM_OPTIONS));
    }

    /** A change holds for the instances that are started afterwards. */
    public Map<String, String> variables() {
        return variables;
    }

    public List<Node> of(Role role) {
        return instances.getOrDefault(role, List.of());
    }

    public List<String> apiUrls() {
        return List.copyOf(apiUrls);
    }

    void add(Role role) throws IOException {
        Node node = launch(role, role.command() + "-" + (of(role).size() + 1), Map.of());
        instances.computeIfAbsent(role, _ -> new CopyOnWriteArrayList<>()).add(node);
    }

    /** Starts an instance with some variables of its own. Nothing waits for it or starts it again. */
    public Node launch(Role role, String name, Map<String, String> own) throws IOException {
        Link link = workspace.open(() -> new Link(postgresPort));
        int healthPort = Loopback.freePort();
        ProcessBuilder command = command(role.command());
        Map<String, String> environment = command.environment();
        environment.put("PAYSTREAM_DATABASE_PORT", Integer.toString(link.port()));
        environment.put("PAYSTREAM_MANAGEMENT_PORT", Integer.toString(healthPort));
        if (role == Role.API) {
            int port = Loopback.freePort();
            environment.put("PAYSTREAM_PORT", Integer.toString(port));
            apiUrls.add(url(port));
        }
        environment.putAll(own);
        ChildProcess process = workspace.open(() -> new ChildProcess(command, workspace.log(name)));
        process.start();
        return new Node(name, process, link, () -> isHealthy(healthPort));
    }

    /** Runs a command to its end, and gives what it printed. */
    String run(String... arguments) throws IOException, InterruptedException {
        Path errors = workspace.log(arguments[0]);
        Process process = command(arguments).redirectError(errors.toFile()).start();
        workspace.open(() -> (AutoCloseable) process::destroyForcibly);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException("paystream " + arguments[0] + " failed: " + Files.readString(errors));
        }
        return output.strip();
    }

    private ProcessBuilder command(String... arguments) {
        var command = new ProcessBuilder(launcher.toString());
        command.command().addAll(List.of(arguments));
        // The caller's variables may name a real deployment.
        command.environment().keySet().removeIf(name -> name.startsWith("PAYSTREAM_"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().putAll(variables);
        return command;
    }

    private static boolean isHealthy(int port) {
        var request = HttpRequest.newBuilder(URI.create(url(port) + "/health"))
                .timeout(Duration.ofSeconds(10))
                .build();
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200;
        } catch (IOException _) {
            return false;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static String url(int port) {
        return "http://" + Loopback.HOST + ":" + port;
    }
}
