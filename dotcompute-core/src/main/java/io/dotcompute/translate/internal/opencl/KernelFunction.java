package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one {@code kernel} function. */
final class KernelFunction {
    private static final Map<ItemQuery.Kind, String> QUERIES = Map.of(
            ItemQuery.Kind.GLOBAL_ID,
            "get_global_id",
            ItemQuery.Kind.LOCAL_ID,
            "get_local_id",
            ItemQuery.Kind.GROUP_ID,
            "get_group_id",
            ItemQuery.Kind.LOCAL_SIZE,
            "get_local_size",
            ItemQuery.Kind.GROUP_COUNT,
            "get_num_groups");

    /**
     * Intel's CPU runtime gives wrong results when it vectorizes items whose pointers lead to different private arrays.
     * It makes such pointers itself, as from {@code test ? a[i] : b[i]}.
     */
    private static final String NOT_VECTORIZED =
            "#ifdef cl_intel_vec_len_hint\n__attribute__((intel_vec_len_hint(1)))\n#endif\n";

    private final EntryPoints entry;
    private final int stage;
    private final JavaKernel.Prologue kind;
    private final @Nullable CoarsenedLoop loop;
    private final Graph graph;
    private final SymbolTable symbols;
    private final List<String> parameters = new ArrayList<>();
    private final List<String> prologue = new ArrayList<>();
    private int nextInRow = 2;

    KernelFunction(
            EntryPoints entry,
            int stage,
            Predicate<Memory> written,
            JavaKernel.Prologue kind,
            @Nullable CoarsenedLoop loop) {
        this.loop = loop;
        this.kind = kind;
        this.entry = entry;
        this.stage = stage;
        graph = entry.variant().stages().get(stage);
        symbols = new SymbolTable(written);
    }

    /**
     * @param distinct whether no array that is written overlaps another
     * @param dimensions the number of dimensions of every launch, or 0 if it varies
     */
    String write(FaultSites sites, boolean distinct, boolean wholeGroups, int dimensions) {
        entry.arrays().forEach(symbols::nameOf);
        if (isMerged()) {
            findRow();
        }
        entry.inputs()
                .forEach(
                        input -> parameters.addAll(byValue(symbols.typeOf(input).strip(), symbols.nameOf(input))));
        for (Node divisor : entry.divisors()) {
            parameters.addAll(byValue(divisor.type().toString(), symbols.declareReciprocal(divisor)));
        }
        declareArrays();
        if (!wholeGroups && !isMerged() && loop == null) {
            dropExtraItems(dimensions);
        }
        for (Memory array : entry.arrays()) {
            // A compiler may move an access through a restricted pointer across a barrier.
            boolean restricted = distinct && !(wholeGroups && symbols.isWritten(array));
            String pointer = symbols.pointerTo(List.of(array));
            prologue.add(
                    pointer + symbols.nameOf(array) + " = " + buffer(pointer, restricted, symbols.nameOf(array)) + ";");
        }
        entry.scratch().forEach(this::declareScratch);
        for (int dimension = 0; dimension < 3; dimension++) {
            if (dimensions == 0 || dimension < dimensions) {
                parameters.addAll(byValue("int", symbols.globalSize(dimension)));
            } else if (!entry.scratch().isEmpty()
                    || graph.leaves(Op.ITEM).stream()
                            .anyMatch(leaf -> leaf.detail(ItemQuery.class).kind() == ItemQuery.Kind.GLOBAL_SIZE)) {
                // Not a parameter, since the driver spends time on each at every launch.
                prologue.add(0, "const int " + symbols.globalSize(dimension) + " = 1;");
            }
        }
        if (entry.usesStatus()) {
            prologue.add(
                    "global int *" + symbols.status() + " = " + buffer("global int *", false, symbols.status()) + ";");
        }
        if (entry.polls() > 0) {
            parameters.add("global const volatile long *dc_stop_words");
            parameters.addAll(byValue("long", "dc_ticket"));
        }
        if (entry.shared() != null) {
            declareShared(entry.shared());
        }
        if (loop != null) {
            parameters.add("int dc_from, int dc_to");
        }
        if (kind == JavaKernel.Prologue.GUARDED) {
            returnAfterEarlierFault();
        }
        String body = loop != null ? coarsenedBody(loop, sites) : body(sites, dimensions);
        return (privateArrays() > 1 ? NOT_VECTORIZED : "") + "kernel void "
                + entry.names().get(stage) + "(\n    " + String.join(",\n    ", parameters) + ") {\n"
                + prologue.stream().map(line -> "  " + line + "\n").collect(Collectors.joining()) + "\n" + body + "}\n";
    }

    private long privateArrays() {
        return graph.memories().stream()
                .filter(memory -> memory.space() == Memory.Space.PRIVATE)
                .count();
    }

    private String body(FaultSites sites, int dimensions) {
        prologue.addAll(declareIds(dimensions));
        StatementWriter statements = new StatementWriter(graph, symbols, sites, null, List.of());
        return StatementPrinter.text(ControlFlowStructurizer.of(graph, statements, symbols.names), "return");
    }

    private String coarsenedBody(CoarsenedLoop around, FaultSites sites) {
        List<String> ids = declareIds(around.dimensions());
        List<String> item = IntStream.range(0, 3)
                .mapToObj(d -> idInCall(d, around.dimensions()))
                .toList();
        StatementWriter statements = new StatementWriter(graph, symbols, sites, around, item);
        String body = StatementPrinter.text(
                ControlFlowStructurizer.of(graph, statements, symbols.names), "goto " + CoarsenedLoop.NEXT_ITEM);
        return around.around(ids, body, graph, symbols, statements.expressions);
    }

    private List<String> declareIds(int dimensions) {
        List<String> lines = new ArrayList<>();
        for (Node leaf : graph.leaves(Op.ITEM)) {
            ItemQuery query = leaf.detail(ItemQuery.class);
            if ((isMerged() || loop != null) && query.kind() == ItemQuery.Kind.GLOBAL_ID) {
                lines.add("int " + symbols.nameOf(leaf) + " = " + idInCall(query.dimension(), dimensions) + ";");
            } else if (QUERIES.containsKey(query.kind())) {
                lines.add("int " + symbols.nameOf(leaf) + " = (int) " + QUERIES.get(query.kind()) + "("
                        + query.dimension() + ");");
            }
        }
        return lines;
    }

    /**
     * The test of each item's id is nested in a test that is uniform for the group, since a CPU driver would not
     * vectorize the group otherwise.
     */
    private void dropExtraItems(int dimensions) {
        prologue.add(IntStream.range(0, dimensions == 0 ? 3 : dimensions)
                .mapToObj(d -> "dc_overhangs(" + d + ", " + symbols.globalSize(d) + ")")
                .collect(Collectors.joining(" | ", "if (", ") {")));
        String isExtra = dimensions == 0
                ? isPastTheEnd(0, 1) + " || (get_work_dim() > 1 && " + isPastTheEnd(1, 3) + ")"
                : isPastTheEnd(0, dimensions);
        prologue.add("  if (" + isExtra + ") return;");
        prologue.add("}");
    }

    private boolean isMerged() {
        return kind == JavaKernel.Prologue.MERGED;
    }

    /** Names that start with {@code dc_} are never given to the user's variables. */
    private void findRow() {
        parameters.add("global const int *dc_table");
        prologue.add(
                "global const long *dc_row = (global const long *) ((global const char *) dc_table + dc_table[get_group_id(0)]);");
        prologue.add("int dc_item = (int) ((get_group_id(0) - dc_row[0]) * get_local_size(0) + get_local_id(0));");
        prologue.add("if (dc_item >= (int) dc_row[1]) return;");
    }

    /** Gives the parameter for a value, or none if the value is read from the call's row. */
    private List<String> byValue(String type, String name) {
        if (!isMerged()) {
            return List.of(type + " " + name);
        }
        String narrowing = type.equals("long") || type.equals("double") ? "" : "(int) ";
        prologue.add(type + " " + name + " = as_" + type + "(" + narrowing + "dc_row[" + nextInRow++ + "]);");
        return List.of();
    }

    /** A call's items are numbered row by row. */
    private String idInCall(int dimension, int dimensions) {
        int used = dimensions == 0 ? 3 : dimensions;
        if (dimension >= used) {
            return "0";
        }
        String id = "dc_item"
                + IntStream.range(0, dimension)
                        .mapToObj(d -> " / " + symbols.globalSize(d))
                        .collect(Collectors.joining());
        return dimension == used - 1 ? id : id + " % " + symbols.globalSize(dimension);
    }

    /** This launch's own faults do not count, so all items of a group decide alike. */
    private void returnAfterEarlierFault() {
        String earlier = symbols.names.fresh("earlier_status");
        String base = symbols.offsetSites();
        parameters.add("global const int *" + earlier + ", int " + base);
        prologue.add("if ((uint) (" + earlier + "[0] - 1) < (uint) " + base + ") return;");
    }

    /** Without short circuits, so that a GPU reads the ids of these dimensions at the same time. */
    private String isPastTheEnd(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(d -> "((uint) get_global_id(" + d + ") >= (uint) " + symbols.globalSize(d) + ")")
                .collect(Collectors.joining(" | "));
    }

    private void declareArrays() {
        for (Memory memory : graph.memories()) {
            if ((memory.space() == Memory.Space.LOCAL || memory.space() == Memory.Space.PRIVATE)
                    && !memory.isShared()) {
                prologue.add(
                        SymbolTable.spaceOf(memory) + " " + memory.element().openClName() + " " + symbols.nameOf(memory)
                                + "[" + declaredLength(memory) + "] __attribute__((aligned(16)));");
            }
        }
        if (OpenClSource.exchangesLanes(graph)) {
            prologue.add("local int " + symbols.lanes() + "[DC_LANES];");
        }
        if (graph.has(node -> node.is(Op.TILE_PRODUCT))) {
            prologue.add("local int dc_tile_words[DC_TILE_WORDS];");
        }
    }

    /** An atomic update of a narrow element swaps a whole word. */
    private int declaredLength(Memory memory) {
        int perWord = graph.has(node -> node.is(Op.ACCUMULATE))
                ? Math.max(1, Integer.BYTES / memory.element().bytes())
                : 1;
        return (Math.max(memory.length(), 1) + perWord - 1) / perWord * perWord;
    }

    private void declareScratch(Memory memory) {
        String pointer = symbols.pointerTo(List.of(memory));
        String owner = memory.space() == Memory.Space.GROUP_SCRATCH
                ? "dc_group_index()"
                : "dc_item_index(" + symbols.globalSize(0) + ", " + symbols.globalSize(1) + ")";
        String start = buffer(pointer, false, symbols.nameOf(memory));
        String length = Integer.toString(memory.length());
        if (memory.length() == Memory.SIZED_AT_LAUNCH) {
            length = symbols.names.fresh(symbols.nameOf(memory) + "_length");
            parameters.add("int " + length);
        }
        prologue.add(pointer + symbols.nameOf(memory) + " = " + start + " + " + owner + " * " + length + ";");
    }

    private void declareShared(Memory memory) {
        String pointer = symbols.pointerTo(List.of(memory));
        String aligned = symbols.names.fresh("shared_memory");
        parameters.add("local int4 *" + aligned);
        prologue.add(pointer + symbols.nameOf(memory) + " = (" + pointer + ") " + aligned + ";");
    }

    /**
     * Adds the two parameters of a buffer, and gives the address that they stand for. The offset is in bytes, since
     * NVIDIA's compiler would add an offset in elements to every index.
     */
    private String buffer(String pointer, boolean restricted, String name) {
        String buffer = symbols.names.fresh(name + "_buffer");
        String start = symbols.names.fresh(name + "_start");
        String bytes = pointer.contains("const ") ? "global const char *" : "global char *";
        parameters.add(bytes
                + (restricted ? "restrict " : "")
                + buffer
                + String.join(
                        "",
                        byValue("long", start).stream()
                                .map(offset -> ", " + offset)
                                .toList()));
        return "(" + pointer + ") (" + buffer + " + " + start + ")";
    }
}
