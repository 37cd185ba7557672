package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object for each row of a table. The fields of such objects lie in the same rows, so that most references need no
 * column. An object is then copied for each way that leads to it, unless its class is {@link Shared}.
 */
public sealed interface Place {
    /** As the user would write it, such as {@code positions[].payoff}. */
    String name();

    /** The place that this one is reached from. */
    default @Nullable Place parent() {
        return null;
    }

    /** The snapshot in which it lies, or null if it is read at each launch. */
    default @Nullable HostPath snapshot() {
        return requireNonNull(parent()).snapshot();
    }

    /** The place whose objects are the rows. */
    default Place table() {
        return this;
    }

    /** Whether it has one row, so that its numbers are passed as scalars. */
    default boolean isSingle() {
        return table() instanceof Root;
    }

    /** This place, and those that it is reached from. */
    default Stream<Place> chain() {
        return Stream.iterate(this, Objects::nonNull, Place::parent);
    }

    /** A captured object, or the contents of a captured snapshot. */
    record Root(HostPath path, boolean isSnapshot) implements Place {
        @Override
        public String name() {
            return path.name();
        }

        @Override
        public @Nullable HostPath snapshot() {
            return isSnapshot ? path : null;
        }
    }

    /** Every object of one class and its subclasses, each once. That is for classes that are written, compared or recursive. */
    record Shared(Class<?> type, @Nullable HostPath snapshot) implements Place {
        @Override
        public String name() {
            return type.getSimpleName();
        }
    }

    record Member(Place parent, Step step) implements Place {
        @Override
        public String name() {
            return step.name().isEmpty() ? parent.name() : parent.name() + "." + step.name();
        }

        @Override
        public Place table() {
            return parent.table();
        }
    }

    /** The elements of the parent's arrays of references, one array after another. */
    record Element(Place parent) implements Place {
        @Override
        public String name() {
            return parent.name() + "[]";
        }
    }
}
