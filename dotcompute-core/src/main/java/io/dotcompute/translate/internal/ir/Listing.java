package io.dotcompute.translate.internal.ir;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a graph, one node to a line. */
public final class Listing {
    private final Map<Node, String> values = new HashMap<>();
    private final List<Block> blocks;

    private Listing(Graph graph) {
        blocks = graph.blocks();
        graph.nodes().stream()
                .filter(node -> node.type() != Type.VOID)
                .forEach(node -> values.put(node, "v" + values.size()));
    }

    public static String of(Graph graph) {
        Listing listing = new Listing(graph);
        StringBuilder text = new StringBuilder();
        for (Block block : listing.blocks) {
            text.append(listing.label(block)).append(":\n");
            block.nodes()
                    .forEach(
                            node -> text.append("  ").append(listing.line(node)).append('\n'));
        }
        return text.toString();
    }

    private String line(Node node) {
        StringJoiner words = new StringJoiner(" ");
        if (node.type() != Type.VOID) {
            words.add(node.type() + " " + name(node) + " =");
        }
        words.add(node.op().toString());
        if (node.detail() != null) {
            words.add(node.detail().toString());
        }
        inputsOf(node).forEach(input -> words.add(name(input)));
        if (node.op().kind() == Op.Kind.EXIT) {
            node.block().successors().forEach(to -> words.add(label(to)));
        }
        if (node.proof() != Proof.NONE) {
            words.add(node.proof() == Proof.ALWAYS ? "[proven]" : "[proven at launch]");
        }
        return words.toString();
    }

    /** A phi's inputs are printed in the order of its predecessors in the listing. */
    private Stream<Node> inputsOf(Node node) {
        List<Block> sources = node.block().predecessors();
        return node.is(Op.PHI) && sources.size() == node.inputs().size()
                ? IntStream.range(0, sources.size())
                        .boxed()
                        .sorted(Comparator.comparingInt(edge -> blocks.indexOf(sources.get(edge))))
                        .map(node::input)
                : node.inputs().stream();
    }

    private String label(Block block) {
        return "b" + blocks.indexOf(block);
    }

    private String name(Node node) {
        return switch (node.op()) {
            case CONSTANT ->
                node.type() == Type.FLOAT
                        ? Float.toString(Float.intBitsToFloat((int) node.bits()))
                        : node.type() == Type.DOUBLE
                                ? Double.toString(Double.longBitsToDouble(node.bits()))
                                : Long.toString(node.bits());
            case INPUT -> node.detail(Input.class).name();
            case ARRAY, ITEM, ON_CPU -> String.valueOf(node.detail());
            default -> values.getOrDefault(node, "?");
        };
    }
}
