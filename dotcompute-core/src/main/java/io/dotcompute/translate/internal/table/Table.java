package io.dotcompute.translate.internal.table;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The objects that are the rows of one table. It grows while its graph is walked. */
final class Table extends Sequences {
    private static final int SHARED_FROM = 8;

    final Packer.Node node;
    private final HeapBudget budget;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>(2);

    @Nullable
    Object[] rows = {};
    /** The rows before this one have been packed. */
    int packed;

    Table(Packer.Node node, HeapBudget budget) {
        super(SHARED_FROM);
        this.node = node;
        this.budget = budget;
    }

    /** The object's row, which is a new one the first time. */
    int rowOf(Object object) {
        Integer known = numbers.putIfAbsent(object, size);
        if (known != null) {
            return known;
        }
        size = HeapBudget.length(size + 1L, node.place);
        makeRoom();
        rows[size - 1] = object;
        return size - 1;
    }

    @Override
    void added(Object sequence, int start, int length, Place from) {
        if (from.isSingle()) {
            rows = (Object[]) sequence;
        } else {
            makeRoom();
            System.arraycopy(sequence, 0, rows, start, length);
        }
    }

    private void makeRoom() {
        if (size > rows.length) {
            int capacity = (int) Math.max(size, Math.min(Integer.MAX_VALUE - 8, 2L * rows.length));
            budget.reserve((long) (capacity - rows.length) * Long.BYTES, node.place::name);
            rows = Arrays.copyOf(rows, capacity);
        }
    }
}
