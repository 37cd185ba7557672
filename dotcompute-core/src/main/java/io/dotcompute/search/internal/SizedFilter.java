package io.dotcompute.search.internal;

import java.util.function.Predicate;

/** A filter that may be large. The cache of masks keeps it alive, and so counts it against its limit. */
public interface SizedFilter<T> extends Predicate<T> {
    /** About the heap that it takes. */
    long bytes();
}
