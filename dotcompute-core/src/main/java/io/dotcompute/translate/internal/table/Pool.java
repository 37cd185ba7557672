package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.ChangedElements;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The elements of primitive arrays of one type, or of strings. They are copied last, when the total is known. */
final class Pool extends Sequences {
    /** Looking for a shorter one takes longer than copying it again. */
    private static final int SHARED_FROM = 64;

    /** @param repeated the objects that have a place from an earlier row */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Batch(Columns columns, @Nullable Object[] objects, int firstRow, BitSet repeated) {}

    private interface Copy {
        void run(Object sequence, int start, int length);
    }

    private final Column.Pool column;
    private final HeapBudget budget;
    private final List<Batch> batches = new ArrayList<>();
    private int reserved;

    Pool(Column.Pool column, boolean keepsIdentity, HeapBudget budget) {
        super(keepsIdentity ? 0 : SHARED_FROM);
        this.column = column;
        this.budget = budget;
    }

    @Override
    void added(Object sequence, int start, int length, Place from) {}

    /** Notes rows that have been given their places. */
    void add(Columns columns, @Nullable Object[] objects, int firstRow, BitSet repeated) {
        budget.reserve((long) (size - reserved) * HeapBudget.bytesOf(column.primitive()), columns.node.place::name);
        reserved = size;
        batches.add(new Batch(columns, objects, firstRow, repeated));
    }

    PackedColumn pack(boolean written) {
        Object values = Array.newInstance(column.primitive(), Math.max(1, size));
        forEach((sequence, start, length) -> {
            if (sequence instanceof String text) {
                text.getChars(0, length, (char[]) values, start);
            } else {
                System.arraycopy(sequence, 0, values, start, length);
            }
        });
        Consumer<Object> writeBack = now ->
                forEach((array, start, length) -> ChangedElements.store(now, start, values, start, array, 0, length));
        return new PackedColumn(values, Math.max(1, size), written ? writeBack : null);
    }

    private void forEach(Copy copy) {
        for (Batch batch : batches) {
            Columns own = batch.columns;
            Blocks.forEach(batch.objects.length, (from, to) -> {
                for (int i = from, row = batch.firstRow + from; i < to; i++, row++) {
                    if (equals(own.sequencesAt(row)) && !batch.repeated.get(i)) {
                        copy.run(requireNonNull(batch.objects[i]), own.starts[row], own.lengths[row]);
                    }
                }
            });
        }
    }
}
