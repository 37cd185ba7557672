package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tables of one call: those of its snapshots, and those packed for it. */
public final class PackedArguments implements HostPath.Columns {
    private final List<Packer> packers;
    private final PackedGraph[] graphs;

    PackedArguments(List<Packer> packers, @Nullable Object[] arguments) {
        this.packers = packers;
        graphs = new PackedGraph[packers.size()];
        Arrays.setAll(graphs, at -> packers.get(at).pack(arguments));
    }

    private @Nullable PackedGraph graphOf(@Nullable HostPath snapshot) {
        for (int at = 0; at < graphs.length; at++) {
            if (Objects.equals(packers.get(at).snapshot, snapshot)) {
                return graphs[at];
            }
        }
        return null;
    }

    @Override
    public Object get(Object key) {
        Column column = (Column) key;
        return requireNonNull(
                requireNonNull(graphOf(column.snapshot())).columns().get(column));
    }

    /** For an exception that shows it. */
    public @Nullable Object objectAt(Place place, int row) {
        return requireNonNull(graphOf(place.snapshot())).packing().objectAt(place, row);
    }

    /** The path to the first of these arrays whose elements have been copied for this call, or null if none has. */
    public @Nullable String pathToAny(List<Object> arrays) {
        PackedGraph live = graphOf(null);
        return live == null ? null : live.packing().pathToAny(arrays);
    }

    /** Whether the kernel writes to arrays of this type that lie in objects. */
    public boolean writesArraysOf(ElementType type) {
        return packers.get(0).written.contains(new Column.Pool(type.primitive().arrayType(), null));
    }
}
