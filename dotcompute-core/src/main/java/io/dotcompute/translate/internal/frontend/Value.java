package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Node;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;

/** What the compiler knows of a variable or stack slot. Objects exist only here: the IR has numbers and pointers. */
sealed interface Value {

    record Scalar(Node node) implements Value {}

    /**
     * An array, or a row of a flattened one.
     *
     * @param row its number among the rows of its depth
     * @param type a Java array class or a device array interface
     */
    record ArrayRef(Node pointer, Node row, List<Node> lengths, Class<?> type) implements Value {
        Node length() {
            return lengths.get(0);
        }
    }

    /**
     * A literal such as <code>{{1, 2}, {3, 4}}</code> that lacks some of its rows.
     *
     * @param allocationsBefore the number of private arrays allocated before the next row
     */
    record Literal(Class<?> type, Node length, List<ArrayRef> rows, int allocationsBefore) implements Value {}

    /**
     * A record.
     *
     * @param present an int that is zero if the reference is null
     * @param identity identifies the copies of a reference while its constructor runs
     */
    record Struct(Class<?> type, List<Value> fields, Node present, Object identity) implements Value {}

    /** A lambda or method reference. The names in its handle are resolved from the class {@code context}. */
    record Closure(Handle target, Class<?> context, Class<?> type, List<Value> captured) implements Value {}

    record Boxed(Class<?> primitive, Node node) implements Value {
        Class<?> type() {
            return MethodType.methodType(primitive).wrap().returnType();
        }
    }

    /** An object that stays on the host. */
    record Host(HostPath path, Class<?> type) implements Value {}

    record Text(String text) implements Value {}

    /** An exception. It has no constructor until one has been called. */
    record Thrown(
            Class<?> type,
            @Nullable Constructor<?> constructor,
            @Nullable String text,
            Object identity) implements Value {}

    /** The result of {@code lcmp} or a floating-point comparison, which the next instruction tests. */
    record Ordering(Node left, Node right, int ifUnordered) implements Value {}

    enum Null implements Value {
        NULL
    }

    /** Something that a kernel may hold, but may not use. */
    record Unusable(String problem, String remedy) implements Value {}

    /** Whether it takes two slots on the JVM. */
    default boolean isWide() {
        return this instanceof Scalar scalar && scalar.node.type().bits() == 64;
    }
}
