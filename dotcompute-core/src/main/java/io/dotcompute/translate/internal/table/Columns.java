package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of one place while they are filled. Threads may fill different rows at once. */
final class Columns {
    private static final int NONE = -1;
    private static final int[] EMPTY = {};

    final Packer.Node node;
    final Set<Class<?>> unknown = ConcurrentHashMap.newKeySet(1);
    /** For each class, where its elements go, if they are needed. */
    final @Nullable Sequences[] sequences;

    final int classBits;
    /** Whether anything is left for the caller's thread to do after {@link #fill}. */
    final boolean needsCaller;

    final boolean hasSequences;
    final boolean hasShared;
    private final boolean[] isSequence;
    private final boolean hasLinks;
    private final boolean hasLengths;

    @Nullable
    Object values;

    int[] links = EMPTY;
    int[] starts = EMPTY;
    /** Negative where the object is no array or string. */
    int[] lengths = EMPTY;
    /** If it needs the caller, the objects of the rows that are being packed. */
    @Nullable
    Object[] batch = {};

    private int capacity;

    Columns(Packer.Node node, Function<Class<?>, @Nullable Sequences> sequencesOf) {
        this.node = node;
        int classes = node.shared.length;
        classBits = Schema.classBits(classes);
        sequences = new Sequences[classes];
        isSequence = new boolean[classes];
        boolean anySequences = false;
        boolean anyShared = false;
        for (int at = 0; node.classes != null && at < classes; at++) {
            Class<?> type = node.classes[at];
            isSequence[at] = node.shared[at] == null && (type.isArray() || type == String.class);
            sequences[at] = isSequence[at] ? sequencesOf.apply(type) : null;
            anySequences |= sequences[at] != null;
            anyShared |= node.shared[at] != null;
        }
        hasSequences = anySequences;
        hasShared = anyShared;
        hasLinks = classes > 1 || hasShared || node.parts.contains(Column.Part.LINK);
        hasLengths = hasSequences || node.parts.contains(Column.Part.LENGTH) || node.parts.contains(Column.Part.START);
        needsCaller = hasSequences || hasShared || node.members.stream().anyMatch(member -> member.gather == null);
        values = node.parts.contains(Column.Part.VALUE)
                ? Array.newInstance(node.step().type(), 0)
                : null;
    }

    /** Every column has at least one row, which a kernel may read in place of a row that is not there. */
    void makeRoom(int rows, HeapBudget budget) {
        if (rows <= capacity) {
            return;
        }
        int larger = (int) Math.max(rows, Math.min(Integer.MAX_VALUE - 8, 2L * capacity));
        int rowBytes = (values == null ? 0 : HeapBudget.bytesOf(node.step().type()))
                + Integer.BYTES * ((hasLinks ? 1 : 0) + (hasLengths ? 2 : 0));
        budget.reserve((long) (larger - capacity) * rowBytes, node.place::name);
        capacity = larger;
        values = values == null ? null : PackedColumn.resized(values, capacity);
        links = hasLinks ? Arrays.copyOf(links, capacity) : EMPTY;
        starts = hasLengths ? Arrays.copyOf(starts, capacity) : EMPTY;
        lengths = hasLengths ? Arrays.copyOf(lengths, capacity) : EMPTY;
    }

    /** Notes the class and the length of each object. */
    void fill(@Nullable Object[] objects, int firstRow) {
        Class<?>[] classes = node.classes;
        Class<?> latest = null;
        int index = NONE;
        for (int i = 0; classes != null && i < objects.length; i++) {
            Object object = objects[i];
            boolean isAbsent = object == Gather.ABSENT;
            Class<?> type = object == null ? Schema.NULL : object.getClass();
            if (type != latest && !isAbsent) {
                latest = type;
                index = indexOf(type, classes);
            }
            boolean isKnown = !isAbsent && index != NONE;
            if (hasLinks && isKnown) {
                links[firstRow + i] = index;
            }
            if (hasLengths) {
                lengths[firstRow + i] = !isKnown || !isSequence[index]
                        ? NONE
                        : object instanceof String text ? text.length() : Array.getLength(object);
            }
        }
    }

    private int indexOf(Class<?> type, Class<?>[] classes) {
        for (int index = 0; index < classes.length; index++) {
            if (classes[index] == type) {
                return index;
            }
        }
        unknown.add(type);
        return NONE;
    }

    /** The index of the row's class, if it is known. */
    int classAt(int row) {
        return hasLinks ? links[row] & ((1 << classBits) - 1) : 0;
    }

    Object get(Column.Part part) {
        return switch (part) {
            case VALUE -> requireNonNull(values);
            case LINK -> links;
            case START -> starts;
            case LENGTH -> lengths;
        };
    }
}
