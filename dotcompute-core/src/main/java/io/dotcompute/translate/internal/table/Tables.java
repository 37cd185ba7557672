package io.dotcompute.translate.internal.table;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of one translation. Safe from many threads. */
public final class Tables {
    private final Schema schema;
    private final Gathers gathers;

    Tables(Schema schema, Gathers gathers) {
        this.schema = schema;
        this.gathers = gathers;
    }

    public Schema schema() {
        return schema;
    }

    /** What packs a call's objects into these columns. Null if the kernel has no tables. */
    public @Nullable Function<@Nullable Object[], PackedArguments> packing(Set<Column> used, Set<Column> written) {
        List<Packer> packers = schema.classes().keySet().stream()
                .map(place -> Optional.ofNullable(place.snapshot()))
                .distinct()
                .map(snapshot -> new Packer(schema, snapshot.orElse(null), used, written, gathers))
                .toList();
        return packers.isEmpty() ? null : arguments -> new PackedArguments(packers, arguments);
    }
}
