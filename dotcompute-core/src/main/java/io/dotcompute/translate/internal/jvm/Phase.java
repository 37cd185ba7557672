package io.dotcompute.translate.internal.jvm;

/** Generated code that takes one item from a meeting to the next. */
interface Phase {
    int END = -1;

    /** Gives the phase that the item waits to go on to, or {@link #END}. */
    int run(ItemState item);
}
