package io.dotcompute.translate.internal.passes;

import io.dotcompute.kernel.internal.TensorCore;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import java.util.List;

/**
 * A kernel split at its barriers into graphs that each run up to the next barrier. Values that live across a barrier
 * are saved in an array.
 *
 * @param cuts the barriers: element {@code n} comes just before stage {@code n + 1}
 * @param exchange for work-group barriers: an item's value, lane and result, which the runtime passes between lanes
 */
public record Stages(List<Graph> graphs, List<Node> cuts, Memory exchange) {
    /** Where a barrier's results start in the exchange array, after its operands. */
    public static final int FIRST_RESULT = TensorCore.OPERANDS;
}
