package io.dotcompute.translate.internal.race;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.error.DataRaceException;
import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.translate.internal.CheckBudget;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shadow memory drops most accesses. It must still find a conflict exactly when comparing all pairs does. */
@Tag("host")
class ShadowMemoryTest {
    private static final int GROUP = 96;
    private static final int[] LANES = {0, 1, 2, 32, 33, 64};
    private static final List<AccessSite> SITES = List.of(
            new AccessSite(Op.LOAD, null, null),
            new AccessSite(Op.STORE, null, null),
            new AccessSite(Op.ATOMIC, AtomicUpdate.ADD, null),
            new AccessSite(Op.ATOMIC, AtomicUpdate.MAX, null),
            new AccessSite(Op.ACCUMULATE, AtomicUpdate.ADD, null));

    private record Access(int item, int site, int value, int groupBarriers, int laneBarriers) {}

    private static final class Budget implements CheckBudget {
        long reserved;

        @Override
        public void reserve(long bytes) {
            reserved += bytes;
        }

        @Override
        public void checkTime() {}
    }

    private static ShadowMemory oneElement(int groups, boolean local, boolean subGroups, Budget budget) {
        return new ShadowMemory(
                "kernel",
                SITES,
                List.of(new TracedArray("a", local, new int[1], 0, 1, List.of())),
                new ItemOrder(new Grid(1, groups * GROUP, 1, 1, GROUP, 1, 1, 0), true),
                subGroups,
                budget);
    }

    private static boolean conflict(Access a, Access b, boolean local) {
        boolean ordered = a.item / GROUP != b.item / GROUP
                ? local
                : a.item == b.item
                        || a.groupBarriers != b.groupBarriers
                        || (a.item / 32 == b.item / 32 && a.laneBarriers != b.laneBarriers);
        return !ordered && (!SITES.get(a.site).mayOverlap(SITES.get(b.site)) || (a.site == 1 && a.value != b.value));
    }

    /** Returns whether it ended in a conflict. */
    private static boolean compare(int seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        boolean local = random.nextBoolean();
        boolean subGroups = random.nextBoolean();
        Op[] barriers = subGroups ? new Op[] {Op.BARRIER, Op.LANE_BARRIER, Op.SHUFFLE} : new Op[] {Op.BARRIER};
        int[] sites = random.ints(2, 0, SITES.size()).toArray();
        int rarity = 2 + random.nextInt(8);
        ShadowMemory shadow = oneElement(2, local, subGroups, new Budget());
        List<Access> all = new ArrayList<>();
        int held = 0;
        int groupBarriers = 0;
        int laneBarriers = 0;
        for (int phase = 0; phase < 8; phase++) {
            for (int lane : LANES) {
                while (random.nextInt(rarity) == 0) {
                    int site = sites[random.nextInt(5) == 0 ? 1 : 0];
                    int value = random.nextInt(5) == 0 ? 1 - held : held;
                    Access access = new Access(phase / 4 * GROUP + lane, site, value, groupBarriers, laneBarriers);
                    boolean expected = all.stream().anyMatch(earlier -> conflict(earlier, access, local));
                    boolean found = false;
                    try {
                        shadow.access(0, 0, site == 1 && value != held, site, access.item);
                    } catch (DataRaceException e) {
                        found = true;
                    }
                    all.add(access);
                    assertThat(found).as("seed %d: %s", seed, all).isEqualTo(expected);
                    if (found) {
                        return true;
                    }
                    held = site == 1 ? value : held;
                }
            }
            Op barrier = barriers[random.nextInt(barriers.length)];
            shadow.barrier(barrier);
            groupBarriers += barrier == Op.BARRIER ? 1 : 0;
            laneBarriers += barrier == Op.LANE_BARRIER ? 1 : 0;
        }
        return false;
    }

    @Test
    void findsAConflictAtTheSameAccessAsAComparisonOfAllPairs() {
        int conflicts = 0;
        for (int seed = 0; seed < 50_000; seed++) {
            conflicts += compare(seed) ? 1 : 0;
        }
        assertThat(conflicts).isBetween(5_000, 45_000);
    }

    @Test
    void repeatedAccessesToAnElementTakeNoMoreMemory() {
        Budget budget = new Budget();
        int groups = 100;
        ShadowMemory shadow = oneElement(groups, false, true, budget);
        shadow.access(0, 0, false, 0, 0);
        long firstPage = budget.reserved;
        for (int step = 0; step < 10_000; step++) {
            shadow.access(0, 0, step % 3 == 1, step % 3, 0);
        }
        shadow.gridBarrier();
        for (int item = 0; item < groups * GROUP; item++) {
            shadow.access(0, 0, false, 0, item);
        }
        assertThat(budget.reserved).isPositive().isEqualTo(firstPage);
    }
}
