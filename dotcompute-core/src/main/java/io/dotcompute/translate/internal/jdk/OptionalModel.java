package io.dotcompute.translate.internal.jdk;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The fields of {@code Optional} and of its three kin for primitives. */
final class OptionalModel {
    private OptionalModel() {}

    @ReadsField("EMPTY")
    static Optional<?> noObject() {
        return Optional.empty();
    }

    @ReadsField("value")
    static @Nullable Object value(Optional<?> optional) {
        return optional.orElse(null);
    }

    @ReadsField("EMPTY")
    static OptionalInt noInt() {
        return OptionalInt.empty();
    }

    @ReadsField("value")
    static int value(OptionalInt optional) {
        return optional.orElse(0);
    }

    @ReadsField("EMPTY")
    static OptionalLong noLong() {
        return OptionalLong.empty();
    }

    @ReadsField("value")
    static long value(OptionalLong optional) {
        return optional.orElse(0);
    }

    @ReadsField("EMPTY")
    static OptionalDouble noDouble() {
        return OptionalDouble.empty();
    }

    @ReadsField("value")
    static double value(OptionalDouble optional) {
        return optional.orElse(0);
    }
}
