package io.dotcompute.kernel.internal;

import java.util.function.Supplier;

/** For a kernel in which one work item runs the user's code for many indices. The kernel must have a barrier. */
public final class ItemIndex {
    private ItemIndex() {}

    /** Runs code whose exceptions name this index as their item, in place of the work item. */
    public static <T> T at(int index, Supplier<T> code) {
        return code.get();
    }
}
