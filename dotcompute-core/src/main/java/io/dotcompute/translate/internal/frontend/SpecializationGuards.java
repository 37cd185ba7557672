package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.PackedRows;
import io.dotcompute.translate.internal.host.Proxies;
import io.dotcompute.translate.internal.host.RawBits;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a translation has assumed about its arguments: classes, values of ints, nulls, identities and advice. */
public final class SpecializationGuards {
    /** Thrown if the translation needs argument values, and none were given. */
    public static final class ArgumentsNeeded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private sealed interface Guard {
        boolean holds(@Nullable Object[] arguments);
    }

    private record HasClass(HostPath path, Class<?> type) implements Guard {
        @Override
        public boolean holds(@Nullable Object[] arguments) {
            return path.require(arguments).getClass() == type;
        }
    }

    private record HasValue(HostPath path, long bits) implements Guard {
        @Override
        public boolean holds(@Nullable Object[] arguments) {
            return RawBits.of(path.require(arguments)) == bits;
        }
    }

    private record IsNull(HostPath path, boolean expected) implements Guard {
        @Override
        public boolean holds(@Nullable Object[] arguments) {
            return (path.read(arguments) == null) == expected;
        }
    }

    private record AreSame(HostPath first, HostPath second, boolean expected) implements Guard {
        @Override
        public boolean holds(@Nullable Object[] arguments) {
            return (first.read(arguments) == second.read(arguments)) == expected;
        }
    }

    private record IsRectangular(HostPath path, boolean expected) implements Guard {
        @Override
        public boolean holds(@Nullable Object[] arguments) {
            try {
                return !(path.read(arguments) instanceof Object[] rows) || PackedRows.isRectangular(rows) == expected;
            } catch (BadArgumentException nullOnThePath) {
                // That matters only if the kernel uses the array.
                return true;
            }
        }
    }

    private record HasNoAdvice(HostPath proxy, Method method) implements Guard {
        @Override
        public boolean holds(@Nullable Object[] arguments) {
            return Proxies.advice(proxy, arguments, method).isEmpty();
        }
    }

    private final Set<Guard> guards = new LinkedHashSet<>();
    private final @Nullable Object @Nullable [] example;

    /** @param example the arguments of a call, or null before there is one */
    public SpecializationGuards(@Nullable Object @Nullable [] example) {
        this.example = example;
    }

    /** A test of whether other arguments may use the translation. It does not keep the example alive. */
    public Predicate<@Nullable Object[]> asTest() {
        // In the order added, so that an object's class is checked before its fields are read.
        Guard[] tests = guards.toArray(Guard[]::new);
        return arguments -> allHold(tests, arguments);
    }

    private static boolean allHold(Guard[] tests, @Nullable Object[] arguments) {
        try {
            for (Guard guard : tests) {
                if (!guard.holds(arguments)) {
                    return false;
                }
            }
            return true;
        } catch (BadArgumentException nullOnThePath) {
            // Another translation may test for that null, or else will report it.
            return false;
        }
    }

    /** The classes that the arguments must have. */
    public List<Class<?>> classes() {
        return guards.stream()
                .<Class<?>>flatMap(guard -> guard instanceof HasClass known ? Stream.of(known.type) : Stream.empty())
                .toList();
    }

    /** Returns the object, and adds a guard on its class. Nothing else about it may be relied on. */
    Object fixClass(HostPath path) {
        Object value = path.require(argumentsFor(path));
        assume(path, new HasClass(path, value.getClass()));
        return value;
    }

    long fixValue(HostPath path) {
        long value = RawBits.of(path.require(argumentsFor(path)));
        assume(path, new HasValue(path, value));
        return value;
    }

    /** Before there is a call, it assumes the usual case. */
    boolean isNull(HostPath path) {
        boolean isNull = (example != null || path.isConstant()) && path.read(argumentsFor(path)) == null;
        assume(path, new IsNull(path, isNull));
        return isNull;
    }

    /** Before there is a call, it assumes the usual case. The rows of a constant can be replaced too. */
    boolean isRectangular(HostPath nested) {
        boolean is =
                (example == null && !nested.isStatic()) || new IsRectangular(nested, true).holds(argumentsFor(nested));
        guards.add(new IsRectangular(nested, is));
        return is;
    }

    /** For a translation that starts again. */
    void clear() {
        guards.clear();
    }

    /** Whether the translation is the one that would have been made before any call. */
    public boolean neededNoExample() {
        return example == null || guards.isEmpty();
    }

    @Nullable
    Object[] example() {
        if (example == null) {
            throw new ArgumentsNeeded();
        }
        return example;
    }

    boolean areSame(HostPath first, HostPath second) {
        HostPath varying = first.isConstant() ? second : first;
        boolean same = new AreSame(first, second, true).holds(argumentsFor(varying));
        assume(varying, new AreSame(first, second, same));
        return same;
    }

    /** Unless there is some, this guards that there is none. */
    List<String> advice(HostPath proxy, Method method) {
        guards.add(new HasNoAdvice(proxy, method));
        return Proxies.advice(proxy, argumentsFor(proxy), method);
    }

    private void assume(HostPath path, Guard guard) {
        if (!path.isConstant()) {
            guards.add(guard);
        }
    }

    private @Nullable Object[] argumentsFor(HostPath path) {
        return path.isStatic() ? HostPath.NO_ARGUMENTS : example();
    }
}
