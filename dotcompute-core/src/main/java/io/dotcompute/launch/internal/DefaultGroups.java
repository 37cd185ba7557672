package io.dotcompute.launch.internal;

/** The work-group of a launch that names none, before it shrinks to fit. */
public final class DefaultGroups {
    private DefaultGroups() {}

    public static int size(int dimensions, int dimension) {
        return dimension >= dimensions ? 1 : dimensions == 1 ? 256 : dimensions == 2 ? 16 : 8;
    }
}
