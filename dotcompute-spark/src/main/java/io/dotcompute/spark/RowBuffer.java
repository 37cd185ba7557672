package io.dotcompute.spark;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Copies of rows, end to end in a few pages, so that the garbage collector has no object to trace for each. */
final class RowBuffer {
    /** Under the size from which G1 gives an array a region of its own. */
    private static final int MAX_PAGE_WORDS = 1 << 15;

    /** Each row is its size and then its words. A size of 0, or the page's end, follows a page's last row. */
    private final List<long[]> pages = new ArrayList<>();

    private final int fields;
    private long[] last = {};
    private int used;
    private int size;

    RowBuffer(int fields) {
        this.fields = fields;
    }

    static long bytesFor(UnsafeRow row) {
        return (long) wordsFor(row.getSizeInBytes()) * Long.BYTES;
    }

    private static int wordsFor(int rowBytes) {
        return 1 + (int) ((rowBytes + 7L) / Long.BYTES);
    }

    private static long offsetOf(int word) {
        return Platform.LONG_ARRAY_OFFSET + (long) word * Long.BYTES;
    }

    int size() {
        return size;
    }

    void add(UnsafeRow row) {
        int words = wordsFor(row.getSizeInBytes());
        if (words > last.length - used) {
            // Pages start small, since each shape has a buffer. They hold whole rows of this size.
            last = new long[words * Math.max(1, Math.min(size, MAX_PAGE_WORDS / words))];
            pages.add(last);
            used = 0;
        }
        last[used] = words;
        row.writeToMemory(last, offsetOf(used + 1));
        used += words;
        size++;
    }

    Cursor cursor() {
        return new Cursor();
    }

    /** Reads the rows in order. */
    final class Cursor {
        private final UnsafeRow row = new UnsafeRow(fields);
        private long[] page = {};
        private int nextPage;
        private int at;

        /** Valid until the next call. */
        UnsafeRow next() {
            if (at == page.length || page[at] == 0) {
                page = pages.get(nextPage++);
                at = 0;
            }
            int words = (int) page[at];
            row.pointTo(page, offsetOf(at + 1), (words - 1) * Long.BYTES);
            at += words;
            return row;
        }
    }
}
