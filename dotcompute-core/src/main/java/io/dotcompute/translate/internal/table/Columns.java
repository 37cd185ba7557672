package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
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
    /** The declared class, if it is final. Asking an object for it would cost a cache miss. */
    private final @Nullable Class<?> onlyClass;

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

    private int reserved;
    private int capacity;

    Columns(Packer.Node node, Function<Class<?>, @Nullable Sequences> sequencesOf) {
        this.node = node;
        int classes = node.shared.length;
        Class<?> declared = node.place instanceof Place.Member ? node.step().type() : Object.class;
        onlyClass = Modifier.isFinal(declared.getModifiers()) && !declared.isArray() ? declared : null;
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
    void reserve(int rows, HeapBudget budget) {
        if (rows > reserved) {
            int larger = HeapBudget.grown(reserved, rows);
            int rowBytes = (values == null ? 0 : HeapBudget.bytesOf(node.step().type()))
                    + Integer.BYTES * ((hasLinks ? 1 : 0) + (hasLengths ? 2 : 0));
            budget.reserve((long) (larger - reserved) * rowBytes, node.place::name);
            reserved = larger;
        }
    }

    /** Makes the room that has been reserved, and a batch of so many objects. */
    void allocate(int count) {
        if (needsCaller) {
            batch = new Object[count];
        }
        if (capacity < reserved) {
            capacity = reserved;
            values = values == null ? null : PackedColumn.resized(values, capacity);
            links = hasLinks ? Arrays.copyOf(links, capacity) : EMPTY;
            starts = hasLengths ? Arrays.copyOf(starts, capacity) : EMPTY;
            lengths = hasLengths ? Arrays.copyOf(lengths, capacity) : EMPTY;
        }
    }

    /** Notes the class and the length of each object. */
    void fill(@Nullable Object[] objects, int firstRow) {
        Class<?>[] classes = node.classes;
        for (int i = 0; classes != null && i < objects.length; i++) {
            Object object = objects[i];
            int index = object == Gather.ABSENT ? NONE : indexOf(object, classes);
            if (hasLinks) {
                links[firstRow + i] = Math.max(index, 0);
            }
            if (hasLengths) {
                lengths[firstRow + i] = index == NONE || !isSequence[index]
                        ? NONE
                        : object instanceof String text ? text.length() : Array.getLength(object);
            }
        }
    }

    private int indexOf(@Nullable Object object, Class<?>[] classes) {
        Class<?> type = object == null ? Schema.NULL : onlyClass != null ? onlyClass : object.getClass();
        int index = NONE;
        for (int at = 0; at < classes.length; at++) {
            index = classes[at] == type ? at : index;
        }
        if (index == NONE) {
            unknown.add(type);
        }
        return index;
    }

    /** The index of the row's class, if it is known. */
    int classAt(int row) {
        return hasLinks ? links[row] & ((1 << classBits) - 1) : 0;
    }

    /** Where the row's elements go, if it has any that are needed. */
    @Nullable
    Sequences sequencesAt(int row) {
        return lengths[row] < 0 ? null : sequences[classAt(row)];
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
