package io.paystream.faults.schedule;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * One entry of the schedule.
 *
 * @param share how far through the run it strikes, from 0 to 1
 * @param pick chooses among instances or topics
 */
public record Fault(double share, Target target, Kind kind, Duration length, int pick) {
    /** A seed always gives the same faults. Each target gets its turn in every round, and goes through all its kinds. */
    public static List<Fault> schedule(long seed, int count, boolean streaming) {
        var dice = new Random(seed);
        Map<Target, Deque<Kind>> decks = new EnumMap<>(Target.class);
        List<Target> round = new ArrayList<>(List.of(Target.values()));
        List<Fault> faults = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (i % round.size() == 0) {
                reorder(round, dice);
            }
            Target target = round.get(i % round.size());
            Deque<Kind> deck = decks.computeIfAbsent(target, _ -> new ArrayDeque<>());
            if (deck.isEmpty()) {
                List<Kind> kinds = new ArrayList<>(target.kinds(streaming));
                Collections.shuffle(kinds, dice);
                deck.addAll(kinds);
            }
            Kind kind = deck.pop();
            faults.add(new Fault(
                    (i + dice.nextDouble()) / count, target, kind, kind.drawLength(dice), dice.nextInt(1 << 20)));
        }
        return faults;
    }

    /** Those that ended the last round do not begin the next, since they are still recovering. */
    private static void reorder(List<Target> round, Random dice) {
        List<Target> latest = List.copyOf(round.subList(round.size() - 2, round.size()));
        do {
            Collections.shuffle(round, dice);
        } while (!Collections.disjoint(latest, round.subList(0, 2)));
    }

    <T> T choose(List<T> options) {
        return options.get(pick % options.size());
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%s %s for %.1f s", target, kind, length.toMillis() / 1000.0)
                .toLowerCase(Locale.ROOT)
                .replace('_', ' ');
    }
}
