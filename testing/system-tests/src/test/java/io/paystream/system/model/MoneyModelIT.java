package io.paystream.system.model;

import static io.paystream.system.harness.Concurrently.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.system.harness.Deployment;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Random steps on a few merchants from many threads at once, against {@link MerchantModel}. Repeat a run's steps with
 * {@code -Dpaystream.seed=N}; how they interleave is still up to the machine.
 */
class MoneyModelIT {
    private static final int ROUNDS = 3;
    private static final int THREADS = 12;
    private static final int STEPS = 12;

    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    @Test
    void concurrentPaymentsChargesRefundsDisputesFailuresAndSettlementsComeToWhatTheModelSays() {
        long seed = Long.getLong("paystream.seed", System.nanoTime());
        System.out.println("Money model: -Dpaystream.seed=" + seed);
        var random = new Random(seed);
        List<Player> players = List.of(
                new Player(gateway, 0, "{}"),
                new Player(gateway, 60, "{'limits': [{'currency': 'USD', 'minimum_minor': 500, 'keep_minor': 3000}]}"),
                new Player(gateway, 2999, "{'reserve_bps': 1250, 'reserve_days': 30}"));
        players.forEach(player -> player.sell(1000, false));

        for (int round = 0; round < ROUNDS; round++) {
            long[] seeds = random.longs(THREADS).toArray();
            together(THREADS, thread -> {
                var steps = new Random(seeds[thread]);
                IntStream.range(0, STEPS)
                        .forEach(_ -> players.get(steps.nextInt(players.size())).step(steps));
                return thread;
            });
            var endings = new Random(random.nextLong());
            for (Player player : players) {
                player.finishSettlements(endings);
                player.assertAgreesWithModel();
            }
        }
        for (Player player : players) {
            player.refundTheRestOneByOne();
            player.assertAgreesWithModel();
            System.out.println("Money model: " + player.tally());
        }

        assertThat(gateway.violations()).isEmpty();
    }
}
