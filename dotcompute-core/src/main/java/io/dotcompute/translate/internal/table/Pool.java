package io.dotcompute.translate.internal.table;

import io.dotcompute.translate.internal.host.ChangedElements;
import java.lang.reflect.Array;
import java.util.Arrays;

/** The elements of primitive arrays of one type, or of strings. They are copied last, when the total is known. */
final class Pool extends Sequences {
    /** Looking for a shorter one takes longer than copying it again. */
    private static final int SHARED_FROM = 64;

    private final Column.Pool column;
    private final HeapBudget budget;
    private final int elementBytes;
    private Object[] sources = new Object[4];
    private int[] starts = new int[4];
    private int count;
    private int reserved;

    Pool(Column.Pool column, boolean keepsIdentity, HeapBudget budget) {
        super(keepsIdentity ? 0 : SHARED_FROM);
        this.column = column;
        this.budget = budget;
        elementBytes = HeapBudget.bytesOf(column.primitive());
    }

    /** Makes room for so many more arrays. */
    void expect(int more) {
        if (count + more > sources.length) {
            sources = Arrays.copyOf(sources, Math.max(count + more, 2 * count));
            starts = Arrays.copyOf(starts, sources.length);
        }
    }

    @Override
    void added(Object sequence, int start, int length, Place from) {
        sources[count] = sequence;
        starts[count++] = start;
    }

    /** Counts what has been added against the budget. */
    void reserve(Place from) {
        budget.reserve((long) (size - reserved) * elementBytes, from::name);
        reserved = size;
    }

    PackedColumn pack(boolean written) {
        Object values = Array.newInstance(column.primitive(), Math.max(1, size));
        Blocks.forEach(count, (from, to) -> {
            for (int at = from; at < to; at++) {
                if (sources[at] instanceof String text) {
                    text.getChars(0, text.length(), (char[]) values, starts[at]);
                } else {
                    System.arraycopy(sources[at], 0, values, starts[at], Array.getLength(sources[at]));
                }
            }
        });
        return new PackedColumn(values, Math.max(1, size), written ? now -> storeChanges(now, values) : null);
    }

    private void storeChanges(Object now, Object before) {
        for (int at = 0; at < count; at++) {
            ChangedElements.store(now, starts[at], before, starts[at], sources[at], 0, Array.getLength(sources[at]));
        }
    }
}
