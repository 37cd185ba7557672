package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.jdk.Views;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a graph. It takes the new rows of one table at a time, so it needs no recursion. Blocks of those rows are
 * read on all cores. The caller's thread then numbers what they lead to, and runs whatever may load lazily.
 */
final class Packing {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Source(Place place, @Nullable Object[] objects) {}

    private final Packer packer;
    private final @Nullable FrozenGraph frozen;
    private final HeapBudget budget = new HeapBudget();
    private final Columns[] columns;
    private final @Nullable Table[] tables;
    private final Map<Class<?>, Pool> pools = new HashMap<>();
    private final IdentityHashMap<Object, Object> views = new IdentityHashMap<>(2);
    /** The arrays whose elements have been copied, among other objects. */
    private final List<Source> sources = new ArrayList<>();

    Packing(Packer packer, @Nullable FrozenGraph frozen) {
        this.packer = packer;
        this.frozen = frozen;
        columns = new Columns[packer.nodes.size()];
        tables = new Table[columns.length];
        for (Packer.Node node : packer.nodes.values()) {
            columns[node.id] = new Columns(node, type -> sequencesOf(node, type));
        }
    }

    private @Nullable Sequences sequencesOf(Packer.Node node, Class<?> type) {
        if (Object[].class.isAssignableFrom(type)) {
            return node.elements == null ? null : tableOf(node.elements);
        }
        return node.parts.contains(Column.Part.START) ? poolOf(type) : null;
    }

    private Pool poolOf(Class<?> type) {
        return pools.computeIfAbsent(type, unused -> {
            Column.Pool column = new Column.Pool(type, packer.snapshot);
            return new Pool(
                    column,
                    packer.written.contains(column)
                            || packer.schema.comparedArrays().contains(type),
                    budget);
        });
    }

    private Table tableOf(Packer.Node node) {
        Table table = tables[node.id];
        if (table == null) {
            table = new Table(node, budget);
            tables[node.id] = table;
        }
        return table;
    }

    void addRoot(Packer.Node node, Object root) {
        tableOf(node).rowOf(root);
    }

    void run() {
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Table table : tables) {
                while (table != null && table.packed < table.size) {
                    int from = table.packed;
                    table.packed = table.size;
                    visit(table.node, table.rows, from, from, table.packed - from);
                    grew = true;
                }
            }
        }
        Map<Place, List<Class<?>>> unknown = new LinkedHashMap<>();
        for (Columns place : columns) {
            if (!place.unknown.isEmpty()) {
                unknown.put(
                        place.node.place,
                        place.unknown.stream()
                                .sorted(Comparator.comparing(Class::getName))
                                .toList());
            }
        }
        if (!unknown.isEmpty()) {
            throw new UnknownClasses(unknown);
        }
        views.clear();
    }

    private void visit(Packer.Node node, @Nullable Object[] objects, int offset, int firstRow, int count) {
        List<Columns> filled = new ArrayList<>();
        collect(node, filled);
        filled.forEach(own -> own.reserve(firstRow + count, budget));
        // Zeroing large arrays takes as long as filling them.
        Blocks.forEach(filled, count, own -> own.allocate(count));
        Blocks.forEach(
                count,
                (from, to) -> read(
                        node,
                        Arrays.copyOfRange(objects, offset + from, offset + to, Object[].class),
                        firstRow + from,
                        from));
        finish(node, firstRow);
    }

    /** The places that one pass over the objects fills. */
    private void collect(Packer.Node node, List<Columns> filled) {
        filled.add(columns[node.id]);
        for (Packer.Node member : node.members) {
            if (member.gather != null) {
                collect(member, filled);
            }
        }
    }

    private void read(Packer.Node node, @Nullable Object[] objects, int firstRow, int inBatch) {
        Columns own = columns[node.id];
        own.fill(objects, firstRow);
        if (own.needsCaller) {
            System.arraycopy(objects, 0, own.batch, inBatch, objects.length);
        }
        for (Packer.Node member : node.members) {
            Gather gather = member.gather == null || frozen == null ? member.gather : frozen.gather(member);
            Object values = columns[member.id].values;
            if (gather != null && values != null) {
                gather.run(objects, values, firstRow);
            } else if (gather != null) {
                @Nullable Object[] next = new Object[objects.length];
                gather.run(objects, next, 0);
                read(member, next, firstRow, inBatch);
            }
        }
    }

    private void finish(Packer.Node node, int firstRow) {
        Columns own = columns[node.id];
        @Nullable Object[] objects = own.batch;
        own.batch = new Object[0];
        if (own.hasShared) {
            numberShared(own, objects, firstRow);
        }
        if (own.hasSequences) {
            placeSequences(own, objects, firstRow);
        }
        for (Packer.Node member : node.members) {
            if (member.gather != null) {
                finish(member, firstRow);
            } else {
                @Nullable Object[] next = new Object[objects.length];
                Arrays.setAll(next, i -> follow(member, objects[i], firstRow + i));
                visit(member, next, 0, firstRow, next.length);
            }
        }
    }

    private void numberShared(Columns own, @Nullable Object[] objects, int firstRow) {
        for (int i = 0; i < objects.length; i++) {
            Object object = objects[i];
            int index = own.classAt(firstRow + i);
            Packer.Node shared = own.node.shared[index];
            if (shared != null && object != null && requireNonNull(own.node.classes)[index] == object.getClass()) {
                own.links[firstRow + i] |=
                        HeapBudget.length((long) tableOf(shared).rowOf(object) << own.classBits, shared.place);
            }
        }
    }

    private void placeSequences(Columns own, @Nullable Object[] batch, int firstRow) {
        Place place = own.node.place;
        boolean hasArrays = Stream.of(requireNonNull(own.node.classes)).anyMatch(Class::isArray);
        @Nullable
        Object[] objects = hasArrays && frozen != null
                ? Stream.of(batch).map(frozen::elementsOf).toArray()
                : batch;
        BitSet repeated = new BitSet();
        for (int i = 0, row = firstRow; i < objects.length; i++, row++) {
            Sequences sequences = own.sequencesAt(row);
            if (sequences != null) {
                int end = sequences.size;
                own.starts[row] = sequences.place(requireNonNull(objects[i]), own.lengths[row], place);
                if (own.starts[row] != end) {
                    repeated.set(i);
                }
            }
        }
        for (Sequences sequences : own.sequences) {
            if (sequences instanceof Pool pool) {
                pool.add(own, objects, firstRow, repeated);
            }
        }
        if (hasArrays && frozen == null) {
            sources.add(new Source(place, objects));
        }
    }

    private @Nullable Object follow(Packer.Node member, @Nullable Object object, int row) {
        Step step = member.step();
        if (object == null || object == Gather.ABSENT || !step.appliesTo(object.getClass())) {
            return Gather.ABSENT;
        }
        Object view = step instanceof Step.View ? views.get(object) : null;
        if (view == null) {
            view = take(step, object, () -> pathTo(member.place, row));
            if (step instanceof Step.View && view != null && Views.isWorthKeeping(view)) {
                views.put(object, view);
            }
        }
        return view;
    }

    private @Nullable Object take(Step step, Object object, Supplier<String> path) {
        return frozen != null ? frozen.take(step, object, path) : step.take(object, path);
    }

    /** Such as {@code orders[3].lines[0]}. */
    private String pathTo(Place place, int row) {
        if (place instanceof Place.Member member) {
            String name = member.step().name();
            return pathTo(member.parent(), row) + (name.isEmpty() ? "" : "." + name);
        }
        if (place instanceof Place.Element element) {
            Columns parent = columnsOf(element.parent());
            for (int at = 0; at < parent.lengths.length; at++) {
                if (row >= parent.starts[at] && row - parent.starts[at] < parent.lengths[at]) {
                    return pathTo(element.parent(), at) + "[" + (row - parent.starts[at]) + "]";
                }
            }
        }
        return place.name();
    }

    private Columns columnsOf(Place place) {
        return columns[requireNonNull(packer.nodes.get(place)).id];
    }

    private Table tableAt(Place place) {
        return tableOf(requireNonNull(packer.nodes.get(place.table())));
    }

    /** After {@link #run}. */
    Object column(Column column) {
        boolean written = packer.written.contains(column);
        if (column instanceof Column.Pool pool) {
            return poolOf(pool.type()).pack(written);
        }
        if (column instanceof Column.Interleaved interleaved) {
            Place table = interleaved.columns().get(0).place().table();
            int rows = Math.max(1, tableAt(table).size);
            int length = HeapBudget.length((long) rows * interleaved.stride(), table);
            budget.reserve((long) length * interleaved.element().bytes(), table::name);
            return PackedColumn.interleaving(
                    interleaved.columns().stream().map(this::valuesOf).toList(), rows, interleaved);
        }
        Column.Of of = (Column.Of) column;
        Object values = valuesOf(of);
        if (of.place().isSingle()) {
            return Array.get(values, 0);
        }
        Table table = tableAt(of.place());
        return new PackedColumn(
                values,
                Math.max(1, table.size),
                written
                        ? now -> table.storeChanges(
                                ((Step.Read) columnsOf(of.place()).node.step()).field(), now, values)
                        : null);
    }

    private Object valuesOf(Column.Of column) {
        Columns own = columnsOf(column.place());
        own.reserve(1, budget);
        own.allocate(0);
        return own.get(column.part());
    }

    /** For a graph that is kept, whose columns are elsewhere by now. */
    void dropColumns() {
        pools.clear();
        for (Packer.Node node : packer.nodes.values()) {
            columns[node.id] = new Columns(node, type -> null);
        }
    }

    @Nullable
    Object objectAt(Place place, int row) {
        return place instanceof Place.Member member
                ? take(member.step(), requireNonNull(objectAt(member.parent(), row)), place::name)
                : tableAt(place).rows[row];
    }

    @Nullable
    String pathToAny(List<Object> arrays) {
        if (sources.isEmpty() || arrays.isEmpty()) {
            return null;
        }
        Object first = arrays.get(0);
        Set<Object> others = new HashSet<>(arrays.subList(1, arrays.size()));
        for (Source source : sources) {
            for (Object object : source.objects) {
                if (object != null
                        && object.getClass() == first.getClass()
                        && (object.equals(first) || (!others.isEmpty() && others.contains(object)))) {
                    return source.place.name();
                }
            }
        }
        return null;
    }
}
