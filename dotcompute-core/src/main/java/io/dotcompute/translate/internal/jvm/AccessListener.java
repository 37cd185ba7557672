package io.dotcompute.translate.internal.jvm;

import io.dotcompute.translate.internal.ir.Op;

/** Follows a launch of generated code that has {@link Op#TRACE} nodes, and that runs on one thread. */
public interface AccessListener {
    /**
     * Comes before an access.
     *
     * @param changes whether it is a store of a value that the element does not hold
     * @param item its place in the grid, counted group by group if the kernel needs whole groups
     */
    void access(int array, long index, boolean changes, int site, int item);

    /** Comes once in each iteration of a loop. */
    void iteration();

    /** Every item of the group has reached this convergent operation. */
    void barrier(Op op);
}
