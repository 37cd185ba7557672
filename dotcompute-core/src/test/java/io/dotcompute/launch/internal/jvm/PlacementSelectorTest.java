package io.dotcompute.launch.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlacementSelectorTest {
    private final PlacementSelector selector = new PlacementSelector();

    /** Runs launches of these costs, and gives the mean time of one. */
    private double meanNanos(int launches, long deviceNanos, long jvmNanos) {
        long total = 0;
        for (int i = 0; i < launches; i++) {
            boolean onJvm = selector.chooseJvm(1000, 1);
            selector.ran(onJvm, 1000, onJvm ? jvmNanos : deviceNanos, 1, jvmNanos / 1000.0);
            total += onJvm ? jvmNanos : deviceNanos;
        }
        return (double) total / launches;
    }

    @Test
    void onceWarmItCostsLittleMoreThanTheFasterSide() {
        meanNanos(30, 40_000, 2000);
        assertThat(selector.jvmLeads()).isTrue();
        assertThat(meanNanos(10_000, 40_000, 2000)).isBetween(2000.0, 2060.0);
    }

    @Test
    void itFollowsAJvmThatWarmsUpAndOneThatGetsBusy() {
        meanNanos(100, 40_000, 200_000);
        assertThat(selector.jvmLeads()).isFalse();
        meanNanos(500, 40_000, 2000);
        assertThat(selector.jvmLeads()).isTrue();
        meanNanos(100, 40_000, 400_000);
        assertThat(selector.jvmLeads()).isFalse();
    }

    @Test
    void aFarSlowerJvmIsTriedOnce() {
        assertThat(meanNanos(1000, 1_000_000, 1_000_000_000)).isEqualTo((999 * 1e6 + 1e9) / 1000);
    }

    @Test
    void anExcludedJvmIsNeverTried() {
        selector.excludeJvm(true);
        assertThat(meanNanos(1000, 1_000_000, 1_000_000_000)).isEqualTo(1e6);
    }

    @Test
    void underLoadItCountsTheSharedCoresAndTheDevicesQueue() {
        int load = 64 * Runtime.getRuntime().availableProcessors();
        meanNanos(100, 40_000, 10_000);
        assertThat(selector.jvmLeads()).isTrue();

        // Merged, the device takes 200 us. The JVM still takes 10 in a trial, but would take 640 if all went there.
        runUnder(load, 200_000);
        assertThat(selector.jvmLeads()).isFalse();

        runUnder(load, 2_000_000);
        assertThat(selector.jvmLeads()).isTrue();

        meanNanos(1, 40_000, 10_000);
        assertThat(selector.jvmLeads()).isTrue();
    }

    private void runUnder(int load, long deviceNanos) {
        for (int i = 0; i < 500; i++) {
            boolean onJvm = selector.chooseJvm(1000, load);
            selector.ran(onJvm, 1000, onJvm ? 10_000 : deviceNanos, load, 10);
        }
    }
}
