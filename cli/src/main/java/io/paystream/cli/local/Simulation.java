package io.paystream.cli.local;

import io.paystream.core.common.Json;
import io.paystream.service.Service;
import io.paystream.simulators.all.Simulators;
import io.paystream.simulators.wire.Callback;
import io.paystream.simulators.wire.SimulatorServer;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The simulators of a local stack, and a loopback address at which another process can have them play a payer. */
public final class Simulation implements AutoCloseable {
    /** The content of {@code simulators.json}. The accounts' ids are by method. */
    private record Saved(String payerUrl, Map<String, String> accounts) {}

    private final Simulators simulators;
    private @Nullable SimulatorServer payer;

    private Simulation(Simulators simulators) {
        this.simulators = simulators;
    }

    public static Simulation startIf(boolean wanted) {
        return startIf(wanted, Service.systemClock());
    }

    /** The clock must be the gateway's, since channels refuse a request that was signed at another time. */
    public static Simulation startIf(boolean wanted, Clock clock) {
        return new Simulation(wanted ? Simulators.start(clock) : Simulators.NONE);
    }

    /** Such a folder goes on simulating, or its accounts would take their made-up keys to the vendors' sandboxes. */
    public static boolean hasRunIn(Path folder) {
        return Files.exists(fileIn(folder));
    }

    /** Has the simulators of the stack that runs on this folder pay a session, as the API shows it. */
    public static void pay(Path folder, String method, JsonNode session) {
        Saved saved = PrivateJson.read(fileIn(folder), Saved.class)
                .orElseThrow(() -> new IllegalStateException("No channel is simulated. Start dev with --simulate."));
        HttpResponse<String> answer =
                new Callback(saved.payerUrl() + method, Map.of(), Json.MAPPER.writeValueAsBytes(session)).send();
        if (answer.statusCode() != 200) {
            throw new IllegalStateException(answer.body());
        }
    }

    public Simulators simulators() {
        return simulators;
    }

    /** Call once the API runs, and before the workers do. */
    void prepare(Path folder, Gateway gateway) {
        if (simulators.all().isEmpty()) {
            return;
        }
        Map<String, String> earlier = PrivateJson.read(fileIn(folder), Saved.class)
                .map(Saved::accounts)
                .orElse(Map.of());
        Map<String, String> accounts = new SimulatedAccounts(gateway).prepare(simulators, earlier);
        payer = new SimulatorServer(this::playPayer);
        PrivateJson.write(fileIn(folder), new Saved(payer.url() + "/", accounts));
    }

    private SimulatorServer.Response playPayer(SimulatorServer.Request request) {
        try {
            simulators.of(request.uri().getPath().substring(1)).pay(Json.MAPPER.readTree(request.body()));
            return SimulatorServer.Response.of(200, "text/plain", "Paid");
        } catch (IllegalStateException | IllegalArgumentException e) {
            return SimulatorServer.Response.of(
                    409, "text/plain; charset=utf-8", "It cannot be paid: " + e.getMessage());
        }
    }

    private static Path fileIn(Path folder) {
        return folder.resolve("simulators.json");
    }

    @Override
    public void close() {
        if (payer != null) {
            payer.close();
        }
        simulators.close();
    }
}
