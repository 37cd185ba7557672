package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.table.Place;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;

/**
 * What the compiler knows of a variable or stack slot. Objects exist only here: the IR has numbers and pointers. Every
 * reference to an object that the kernel makes holds a copy of its fields, and {@link Instances} keeps the copies equal.
 */
sealed interface Value {
    record Scalar(Node node) implements Value {}

    /** The result of {@code lcmp} or a floating-point comparison, which the next instruction tests. */
    record Ordering(Node left, Node right, int ifUnordered) implements Value {}

    /** Something that a kernel may hold, but may not use. */
    record Unusable(String problem, String remedy) implements Value {
        /** The result of an operation that has been refused already. */
        static final Unusable REPORTED = new Unusable("", "");
    }

    /** In a merge, a path on which there is no such value. */
    enum Absent implements Value {
        ABSENT
    }

    /**
     * A reference of one of several kinds.
     *
     * @param tag an int, the {@link Hints#tagOf number} of the kind that it has at run time
     */
    record Choice(Node tag, List<Reference> cases) implements Value {}

    /**
     * Where an object may have been made. Two references that share no origin are two objects.
     *
     * @param source a {@link Site}, or the {@link Memory} of an array
     * @param earlier whether that was in an earlier iteration of a loop, or another level of a recursion
     */
    record Origin(Object source, boolean earlier) {}

    /** A reference of one kind. References of equal kinds differ only in their parts and origins. */
    sealed interface Reference extends Value {
        default Object kind() {
            return this;
        }

        default List<Value> parts() {
            return List.of();
        }

        default Set<Origin> origins() {
            return Set.of();
        }

        default Reference with(List<Value> parts, Set<Origin> origins) {
            return this;
        }

        /** A part that is a number. */
        default Node number(int part) {
            if (parts().get(part) instanceof Scalar scalar) {
                return scalar.node;
            }
            // No path has brought a reference of this kind yet.
            throw PathEnd.INSTANCE;
        }
    }

    enum Null implements Reference {
        NULL
    }

    /** An object that stays on the host. The type of a constant is its class, and that of any other the declared one. */
    record Host(HostPath path, Class<?> type) implements Reference {}

    /** A captured object that lies in a table. Its part is the number of its row. */
    record Row(Place place, Class<?> type, List<Value> parts) implements Reference {
        Row(Place place, Class<?> type, Node row) {
            this(place, type, List.of(new Scalar(row)));
        }

        Node row() {
            return number(0);
        }

        @Override
        public Object kind() {
            return List.of(place, type);
        }

        @Override
        public Row with(List<Value> newParts, Set<Origin> unused) {
            return new Row(place, type, newParts);
        }
    }

    /**
     * An object, or a short array of references, that the kernel makes. Its parts are a long that identifies it, and then
     * its fields, or its length and elements.
     */
    record Instance(Class<?> type, List<Value> parts, Set<Origin> origins) implements Reference {
        static final int ID = 0;
        static final int LENGTH = 1;
        static final int FIRST_ELEMENT = 2;

        @Override
        public Object kind() {
            return List.of(type, parts.size());
        }

        @Override
        public Instance with(List<Value> newParts, Set<Origin> newOrigins) {
            return new Instance(type, newParts, newOrigins);
        }
    }

    /**
     * An array in memory, or a row of a flattened one.
     *
     * @param type a Java array class or a device array interface
     */
    record ArrayRef(Class<?> type, Memory.Space space, List<Value> parts, Set<Origin> origins) implements Reference {
        static ArrayRef of(Class<?> type, Node pointer, Node start, Node row, List<Node> lengths, Set<Origin> origins) {
            return new ArrayRef(
                    type,
                    pointer.target().space(),
                    Stream.concat(Stream.of(pointer, start, row), lengths.stream())
                            .<Value>map(Scalar::new)
                            .toList(),
                    origins);
        }

        Node pointer() {
            return number(0);
        }

        /** Where the whole array starts in its memory, which may hold several that one place has made. */
        Node start() {
            return number(1);
        }

        /** Its number among the rows of its depth. */
        Node row() {
            return number(2);
        }

        Node length() {
            return number(3);
        }

        List<Node> lengths() {
            return IntStream.range(3, parts.size()).mapToObj(this::number).toList();
        }

        @Override
        public Object kind() {
            return List.of(type, space);
        }

        @Override
        public ArrayRef with(List<Value> newParts, Set<Origin> newOrigins) {
            return new ArrayRef(type, space, newParts, newOrigins);
        }
    }

    /**
     * A lambda or method reference, whose parts are what it captures. The names in its handle are resolved from the class
     * {@code context}. Its functional interface comes first among its types.
     */
    record Closure(Handle target, Class<?> context, List<Class<?>> types, List<Value> parts) implements Reference {
        @Override
        public Object kind() {
            return List.of(target, context, types, parts.size());
        }

        @Override
        public Closure with(List<Value> newParts, Set<Origin> unused) {
            return new Closure(target, context, types, newParts);
        }
    }

    record Boxed(Class<?> primitive, List<Value> parts) implements Reference {
        Boxed(Class<?> primitive, Node node) {
            this(primitive, List.of(new Scalar(node)));
        }

        Node node() {
            return number(0);
        }

        Class<?> type() {
            return MethodType.methodType(primitive).wrap().returnType();
        }

        @Override
        public Object kind() {
            return primitive;
        }

        @Override
        public Boxed with(List<Value> newParts, Set<Origin> unused) {
            return new Boxed(primitive, newParts);
        }
    }

    /** A value that only the host works out, and only for an exception. Its parts are the operands as they were. */
    record Deferred(HostOperation operation, List<Value> parts) implements Reference {
        @Override
        public Object kind() {
            return operation;
        }

        @Override
        public Deferred with(List<Value> newParts, Set<Origin> unused) {
            return new Deferred(operation, newParts);
        }
    }

    /** The kinds of reference that it may be. */
    default List<Reference> cases() {
        return this instanceof Reference reference ? List.of(reference) : List.of();
    }

    /** Whether it takes two slots on the JVM. */
    default boolean isWide() {
        return this instanceof Deferred deferred
                ? deferred.operation.type() == long.class || deferred.operation.type() == double.class
                : this instanceof Scalar scalar && scalar.node.type().bits() == 64;
    }
}
