package io.dotcompute.translate.internal.jdk;

import java.util.concurrent.TimeUnit;

/** A unit's length in nanoseconds, its ratios to the small units, and the most that converts to each without overflow. */
final class TimeUnitModel {
    private TimeUnitModel() {}

    @ReadsField("scale")
    static long scale(TimeUnit unit) {
        return unit.toNanos(1);
    }

    @ReadsField("microRatio")
    static long microRatio(TimeUnit unit) {
        return ratio(unit, TimeUnit.MICROSECONDS);
    }

    @ReadsField("milliRatio")
    static int milliRatio(TimeUnit unit) {
        return (int) ratio(unit, TimeUnit.MILLISECONDS);
    }

    @ReadsField("secRatio")
    static int secondRatio(TimeUnit unit) {
        return (int) ratio(unit, TimeUnit.SECONDS);
    }

    @ReadsField("maxNanos")
    static long maxNanos(TimeUnit unit) {
        return Long.MAX_VALUE / ratio(unit, TimeUnit.NANOSECONDS);
    }

    @ReadsField("maxMicros")
    static long maxMicros(TimeUnit unit) {
        return Long.MAX_VALUE / ratio(unit, TimeUnit.MICROSECONDS);
    }

    @ReadsField("maxMillis")
    static long maxMillis(TimeUnit unit) {
        return Long.MAX_VALUE / ratio(unit, TimeUnit.MILLISECONDS);
    }

    @ReadsField("maxSecs")
    static long maxSecs(TimeUnit unit) {
        return Long.MAX_VALUE / ratio(unit, TimeUnit.SECONDS);
    }

    private static long ratio(TimeUnit a, TimeUnit b) {
        return Math.max(a.convert(1, b), b.convert(1, a));
    }
}
