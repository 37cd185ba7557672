package io.dotcompute.translate.internal.jvm;

/** Generated code that runs one item from one barrier to the next. */
interface Phase {
    int END = -1;

    /** Returns the phase to run after the barrier, or {@link #END}. */
    int run(ItemState item);
}
