package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.table.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts a table's read-only columns side by side, unless items take its rows by their ids. An item that searches or walks the
 * table then finds a row at one address and in one cache line, and reads four fields in one access.
 */
final class ColumnInterleaving {
    private static final int LANES = 4;

    private final Graph graph;
    private final Dominators dominators;
    private final Map<Node, Node> replacements = new HashMap<>();

    private ColumnInterleaving(Graph graph) {
        this.graph = graph;
        dominators = new Dominators(graph);
    }

    static void run(Graph graph) {
        List<Node> accesses = graph.nodes().stream()
                .filter(node -> node.op().accessesMemory() && columnOf(node) != null)
                .toList();
        Set<Node> written = accesses.stream()
                .filter(access -> !access.is(Op.LOAD))
                .map(access -> access.input(0))
                .collect(Collectors.toSet());
        Map<List<Object>, List<Node>> groups = new LinkedHashMap<>();
        for (Node access : accesses) {
            int bytes = access.input(0).target().element().bytes();
            if (bytes >= Integer.BYTES && !written.contains(access.input(0))) {
                groups.computeIfAbsent(
                                List.of(requireNonNull(columnOf(access)).place().table(), bytes),
                                unused -> new ArrayList<>())
                        .add(access);
            }
        }
        groups.values().removeIf(loads -> loads.stream().anyMatch(ColumnInterleaving::followsId));
        if (!groups.isEmpty()) {
            ColumnInterleaving pass = new ColumnInterleaving(graph);
            groups.values().forEach(pass::interleave);
            graph.replace(pass.replacements);
            Simplifier.run(graph);
        }
    }

    private static Column.@Nullable Of columnOf(Node access) {
        HostPath.Packed packed = access.packedColumn();
        return packed != null && packed.column() instanceof Column.Of column ? column : null;
    }

    private static boolean followsId(Node load) {
        return Traversals.reachable(
                        List.of(load.input(1)),
                        Node::inputs,
                        node -> node.isLeaf() || node.is(Op.ADD) || node.is(Op.SUB) || node.is(Op.MUL))
                .stream()
                .anyMatch(node -> node.is(Op.ITEM));
    }

    private void interleave(List<Node> loads) {
        List<Column.Of> columns = loads.stream()
                .map(load -> requireNonNull(columnOf(load)))
                .distinct()
                .toList();
        if (columns.size() == 1) {
            return;
        }
        Memory first = loads.get(0).input(0).target();
        ElementType element = first.element().bytes() == Integer.BYTES ? ElementType.INT : ElementType.LONG;
        boolean inVectors = element == ElementType.INT && columns.size() > 2;
        int stride = inVectors ? (columns.size() + LANES - 1) / LANES * LANES : columns.size();
        HostPath path = new HostPath.Packed(
                requireNonNull(first.path().owner()),
                new Column.Interleaved(columns, element, stride),
                columns.get(0).place().table().name());
        Node table = graph.array(Memory.argument(path, element, false));
        Map<List<Object>, List<Node>> vectors = new HashMap<>();
        Function<Node, List<Object>> vectorInBlock =
                load -> List.of(load.block(), load.input(1), columns.indexOf(columnOf(load)) / LANES);
        Map<List<Object>, Set<Node>> lanesUsed = loads.stream()
                .collect(Collectors.groupingBy(
                        vectorInBlock, Collectors.mapping(load -> load.input(0), Collectors.toSet())));
        for (Node load : loads) {
            Builder builder = Builder.before(graph, load);
            int at = columns.indexOf(columnOf(load));
            Node bits;
            // Where all items read one row, an access costs by its width, and elsewhere by its cache lines.
            if (inVectors
                    && (requireNonNull(lanesUsed.get(vectorInBlock.apply(load))).size() > LANES / 2
                            || !isCounter(load.input(1)))) {
                List<Node> earlier =
                        vectors.computeIfAbsent(List.of(load.input(1), at / LANES), unused -> new ArrayList<>());
                Node vector = earlier.stream()
                        .filter(other -> dominators.dominates(other.block(), load.block()))
                        .findFirst()
                        .orElse(null);
                if (vector == null) {
                    vector = builder.add(
                            Op.LOAD_VECTOR, Type.VECTOR, null, table, index(builder, load, stride, at - at % LANES));
                    // No slice of a table is ever passed.
                    vector.prove(Proof.ALWAYS);
                    earlier.add(vector);
                }
                bits = Builder.before(graph, after(vector)).add(Op.LANE, Type.INT, at % LANES, vector);
            } else {
                bits = builder.load(table, index(builder, load, stride, at));
            }
            replacements.put(load, builder.fromBits(bits, load.type()).named(load.name()));
        }
    }

    /** Whether it is a loop's counter that starts and steps alike in all items. */
    private static boolean isCounter(Node row) {
        return Traversals.reachable(List.of(row), Node::inputs, node -> true).stream()
                .allMatch(node -> node.is(Op.PHI) || node.is(Op.ADD) || node.is(Op.INPUT) || node.isConstant());
    }

    /** A vector does not live past its block, where a barrier may follow. */
    private static Node after(Node node) {
        return node.block().nodes().get(node.block().nodes().indexOf(node) + 1);
    }

    /** The row exists, and the whole table has an int for its length. */
    private static Node index(Builder builder, Node load, int stride, int offset) {
        return proven(builder.binary(Op.ADD, proven(builder.binary(Op.MUL, load.input(1), stride)), offset));
    }

    private static Node proven(Node index) {
        if (index.is(Op.ADD) || index.is(Op.MUL)) {
            index.prove(Proof.ALWAYS);
        }
        return index;
    }
}
