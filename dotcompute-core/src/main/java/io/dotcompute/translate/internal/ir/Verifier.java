package io.dotcompute.translate.internal.ir;

import java.util.HashSet;
import java.util.Set;

/** Checks the graph's invariants, so that a bug in a pass is caught before a driver compiles its output. */
public final class Verifier {
    private final Graph graph;
    private final Dominators dominators;
    private final Set<Node> defined = new HashSet<>();

    private Verifier(Graph graph) {
        this.graph = graph;
        dominators = new Dominators(graph);
    }

    public static void verify(Graph graph) {
        Verifier verifier = new Verifier(graph);
        graph.blocks().forEach(verifier::verifyBlock);
        graph.blocks().forEach(verifier::verifyPhis);
    }

    private void verifyBlock(Block block) {
        int successors = switch (block.exit().op()) {
            case JUMP -> 1;
            case BRANCH -> 2;
            default -> 0;
        };
        require(block.successors().size() == successors, "edges that do not fit the exit", block.exit());
        for (Node node : block.nodes()) {
            require(node.block() == block, "a node in the wrong block", node);
            require((node.op().kind() == Op.Kind.EXIT) == (node == block.exit()), "a misplaced exit", node);
            if (!node.is(Op.PHI)) {
                node.inputs().forEach(input -> require(isAvailable(input, block), "a use before its definition", node));
            }
            require(typesAgree(node), "operands of different types", node);
            defined.add(node);
        }
    }

    private void verifyPhis(Block block) {
        for (Node phi : block.phis()) {
            require(phi.inputs().size() == block.predecessors().size(), "a phi that does not fit its edges", phi);
            for (int i = 0; i < phi.inputs().size(); i++) {
                require(isAvailable(phi.input(i), block.predecessors().get(i)), "a phi of an undefined value", phi);
            }
        }
    }

    private static boolean typesAgree(Node node) {
        return switch (node.op()) {
            case PHI, ADD, SUB, MUL, DIV, REM, FLOOR_MOD, NEG, AND, OR, XOR, MIN, MAX, ABS, NOT ->
                node.inputs().stream().allMatch(input -> input.type() == node.type());
            case COMPARE, CHECK_INDEX -> node.input(0).type() == node.input(1).type();
            case BRANCH -> node.input(0).type() == Type.BOOL;
            case STORE -> node.input(2).type() == Type.of(node.input(0).target().element());
            default -> true;
        };
    }

    private boolean isAvailable(Node value, Block block) {
        return value.isLeaf() || (defined.contains(value) && dominators.dominates(value.block(), block));
    }

    private void require(boolean holds, String problem, Node node) {
        if (!holds) {
            throw new IllegalStateException("The compiler made " + problem + " (" + node.op() + " at " + node.position()
                    + "):\n" + Listing.of(graph));
        }
    }
}
