package io.dotcompute.translate.internal.table;

import org.jspecify.annotations.Nullable;

/** Takes one step from each of many objects. */
interface Gather {
    /** In a column of references, the row of an object to which the step does not apply. */
    Object ABSENT = new Object();

    /** Fills part of a column, which is an array of the step's primitive or an {@code Object[]}. */
    void run(@Nullable Object[] objects, Object column, int at);
}
