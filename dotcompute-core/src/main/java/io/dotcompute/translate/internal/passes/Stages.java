package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import java.util.List;

/**
 * A kernel cut at its barriers into graphs that each run to the next one. What an item needs afterwards waits in an array.
 *
 * @param cuts the barrier that stage {@code n + 1} follows is at {@code n}
 * @param exchange if the cuts are meetings: an item's value, lane and result, for the runtime to pass between lanes
 */
public record Stages(List<Graph> graphs, List<Node> cuts, Memory exchange) {}
