package io.dotcompute.translate.internal.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the values that a back end inlines into the expression of their only user, instead of assigning them to a
 * variable.
 */
public final class ExpressionInlining {
    private static final int MAX_DEPTH = 10;

    private final Set<Node> inlined = new HashSet<>();
    private final Map<Node, List<Node>> users;

    /** @param keepsNames whether a value that had a Java variable keeps it */
    public ExpressionInlining(Graph graph, boolean keepsNames) {
        users = graph.users();
        graph.blocks().forEach(block -> choose(block, keepsNames));
    }

    public boolean isInlined(Node node) {
        return inlined.contains(node);
    }

    public boolean isUsed(Node node) {
        return users.containsKey(node);
    }

    private void choose(Block block, boolean keepsNames) {
        record Place(int index, int depth) {}
        List<Node> nodes = block.nodes();
        Map<Node, Place> places = new HashMap<>();
        int nextEffect = nodes.size();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            List<Node> uses = users.getOrDefault(node, List.of());
            Node user = uses.size() == 1 ? uses.get(0) : null;
            boolean feedsPhi = user != null
                    && user.is(Op.PHI)
                    && user.block().predecessors().get(user.inputs().indexOf(node)) == block;
            Place place = feedsPhi
                    ? new Place(nodes.size(), 0)
                    : user == null || user.is(Op.PHI) || user.op().isCheck() ? null : places.get(user);
            boolean movable = place != null
                    && (node.op().kind() == Op.Kind.PURE || (node.is(Op.LOAD) && place.index <= nextEffect));
            if (place != null
                    && movable
                    && place.depth < MAX_DEPTH
                    && (!keepsNames || node.name() == null || feedsPhi)) {
                inlined.add(node);
                places.put(node, new Place(place.index, place.depth + 1));
            } else {
                places.put(node, new Place(i, 0));
            }
            if (node.op().writes() || node.isConvergent()) {
                nextEffect = i;
            }
        }
    }
}
