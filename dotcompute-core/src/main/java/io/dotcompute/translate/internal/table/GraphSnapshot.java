package io.dotcompute.translate.internal.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.translate.internal.host.BadArgumentException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A frozen graph, with the columns that kernels have needed of it so far. */
public final class GraphSnapshot<T> implements Snapshot<T> {
    private final T root;
    private final @Nullable Function<Object, DeviceArray> upload;
    private final ReentrantLock packing = new ReentrantLock();
    private final Map<Packer.Key, PackedGraph> byLayout = new HashMap<>();
    /** Spares each launch the comparison of layouts. */
    private final Cache<Packer, PackedGraph> byPacker =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private volatile @Nullable FrozenGraph frozen;

    /** @param upload copies a primitive array to the device; null if kernels read the heap */
    public GraphSnapshot(T root, @Nullable Function<Object, DeviceArray> upload) {
        this.root = root;
        this.upload = upload;
        try {
            frozen = new FrozenGraph(root);
        } catch (BadArgumentException e) {
            throw new IllegalArgumentException("Cannot take the snapshot: " + e.getMessage(), e.getCause());
        }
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
        PackedGraph graph = byPacker.getIfPresent(packer);
        if (graph != null) {
            return graph;
        }
        packing.lock();
        try {
            graph = byLayout.computeIfAbsent(packer.key(), unused -> uploaded(packer.run(new Object[0], frozen())));
            byPacker.put(packer, graph);
            return graph;
        } finally {
            packing.unlock();
        }
    }

    private PackedGraph uploaded(PackedGraph graph) {
        try {
            for (Map.Entry<Column, Object> entry : graph.columns().entrySet()) {
                if (upload != null && entry.getValue() instanceof PackedColumn column) {
                    entry.setValue(upload.apply(withoutBooleans(column.pack())));
                }
            }
        } catch (RuntimeException e) {
            close(graph);
            throw e;
        }
        graph.packing().dropColumns();
        return graph;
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

    private static void close(PackedGraph graph) {
        for (Object column : graph.columns().values()) {
            if (column instanceof DeviceArray array) {
                array.close();
            }
        }
    }

    @Override
    public void close() {
        packing.lock();
        try {
            frozen = null;
            byPacker.invalidateAll();
            byLayout.values().forEach(GraphSnapshot::close);
            byLayout.clear();
        } finally {
            packing.unlock();
        }
    }
}
