package io.dotcompute.launch.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlacementSelectorTest {
    private final PlacementSelector race = new PlacementSelector();

    /** Runs launches of these costs, and gives the mean time of one. */
    private double meanNanos(int launches, long deviceNanos, long jvmNanos) {
        long total = 0;
        for (int i = 0; i < launches; i++) {
            boolean onJvm = race.chooseJvm(1000);
            race.ran(onJvm, 1000, onJvm ? jvmNanos : deviceNanos);
            total += onJvm ? jvmNanos : deviceNanos;
        }
        return (double) total / launches;
    }

    @Test
    void onceWarmItCostsLittleMoreThanTheFasterSide() {
        meanNanos(30, 40_000, 2000);
        assertThat(race.jvmLeads()).isTrue();
        assertThat(meanNanos(10_000, 40_000, 2000)).isBetween(2000.0, 2060.0);
    }

    @Test
    void itFollowsAJvmThatWarmsUpAndOneThatGetsBusy() {
        meanNanos(100, 40_000, 200_000);
        assertThat(race.jvmLeads()).isFalse();
        meanNanos(500, 40_000, 2000);
        assertThat(race.jvmLeads()).isTrue();
        meanNanos(100, 40_000, 400_000);
        assertThat(race.jvmLeads()).isFalse();
    }

    @Test
    void aFarSlowerJvmIsTriedOnce() {
        assertThat(meanNanos(1000, 1_000_000, 1_000_000_000)).isEqualTo((999 * 1e6 + 1e9) / 1000);
    }

    @Test
    void anExcludedJvmIsNeverTried() {
        race.excludeJvm(true);
        assertThat(meanNanos(1000, 1_000_000, 1_000_000_000)).isEqualTo(1e6);
    }
}
