package io.dotcompute.translate.internal.ir;

import io.dotcompute.error.internal.Throwables;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.List;

/** Decides which stage runs next, once every item has requested one. */
public record GridStages(List<Node> gridBarriers, FaultSites sites) {
    /**
     * The next stage, or an exception if the items disagree.
     *
     * @param requested bit {@code n + 1} is set if an item requested stage {@code n}, which is -1 if it ended
     */
    public int next(long requested) {
        int stage = Math.max(62 - Long.numberOfLeadingZeros(requested), LaunchPlan.DONE);
        if (Long.bitCount(requested) > 1) {
            throw Throwables.rethrow(sites.exception(sites.numberOf(gridBarriers.get(stage - 1)), new long[0], ""));
        }
        return stage;
    }
}
