package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The code around the body of a coarsened kernel. Each work-group takes a run of the items, and each of its work-items
 * loops over every so many of those. Updates go to partial results, which the group applies once, at the end. No
 * barrier lies in the loop, so any number of items will do.
 *
 * @param dimensions of the launch
 */
public record CoarsenedLoop(int groupSize, int dimensions, List<Table> tables) {
    static final String NEXT_ITEM = "dc_next_item";
    private static final int MAX_UNROLLED_NODES = 60;
    private static final int PREFETCHED_ROUNDS = 4;

    /**
     * A partial result in local memory. That of a single element stays in a register until the loop ends.
     *
     * @param copies of each element, a power of two, so that neighbouring items seldom contend for one
     */
    public record Table(PartialResult result, int length, int copies) {
        public long bytes() {
            return (long) length * copies * result.kind().operand().bits() / Byte.SIZE;
        }
    }

    /** The statement that adds to a partial result, or null if this update has none. */
    @Nullable
    String update(Node update, ExpressionWriter expressions) {
        for (int t = 0; t < tables.size(); t++) {
            PartialResult result = tables.get(t).result;
            if (result.includes(update)) {
                String value = expressions.use(update.input(2)).inside(Expression.Level.ATOM);
                return result.index() != null
                        ? combineInto("dc_partial" + t, t, value)
                        : addToTable(
                                t, expressions.use(update.input(1)).cast("int").text(), value);
            }
        }
        return null;
    }

    /**
     * @param ids the declarations of the item's ids, from {@code dc_item}
     * @param body leaves an item by a jump to {@link #NEXT_ITEM}
     */
    String around(List<String> ids, String body, Graph graph, SymbolTable symbols, ExpressionWriter expressions) {
        List<String> before = new ArrayList<>(List.of("const int dc_local = (int) get_local_id(0);"));
        List<String> after = new ArrayList<>();
        List<String> last = new ArrayList<>();
        for (int t = 0; t < tables.size(); t++) {
            Table table = tables.get(t);
            Type type = table.result.kind().operand();
            Expression identity = Literals.of(type, table.result.kind().identity());
            int slots = table.length * table.copies;
            before.add("local " + type + " dc_table" + t + "[" + slots + "];");
            before.add(eachOf(slots) + " dc_table" + t + "[dc_k] = " + identity + ";");
            if (table.result.index() != null) {
                before.add(type + " dc_partial" + t + " = " + identity + ";");
                after.add(addToTable(t, "0", "dc_partial" + t) + ";");
            }
            last.addAll(apply(t, identity, symbols, expressions));
        }
        if (groupSize > 1) {
            Stream.of(before, after).forEach(lines -> lines.add("barrier(CLK_LOCAL_MEM_FENCE);"));
        }
        before.addAll(loopHead(graph));
        Stream.concat(prefetches(graph, symbols), ids.stream()).forEach(line -> before.add("  " + line));
        after.addAll(0, List.of("  " + NEXT_ITEM + ":;", "}"));
        after.addAll(last);
        return String.join("\n", before).indent(2)
                + body.indent(2)
                + String.join("\n", after).indent(2);
    }

    private List<String> loopHead(Graph graph) {
        String size = Integer.toString(groupSize);
        List<String> lines = new ArrayList<>(List.of(
                "const uint dc_share = ((uint) (dc_to - dc_from - 1) / (uint) get_num_groups(0) / " + size + " + 1) * "
                        + size + ";",
                "const long dc_first = dc_from + (long) get_group_id(0) * dc_share + dc_local;",
                "const int dc_left = (int) clamp(dc_to - dc_first, 0L, (long) dc_share);",
                "const int dc_rounds = (int) (((uint) dc_left + " + (groupSize - 1) + ") / " + size + ");"));
        // A GPU only reads at full speed if each work-item has several loads under way.
        if (groupSize > 1
                && graph.blocks().size() == 1
                && graph.nodes().size() <= MAX_UNROLLED_NODES
                && !waitsForLoads(graph)) {
            lines.add("#pragma unroll 8");
        }
        lines.add("for (int dc_round = 0; dc_round < dc_rounds; dc_round++) {");
        lines.add("  const int dc_item = (int) dc_first + dc_round * " + size + ";");
        return lines;
    }

    /** A driver does not move a load above a branch or an atomic, so unrolling would not start it any earlier. */
    private boolean waitsForLoads(Graph graph) {
        return graph.blocks().size() > 1
                || graph.has(node -> node.canFault()
                        || (node.op().isAtomic()
                                && tables.stream()
                                        .noneMatch(
                                                table -> table.result.index() != null && table.result.includes(node))));
    }

    /** For the arrays that every item reads at its own id, with no check left that could fail. */
    private Stream<String> prefetches(Graph graph, SymbolTable symbols) {
        Node id = graph.item(ItemQuery.Kind.GLOBAL_ID, 0);
        Predicate<Node> isId = index -> index.unwidened() == id;
        if (groupSize == 1
                || dimensions > 1
                || !waitsForLoads(graph)
                || graph.has(node -> node.is(Op.CHECK_INDEX)
                        && (isId.test(node.input(0)) || node.input(0).isConstant()))) {
            return Stream.empty();
        }
        return graph.entry().nodes().stream()
                .filter(node -> node.is(Op.LOAD)
                        && node.input(0).isLeaf()
                        && node.input(0).target().space() == Memory.Space.GLOBAL
                        && isId.test(node.input(1)))
                .map(load -> "if (dc_round + " + PREFETCHED_ROUNDS + " < dc_rounds) dc_prefetch(&"
                        + symbols.nameOf(load.input(0).target()) + "[dc_item + " + PREFETCHED_ROUNDS * groupSize
                        + "]);")
                .distinct();
    }

    /** An element that was never updated is left alone: it may lie past the array's end, or outside this chunk. */
    private List<String> apply(int t, Expression identity, SymbolTable symbols, ExpressionWriter expressions) {
        Table table = tables.get(t);
        Accumulation kind = table.result.kind();
        Node index = table.result.index();
        String bits = kind.operand().bits() == 64 ? "as_long(" : "as_int(";
        // Each work-item starts at another copy, and so in another bank.
        String copy =
                "dc_table" + t + "[dc_k * " + table.copies + " + ((dc_k + dc_copy) & " + (table.copies - 1) + ")]";
        return List.of(
                eachOf(table.length) + " {",
                "  " + kind.operand() + " dc_total = " + identity + ";",
                "  for (int dc_copy = 0; dc_copy < " + table.copies + "; dc_copy++) " + combineInto("dc_total", t, copy)
                        + ";",
                "  if (" + bits + "dc_total) != " + bits + identity + ")) " + AtomicFunctions.name(kind, "global")
                        + "(&"
                        + symbols.nameOf(table.result.array()) + "[" + (index == null ? "dc_k" : expressions.use(index))
                        + "], dc_total);",
                "}");
    }

    private String addToTable(int t, String index, String value) {
        Table table = tables.get(t);
        String slot = "dc_table" + t + "[" + index
                + (table.copies == 1 ? "" : " * " + table.copies + " + (dc_local & " + (table.copies - 1) + ")") + "]";
        return groupSize == 1
                ? combineInto(slot, t, value)
                : AtomicFunctions.name(table.result.kind().ofOperands(), "local") + "(&" + slot + ", " + value + ")";
    }

    private String combineInto(String target, int t, String value) {
        return target + " = " + AtomicFunctions.combine(tables.get(t).result.kind(), target, value);
    }

    private String eachOf(int count) {
        return "for (int dc_k = dc_local; dc_k < " + count + "; dc_k += " + groupSize + ")";
    }
}
