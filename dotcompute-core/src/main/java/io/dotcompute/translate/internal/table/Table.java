package io.dotcompute.translate.internal.table;

import io.dotcompute.translate.internal.host.RawBits;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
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

    /** Sets a field in the rows whose value differs between two of its columns. */
    void storeChanges(Field field, Object now, Object before) {
        try {
            for (int row = 0; row < size; row++) {
                Object value = Array.get(now, row);
                if (RawBits.of(value) != RawBits.of(Array.get(before, row))) {
                    field.set(rows[row], value);
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot write to " + field, e);
        }
    }

    private void makeRoom() {
        if (size > rows.length) {
            int capacity = HeapBudget.grown(rows.length, size);
            budget.reserve((long) (capacity - rows.length) * Long.BYTES, node.place::name);
            rows = Arrays.copyOf(rows, capacity);
        }
    }
}
