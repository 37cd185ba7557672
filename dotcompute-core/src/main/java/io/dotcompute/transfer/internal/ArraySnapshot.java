package io.dotcompute.transfer.internal;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Copies a launch's arrays to the heap, so that a kernel can run on them and change nothing. Arguments that share elements
 * share a copy, and a flat Java array that is only read needs none.
 */
public final class ArraySnapshot {
    /** What one copy holds: a Java array, or slices that overlap. */
    private static final class Part {
        final List<ArrayArgument> members = new ArrayList<>();
        final ArrayArgument first;
        final long from;
        long to;
        boolean written;

        Part(ArrayArgument first) {
            this.first = first;
            from = offsetOf(first);
        }

        boolean holds(ArrayArgument array) {
            if (array.data() instanceof ArrayView view && first.data() instanceof ArrayView own) {
                return view.owner().equals(own.owner())
                        && view.type().raw() == own.type().raw()
                        && view.offset() < to;
            }
            return array.data().equals(first.data());
        }

        void add(ArrayArgument array) {
            members.add(array);
            to = Math.max(to, offsetOf(array) + array.length());
            written |= array.written();
        }

        long length() {
            return to - from;
        }
    }

    private final List<ArrayArgument> arrays;
    private final Function<ArrayArgument, @Nullable Allocation> deviceCopies;
    private final List<Part> parts = new ArrayList<>();

    /** @param deviceCopies gives the memory that holds a Java array's present contents, or null if the array does */
    public ArraySnapshot(List<ArrayArgument> arrays, Function<ArrayArgument, @Nullable Allocation> deviceCopies) {
        this.arrays = arrays;
        this.deviceCopies = deviceCopies;
        arrays.stream()
                .sorted(Comparator.comparingLong(ArraySnapshot::offsetOf))
                .forEachOrdered(array -> partFor(array).add(array));
    }

    private static long offsetOf(ArrayArgument array) {
        return array.data() instanceof ArrayView view ? view.offset() : 0;
    }

    private Part partFor(ArrayArgument array) {
        for (Part part : parts) {
            if (part.holds(array)) {
                return part;
            }
        }
        Part part = new Part(array);
        parts.add(part);
        return part;
    }

    /** The size of the copies, which is {@link Long#MAX_VALUE} if one is too long for a Java array. */
    public long bytes() {
        return parts.stream().anyMatch(part -> part.length() > PackedArray.MAX_LENGTH)
                ? Long.MAX_VALUE
                : parts.stream()
                        .filter(part -> !isReadInPlace(part))
                        .mapToLong(part -> part.length() * part.first.type().bytes())
                        .sum();
    }

    /** The elements of the copies that the kernel may write. */
    public long writtenElements() {
        return parts.stream()
                .filter(part -> part.written)
                .mapToLong(Part::length)
                .sum();
    }

    private boolean isReadInPlace(Part part) {
        return !part.written && part.first.data().getClass().isArray() && deviceCopies.apply(part.first) == null;
    }

    /** For each argument, a device array that wraps its copy, or a {@code boolean[]}. The stream has locked the arrays. */
    public List<Object> take(CommandStream stream) {
        Map<Object, Object> views = new HashMap<>();
        for (Part part : parts) {
            Object copy = isReadInPlace(part) ? part.first.data() : copy(part, stream);
            for (ArrayArgument array : part.members) {
                views.put(
                        array.data(),
                        array.type() == ElementType.BOOLEAN
                                ? copy
                                : TypedArrays.create(
                                        array.type(), copy, offsetOf(array) - part.from, array.length(), false));
            }
        }
        stream.drain();
        return arrays.stream().map(array -> views.get(array.data())).toList();
    }

    private Object copy(Part part, CommandStream stream) {
        ArrayArgument array = part.first;
        Allocation source = array.data() instanceof ArrayView view ? view.owner() : deviceCopies.apply(array);
        if (source == null && array.data() instanceof PackedArray packed) {
            return packed.pack();
        }
        Object copy = Array.newInstance(array.type().raw().primitive(), (int) part.length());
        if (source == null) {
            System.arraycopy(array.data(), 0, copy, 0, (int) part.length());
        } else {
            source.read(stream, part.from * array.type().bytes(), HostData.ofArray(copy), () -> {});
        }
        return copy;
    }
}
