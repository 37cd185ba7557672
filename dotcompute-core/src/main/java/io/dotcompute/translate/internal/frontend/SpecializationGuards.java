package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.RawBits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a translation has assumed about its arguments: the classes of some objects, and the values of some ints. */
public final class SpecializationGuards {
    /** Thrown if the translation needs argument values, and none were given. */
    public static final class ArgumentsNeeded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private record Guard(HostPath path, Object expected) {
        boolean holds(@Nullable Object[] arguments) {
            Object value = path.require(arguments);
            return expected instanceof Class<?> ? value.getClass() == expected : RawBits.of(value) == (Long) expected;
        }
    }

    /** The test of a translation that assumes nothing. */
    public static final Predicate<@Nullable Object[]> NOTHING = arguments -> true;

    private static final Object[] NONE = {};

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
        return tests.length == 0
                ? NOTHING
                : arguments -> {
                    for (Guard guard : tests) {
                        if (!guard.holds(arguments)) {
                            return false;
                        }
                    }
                    return true;
                };
    }

    /** The classes that the arguments must have. */
    public List<Class<?>> classes() {
        return guards.stream()
                .map(Guard::expected)
                .filter(Class.class::isInstance)
                .<Class<?>>map(Class.class::cast)
                .toList();
    }

    /** Returns the object, and adds a guard on its class. Nothing else about it may be relied on. */
    Object fixClass(HostPath path) {
        Object value = read(path);
        assume(path, value.getClass());
        return value;
    }

    long fixValue(HostPath path) {
        long value = RawBits.of(read(path));
        assume(path, value);
        return value;
    }

    private void assume(HostPath path, Object expected) {
        if (!path.isConstant()) {
            guards.add(new Guard(path, expected));
        }
    }

    private Object read(HostPath path) {
        if (path.isConstant()) {
            return path.require(NONE);
        }
        if (example == null) {
            throw new ArgumentsNeeded();
        }
        return path.require(example);
    }
}
