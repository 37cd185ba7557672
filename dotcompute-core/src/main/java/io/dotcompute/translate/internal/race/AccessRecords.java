package io.dotcompute.translate.internal.race;

import io.dotcompute.translate.internal.CheckBudget;
import java.util.Arrays;

/** Linked lists of accesses. There are millions, so a record is four ints in a page and is known by its number. */
final class AccessRecords {
    static final int NONE = 0;

    private static final int NEXT = 0;
    private static final int ITEM = 1;
    private static final int TIME = 2;
    private static final int USE = 3;
    private static final int FIELDS = 4;
    private static final int PAGE_BITS = 10;
    private static final int PAGE_RECORDS = 1 << PAGE_BITS;

    private final CheckBudget budget;
    private int[][] pages = new int[1][];
    private int pageCount;
    private int last = NONE;
    private int free = NONE;

    AccessRecords(CheckBudget budget) {
        this.budget = budget;
    }

    /** Puts a record at the head of a list, and returns it. */
    int add(int head, int item, int time, int use) {
        int record = free;
        if (record != NONE) {
            free = next(record);
        } else {
            record = ++last;
            if (record >> PAGE_BITS == pageCount) {
                addPage();
            }
        }
        set(record, NEXT, head);
        set(record, ITEM, item);
        set(record, TIME, time);
        set(record, USE, use);
        return record;
    }

    private void addPage() {
        budget.reserve((long) PAGE_RECORDS * FIELDS * Integer.BYTES);
        if (pageCount == pages.length) {
            pages = Arrays.copyOf(pages, 2 * pageCount);
        }
        pages[pageCount++] = new int[PAGE_RECORDS * FIELDS];
    }

    /** Removes the record that follows {@code previous}, or the head if that is {@link #NONE}. Returns the new head. */
    int remove(int head, int previous, int record) {
        int next = next(record);
        set(record, NEXT, free);
        free = record;
        if (previous == NONE) {
            return next;
        }
        set(previous, NEXT, next);
        return head;
    }

    void clear() {
        last = NONE;
        free = NONE;
    }

    int next(int record) {
        return get(record, NEXT);
    }

    int item(int record) {
        return get(record, ITEM);
    }

    /** The barriers that its group had passed. */
    int time(int record) {
        return get(record, TIME);
    }

    /** The site and the array, as one number. */
    int use(int record) {
        return get(record, USE) & Integer.MAX_VALUE;
    }

    /** Whether it is a store of a value that the element no longer holds. */
    boolean isOverwritten(int record) {
        return get(record, USE) < 0;
    }

    void markOverwritten(int record) {
        set(record, USE, get(record, USE) | Integer.MIN_VALUE);
    }

    private int get(int record, int field) {
        return pages[record >> PAGE_BITS][(record & (PAGE_RECORDS - 1)) * FIELDS + field];
    }

    private void set(int record, int field, int value) {
        pages[record >> PAGE_BITS][(record & (PAGE_RECORDS - 1)) * FIELDS + field] = value;
    }
}
