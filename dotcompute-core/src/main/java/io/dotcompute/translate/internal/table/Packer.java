package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.HostPath;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to pack the objects of one snapshot, or those that lie in none, for one kernel. Safe from many threads. */
final class Packer {
    /** A place, with what is to be done for each of its objects. */
    static final class Node {
        final int id;
        final Place place;
        /** Null for a place of numbers. */
        final Class<?> @Nullable [] classes;
        /** For each class, the node of its shared table, if it has one. */
        final @Nullable Node[] shared;

        final Set<Column.Part> parts = EnumSet.noneOf(Column.Part.class);
        final List<Node> members = new ArrayList<>();

        @Nullable
        Node elements;

        @Nullable
        Gather gather;

        Node(int id, Place place, @Nullable List<Class<?>> classes) {
            this.id = id;
            this.place = place;
            this.classes = classes == null ? null : classes.toArray(Class<?>[]::new);
            shared = new Node[classes == null ? 0 : classes.size()];
        }

        Step step() {
            return ((Place.Member) place).step();
        }
    }

    /** Packers with equal keys give equal columns. */
    record Key(Schema schema, Set<Column> used) {}

    final @Nullable HostPath snapshot;
    final Schema schema;
    final Set<Column> used;
    final Set<Column> written;
    final Map<Place, Node> nodes = new LinkedHashMap<>();

    /** What {@link GraphSnapshot} has packed with this. */
    final Map<GraphSnapshot<?>, PackedGraph> bySnapshot = Caffeine.newBuilder()
            .weakKeys()
            .executor(Runnable::run)
            .<GraphSnapshot<?>, PackedGraph>build()
            .asMap();

    private final Gathers gathers;

    Packer(Schema all, @Nullable HostPath snapshot, Set<Column> used, Set<Column> written, Gathers gathers) {
        this.snapshot = snapshot;
        this.schema = all.within(snapshot);
        this.used = used.stream()
                .filter(column -> Objects.equals(column.snapshot(), snapshot))
                .collect(Collectors.toSet());
        this.written = written;
        this.gathers = gathers;
        schema.classes().keySet().forEach(this::nodeOf);
        for (Column column : this.used) {
            if (column instanceof Column.Of of) {
                use(of);
            } else if (column instanceof Column.Interleaved interleaved) {
                interleaved.columns().forEach(this::use);
            }
        }
    }

    private void use(Column.Of column) {
        nodeOf(column.place()).parts.add(column.part());
    }

    private Node nodeOf(Place place) {
        Node known = nodes.get(place);
        if (known != null) {
            return known;
        }
        Node node = new Node(
                nodes.size(),
                place,
                place instanceof Place.Shared shared
                        ? classesOf(shared)
                        : schema.classes().get(place));
        nodes.put(place, node);
        if (place instanceof Place.Member member) {
            nodeOf(member.parent()).members.add(node);
            node.gather = member.step() instanceof Step.Direct direct ? gathers.of(direct) : null;
        } else if (place instanceof Place.Element element) {
            nodeOf(element.parent()).elements = node;
        }
        for (int at = 0; node.classes != null && at < node.classes.length; at++) {
            Class<?> shared = place instanceof Place.Shared ? null : schema.sharedAs(node.classes[at]);
            if (shared != null) {
                node.shared[at] = nodeOf(new Place.Shared(shared, snapshot));
            }
        }
        return node;
    }

    private List<Class<?>> classesOf(Place.Shared table) {
        return schema.classes().values().stream()
                .flatMap(List::stream)
                .filter(type -> schema.sharedAs(type) == table.type())
                .distinct()
                .toList();
    }

    Key key() {
        return new Key(schema, used);
    }

    /** @throws UnknownClasses if the objects do not fit the schema */
    PackedGraph pack(@Nullable Object[] arguments) {
        return snapshot == null ? run(arguments, null) : snapshotIn(arguments).packed(this);
    }

    /** As {@link #pack}, but a snapshot does not keep the result. */
    void scan(@Nullable Object[] arguments) {
        run(arguments, snapshot == null ? null : snapshotIn(arguments).frozen());
    }

    private GraphSnapshot<?> snapshotIn(@Nullable Object[] arguments) {
        HostPath path = requireNonNull(snapshot);
        if (path.require(arguments) instanceof GraphSnapshot<?> own) {
            return own;
        }
        throw new BadArgumentException("'" + path.name() + "' was not made by ComputeRuntime.snapshot");
    }

    PackedGraph run(@Nullable Object[] arguments, @Nullable FrozenGraph frozen) {
        Packing packing = new Packing(this, frozen);
        for (Node node : nodes.values()) {
            if (node.place instanceof Place.Root root) {
                packing.addRoot(node, frozen != null ? frozen.root : root.path().require(arguments));
            }
        }
        packing.run();
        Map<Column, Object> columns = new HashMap<>();
        used.forEach(column -> columns.put(column, packing.column(column)));
        return new PackedGraph(columns, packing);
    }
}
