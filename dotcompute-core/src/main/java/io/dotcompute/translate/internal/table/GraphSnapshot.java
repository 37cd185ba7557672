package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.Snapshot;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A frozen graph, with the columns that kernels have needed of it so far. Only their packers hold those, since a snapshot may
 * outlive a kernel and its class loader.
 */
public final class GraphSnapshot<T> implements Snapshot<T> {
    /** What is on the device for one graph of columns, which is freed once no translation or launch has that graph. */
    private record Upload(WeakReference<PackedGraph> graph, List<DeviceArray> arrays) {}

    private final T root;
    private final @Nullable Function<Object, DeviceArray> upload;
    private final ReentrantLock packing = new ReentrantLock();
    private final Set<Packer> packers = Collections.newSetFromMap(new WeakHashMap<>());
    private final List<Upload> uploads = new ArrayList<>();

    /** Tells a group of devices where this snapshot is, before any column is there. */
    private final @Nullable DeviceArray marker;

    private volatile @Nullable FrozenGraph frozen;

    /** @param upload copies a primitive array to the device; null if kernels read the heap */
    public GraphSnapshot(T root, @Nullable Function<Object, DeviceArray> upload) {
        this.root = root;
        this.upload = upload;
        frozen = new FrozenGraph(root);
        marker = upload == null ? null : upload.apply(new byte[0]);
    }

    @Override
    public T get() {
        return root;
    }

    FrozenGraph frozen() {
        FrozenGraph open = frozen;
        if (open == null) {
            throw new IllegalStateException("The snapshot is closed");
        }
        return open;
    }

    PackedGraph packed(Packer packer) {
        PackedGraph graph = packer.bySnapshot.get(this);
        if (graph != null) {
            return graph;
        }
        packing.lock();
        try {
            Packer.Key key = packer.key();
            graph = packers.stream()
                    .filter(other -> other.key().equals(key))
                    .map(other -> requireNonNull(other.bySnapshot.get(this)))
                    .findAny()
                    .orElseGet(() -> pack(packer));
            packer.bySnapshot.put(this, graph);
            packers.add(packer);
            return graph;
        } finally {
            packing.unlock();
        }
    }

    private PackedGraph pack(Packer packer) {
        free(each -> each.graph.refersTo(null));
        PackedGraph graph = packer.run(new Object[0], frozen());
        List<DeviceArray> arrays = new ArrayList<>();
        try {
            for (Map.Entry<Column, Object> entry : graph.columns().entrySet()) {
                if (upload != null && entry.getValue() instanceof PackedColumn column) {
                    try {
                        arrays.add(upload.apply(withoutBooleans(column.pack())));
                    } catch (RequestTooLargeException e) {
                        throw new RequestTooLargeException("With '" + nameOf(entry.getKey(), packer)
                                + "', the snapshot does not fit on the device. " + e.getMessage());
                    }
                    entry.setValue(arrays.get(arrays.size() - 1));
                }
            }
        } catch (RuntimeException | Error e) {
            arrays.forEach(DeviceArray::close);
            throw e;
        }
        graph.packing().dropColumns();
        uploads.add(new Upload(new WeakReference<>(graph), arrays));
        return graph;
    }

    private static String nameOf(Column column, Packer packer) {
        if (column instanceof Column.Pool pool) {
            return packer.nodes.values().stream()
                    .filter(node -> node.parts.contains(Column.Part.START)
                            && node.classes != null
                            && List.of(node.classes).contains(pool.type()))
                    .map(node -> node.place.name())
                    .collect(Collectors.joining("' and '"));
        }
        return column instanceof Column.Interleaved interleaved
                ? nameOf(interleaved.columns().get(0), packer)
                : ((Column.Of) column).place().name();
    }

    /** No device array holds booleans, and a kernel reads them as bytes. */
    private static Object withoutBooleans(Object column) {
        if (!(column instanceof boolean[] flags)) {
            return column;
        }
        byte[] bytes = new byte[flags.length];
        for (int at = 0; at < flags.length; at++) {
            bytes[at] = (byte) (flags[at] ? 1 : 0);
        }
        return bytes;
    }

    private void free(Predicate<Upload> which) {
        for (Iterator<Upload> each = uploads.iterator(); each.hasNext(); ) {
            Upload next = each.next();
            if (which.test(next)) {
                next.arrays.forEach(DeviceArray::close);
                each.remove();
            }
        }
    }

    @Override
    public void close() {
        packing.lock();
        try {
            frozen = null;
            packers.forEach(packer -> packer.bySnapshot.remove(this));
            packers.clear();
            free(any -> true);
            if (marker != null) {
                marker.close();
            }
        } finally {
            packing.unlock();
        }
    }
}
