package io.dotcompute.translate.internal.jdk;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ValueRange;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes again, on the host, a JDK value that a kernel has made and shows in an exception. */
public final class Factories {
    private static final Map<Class<?>, Function<Object[], Object>> BY_CLASS = Map.ofEntries(
            entry(Duration.class, f -> Duration.ofSeconds((Long) f[0], small(f[1]))),
            entry(Instant.class, f -> Instant.ofEpochSecond((Long) f[0], small(f[1]))),
            entry(LocalDate.class, f -> LocalDate.of(small(f[0]), small(f[1]), small(f[2]))),
            entry(LocalDateTime.class, f -> LocalDateTime.of((LocalDate) f[0], (LocalTime) f[1])),
            entry(LocalTime.class, f -> LocalTime.of(small(f[0]), small(f[1]), small(f[2]), small(f[3]))),
            entry(MonthDay.class, f -> MonthDay.of(small(f[0]), small(f[1]))),
            entry(OffsetDateTime.class, f -> OffsetDateTime.of((LocalDateTime) f[0], (ZoneOffset) f[1])),
            entry(Period.class, f -> Period.of(small(f[0]), small(f[1]), small(f[2]))),
            entry(UUID.class, f -> new UUID((Long) f[0], (Long) f[1])),
            entry(ValueRange.class, f -> ValueRange.of((Long) f[0], (Long) f[1], (Long) f[2], (Long) f[3])),
            entry(Year.class, f -> Year.of(small(f[0]))),
            entry(YearMonth.class, f -> YearMonth.of(small(f[0]), small(f[1]))));

    private Factories() {}

    /** The function takes the object's fields, in the order of their declaration. */
    public static @Nullable Function<Object[], Object> of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    private static Map.Entry<Class<?>, Function<Object[], Object>> entry(
            Class<?> type, Function<Object[], Object> factory) {
        return Map.entry(type, factory);
    }

    private static int small(Object number) {
        return ((Number) number).intValue();
    }
}
