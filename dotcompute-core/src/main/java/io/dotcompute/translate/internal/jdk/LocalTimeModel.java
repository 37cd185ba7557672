package io.dotcompute.translate.internal.jdk;

import java.time.LocalTime;

/** Without the JDK's closed table of whole hours. */
final class LocalTimeModel {
    private LocalTimeModel() {}

    static LocalTime of(int hour, int minute) {
        return LocalTime.of(hour, minute, 0, 0);
    }

    static LocalTime of(int hour, int minute, int second) {
        return LocalTime.of(hour, minute, second, 0);
    }

    /** The two hours that have names keep their identity. */
    static LocalTime create(int hour, int minute, int second, int nano) {
        if (((hour % 12) | minute | second | nano) == 0) {
            return hour == 0 ? LocalTime.MIDNIGHT : LocalTime.NOON;
        }
        return construct(hour, minute, second, nano);
    }

    @Constructs
    static LocalTime construct(int hour, int minute, int second, int nano) {
        throw AnyArrays.onlyInlined();
    }
}
