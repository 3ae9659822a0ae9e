package io.paystream.faults.schedule;

import io.paystream.faults.load.Channel;
import io.paystream.faults.load.Traffic;
import io.paystream.faults.rig.Node;
import io.paystream.faults.rig.Rig;
import io.paystream.faults.rig.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Plays the load and the faults together. Both follow the clock, but neither gets far ahead of the other, so faults
 * strike throughout the load however slow the machine is.
 */
public final class Conductor implements AutoCloseable {
    /** The mean time from one fault to the next. */
    private static final Duration BEAT = Duration.ofSeconds(6);

    // Faults that have fallen behind must not all strike at once.
    private static final Duration SHORTEST_GAP = Duration.ofSeconds(2);

    // How far the faults may be ahead of the payments. The second is for short runs.
    private static final double MAX_LEAD_IN_BEATS = 3;
    private static final double MAX_LEAD_SHARE = 0.2;
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration STANDSTILL_LIMIT = Duration.ofMinutes(5);
    private static final Duration RECOVERY_WAIT = Duration.ofSeconds(45);

    private final Traffic traffic;
    private final Striker striker;
    private final RelayWatch relays;
    private final Consumer<String> log;
    private final ExecutorService threads = Executors.newCachedThreadPool(Waiting.daemons("fault"));
    private final Set<Target> busy = ConcurrentHashMap.newKeySet();
    private final AtomicInteger unlifted = new AtomicInteger();
    private final AtomicInteger serverFaults = new AtomicInteger();
    private final List<Fault> struck = new CopyOnWriteArrayList<>();
    private final List<Takeover> takeovers = new CopyOnWriteArrayList<>();
    private final List<String> problems = new CopyOnWriteArrayList<>();
    private final AtomicLong lastFaultNanos = new AtomicLong();

    public Conductor(Rig rig, Channel channel, Traffic traffic, Consumer<String> log) {
        this.traffic = traffic;
        this.log = log;
        striker = new Striker(rig, channel, log);
        relays = new RelayWatch(rig);
    }

    /** Returns when all the load is begun and the last fault is lifted, with the {@link System#nanoTime} of the latter. */
    public long play(List<Fault> schedule) throws InterruptedException {
        int beats = Math.max(schedule.size(), 1);
        long lengthNanos = BEAT.toNanos() * beats;
        long startedNanos = System.nanoTime();
        long movedNanos = startedNanos;
        lastFaultNanos.set(startedNanos);
        int next = 0;
        for (double now = 0; next < schedule.size() || now < 1; Waiting.pause(TICK)) {
            now = (double) (System.nanoTime() - startedNanos) / lengthNanos;
            traffic.releaseUpTo(Math.min(now, (next + 1.0) / beats));
            if (next == schedule.size()) {
                continue;
            }
            Fault fault = schedule.get(next);
            boolean loadKeepsUp =
                    fault.share() - traffic.paidShare() <= Math.min(MAX_LEAD_IN_BEATS / beats, MAX_LEAD_SHARE);
            boolean due = now >= fault.share() && Waiting.since(movedNanos).compareTo(SHORTEST_GAP) >= 0;
            if (due && loadKeepsUp && busy.add(fault.target())) {
                begin(fault, ++next + "/" + schedule.size());
                movedNanos = System.nanoTime();
            } else if (Waiting.since(movedNanos).compareTo(STANDSTILL_LIMIT) > 0) {
                problems.add("The load came to a standstill after " + next + " faults");
                break;
            }
        }
        traffic.releaseUpTo(problems.isEmpty() ? 1 : 0);
        if (!Waiting.until(() -> unlifted.get() == 0, STANDSTILL_LIMIT)) {
            problems.add("A fault could not be lifted");
        }
        return lastFaultNanos.get();
    }

    private void begin(Fault fault, String place) {
        unlifted.incrementAndGet();
        if (fault.target() == Target.POSTGRES || fault.target() == Target.KAFKA) {
            serverFaults.incrementAndGet();
        }
        threads.execute(() -> {
            try {
                List<Node> victims = strike(fault, place);
                // If it takes longer, the next fault finds it weak. The verdict asks for health in the end.
                Waiting.until(() -> victims.stream().allMatch(Node::isReady), RECOVERY_WAIT);
            } catch (IOException | RuntimeException e) {
                problems.add("Fault " + place + ", " + fault + ", failed: " + e);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            } finally {
                busy.remove(fault.target());
            }
        });
    }

    private List<Node> strike(Fault fault, String place) throws IOException, InterruptedException {
        var lifted = new AtomicBoolean();
        try {
            List<Node> victims = striker.nodesOf(fault.target());
            if (fault.kind() != Kind.KILL_ALL && !victims.isEmpty()) {
                // Striking the standby would prove little.
                Optional<Node> reader = fault.target() == Target.RELAY ? relays.reader() : Optional.empty();
                reader.ifPresent(relay -> threads.execute(() -> timeTakeover(relay, lifted)));
                victims = List.of(reader.orElse(fault.choose(victims)));
            }
            log.accept(String.format(
                    Locale.ROOT,
                    "%s %s %s (%.0f%% paid)",
                    place,
                    fault,
                    victims.stream().map(Node::name).toList(),
                    traffic.paidShare() * 100));
            striker.strike(fault, victims);
            struck.add(fault);
            return victims;
        } finally {
            lifted.set(true);
            lastFaultNanos.set(System.nanoTime());
            unlifted.decrementAndGet();
        }
    }

    private void timeTakeover(Node relay, AtomicBoolean lifted) {
        int serverFaultsBefore = serverFaults.get();
        boolean calm = !busy.contains(Target.POSTGRES) && !busy.contains(Target.KAFKA);
        try {
            relays.timeTakeover(relay, lifted::get).ifPresent(length -> {
                takeovers.add(new Takeover(length, calm && serverFaults.get() == serverFaultsBefore));
                log.accept("the other relay took over from " + relay.name() + " after " + length.toMillis() + " ms");
            });
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    public List<Fault> struck() {
        return List.copyOf(struck);
    }

    public List<Takeover> takeovers() {
        return List.copyOf(takeovers);
    }

    /** Why the schedule was not played in full. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
