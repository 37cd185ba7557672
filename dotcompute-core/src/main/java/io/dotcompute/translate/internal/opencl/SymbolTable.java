package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names and C types of what one kernel function uses. */
final class SymbolTable {
    final NameAllocator names = new NameAllocator();
    private final Predicate<Memory> written;
    private final Map<Node, String> reciprocals = new HashMap<>();
    private @Nullable String siteBase;

    SymbolTable(Predicate<Memory> written) {
        this.written = written;
    }

    static String spaceOf(Memory memory) {
        return memory.space() == Memory.Space.LOCAL
                ? "local"
                : memory.space() == Memory.Space.PRIVATE ? "private" : "global";
    }

    String nameOf(Node node) {
        if (node.detail() instanceof ItemQuery query && !query.kind().isId() && !query.concernsGroups()) {
            return globalSize(query.dimension());
        }
        String preferred = node.name() != null && !node.is(Op.ARRAY)
                ? node.name()
                : node.detail() instanceof Input input
                        ? input.name()
                        : node.isLeaf() ? String.valueOf(node.detail()) : node.type() == Type.BOOL ? "test" : "t";
        return names.of(node.is(Op.ARRAY) ? node.target() : node, preferred);
    }

    String nameOf(Memory memory) {
        return names.of(memory, memory.name());
    }

    String globalSize(int dimension) {
        String name = "size_" + "xyz".charAt(dimension);
        return names.of(name, name);
    }

    String declareReciprocal(Node divisor) {
        return reciprocals.computeIfAbsent(
                divisor, key -> names.fresh(divisor.is(Op.INPUT) ? nameOf(divisor) + "_reciprocal" : "reciprocal"));
    }

    /** Null unless the divisor is among the {@link Divisors}. */
    @Nullable
    String reciprocalOf(Node divisor) {
        return reciprocals.get(divisor);
    }

    String status() {
        return names.of("status", "status");
    }

    /** Names the parameter that is added to each fault site from now on. */
    String offsetSites() {
        siteBase = names.fresh("site_base");
        return siteBase;
    }

    String site(int number) {
        return siteBase == null ? Integer.toString(number) : siteBase + " + " + number;
    }

    String lanes() {
        return names.of("lanes", "lanes");
    }

    /** The C type, ending in the space or star that comes before a name. */
    String typeOf(Node node) {
        return switch (node.type()) {
            case POINTER -> pointerTo(node.targets());
            case VECTOR ->
                node.is(Op.TILE_PRODUCT)
                        ? "int4 "
                        : node.input(0).target().element().openClName() + "4 ";
            default -> node.type() + " ";
        };
    }

    String pointerTo(List<Memory> targets) {
        Memory first = targets.get(0);
        return spaceOf(first) + (targets.stream().allMatch(this::isWritten) ? " " : " const ")
                + first.element().openClName() + " *";
    }

    boolean isWritten(Memory memory) {
        return memory.space() != Memory.Space.GLOBAL || written.test(memory);
    }
}
