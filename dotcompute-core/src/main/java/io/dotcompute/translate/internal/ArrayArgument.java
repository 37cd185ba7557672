package io.dotcompute.translate.internal;

import io.dotcompute.kernel.internal.ElementType;

/**
 * An array that a launch uses. Two arguments may have the same data, and must then share one buffer.
 *
 * @param name what the user calls it
 * @param data a one-dimensional primitive array, a {@code DeviceArray} or a {@link PackedArray}; compare with equals
 * @param length in elements of {@code type}; if the kernel only asks for the length, it is not an argument at all
 */
public record ArrayArgument(String name, Object data, ElementType type, long length, boolean read, boolean written) {
    public long bytes() {
        return length * type.bytes();
    }

    /** The user's own object, or a column of packed ones. */
    public Object source() {
        return data instanceof PackedArray packed ? packed.source() : data;
    }

    /** Whether it is copied from the host and back for each launch, even in a scope. */
    public boolean movesWithEachLaunch() {
        return data instanceof PackedArray packed && !packed.staysInScope();
    }
}
