package io.dotcompute.language;

import static io.dotcompute.language.Edges.bit;
import static io.dotcompute.language.Edges.long1;
import static io.dotcompute.language.Edges.long2;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The arithmetic of {@code java.time} and {@code TimeUnit}. */
@Tag("host")
@Tag("slow")
class JdkTimeTest {
    @ParameterizedTest
    @EnumSource
    void dates(Backend backend) {
        LocalDate start = LocalDate.of(2024, 1, 31);
        Period term = Period.of(1, 1, -3);
        DayOfWeek payday = DayOfWeek.FRIDAY;
        backend.checkLongs(1500, i -> {
            LocalDate date = LocalDate.ofEpochDay((i - 700L) * i);
            return new long[] {
                start.plusMonths(i).toEpochDay(),
                date.plus(term).hashCode(),
                date.getDayOfWeek().plus(i).getValue(),
                date.getMonth().length(date.isLeapYear()),
                date.with(TemporalAdjusters.next(payday)).getDayOfYear(),
                ChronoUnit.DAYS.between(start, date),
                date.compareTo(start),
                Year.of(i).length(),
                Month.of(1 + i % 12).firstMonthOfQuarter().getValue(),
                YearMonth.from(date).atEndOfMonth().getDayOfMonth()
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void times(Backend backend) {
        LocalDateTime opening = LocalDateTime.of(2025, 3, 30, 9, 0);
        ZoneOffset india = ZoneOffset.ofHoursMinutes(5, 30);
        backend.checkLongs(500, i -> {
            LocalTime time = LocalTime.of(i % 24, i % 5 * 10);
            Instant instant = Instant.ofEpochMilli(i * 987_654_321L - 99_999_999_999L);
            LocalDateTime later = opening.plusMinutes(30L * i * i);
            return new long[] {
                time.minusSeconds(i * 600L).toNanoOfDay(),
                bit(time.equals(LocalTime.NOON)),
                later.toEpochSecond(india),
                Duration.between(opening, later).toHours(),
                instant.truncatedTo(ChronoUnit.HOURS).toEpochMilli(),
                instant.atOffset(india).getHour(),
                LocalDate.ofInstant(instant, ZoneOffset.UTC).getDayOfMonth(),
                bit(later.toLocalTime().isBefore(time))
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void aUnitChosenAtTheLaunch(Backend backend) {
        LocalDate start = LocalDate.of(2024, 2, 29);
        for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.MONTHS, ChronoUnit.DECADES)) {
            backend.checkLongs(50, i -> new long[] {
                start.plus(i, unit).toEpochDay(), unit.getDuration().toHours()
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void durationsAtTheirLimits(Backend backend) {
        backend.checkLongs(4 * Edges.PAIRS, i -> {
            int pair = i / 4;
            Duration duration = Duration.ofSeconds(long1(pair), i % 4 * 333_333_333L);
            long[] results = {-1, -1, -1, -1, -1};
            try {
                Duration product = duration.multipliedBy(long2(pair));
                results[0] = product.toSeconds();
                results[1] = product.toNanosPart();
            } catch (ArithmeticException overflow) {
                results[1] = -2;
            }
            try {
                Duration quotient = duration.dividedBy(long2(pair));
                results[2] = quotient.toSeconds();
                results[3] = quotient.abs().toNanosPart();
            } catch (ArithmeticException overflow) {
                results[3] = -2;
            }
            try {
                results[4] = duration.dividedBy(
                        i % 3 == 0 ? Duration.ofSeconds(long2(pair), i) : Duration.ofNanos(long2(pair)));
            } catch (ArithmeticException overflow) {
                results[4] = -2;
            }
            return results;
        });
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("EnumOrdinal")
    void timeUnits(Backend backend) {
        TimeUnit captured = TimeUnit.MILLISECONDS;
        backend.checkLongs(49 * Edges.COUNT, i -> {
            TimeUnit from = TimeUnit.values()[i / Edges.COUNT % 7];
            TimeUnit to = TimeUnit.values()[i / Edges.COUNT / 7];
            return new long[] {
                to.convert(long1(i), from),
                from.toDays(long1(i)),
                captured.toMicros(long1(i)),
                to.convert(Duration.ofMillis(long1(i)))
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void throwsTheJdksExceptions(Backend backend) {
        backend.checkOutcomes(11, k -> {
            return switch (k) {
                case 0 -> LocalDate.of(2023, 2, 29 + k).getYear();
                case 1 -> LocalDate.of(2023, 4, 30 + k).getYear();
                case 2 -> LocalTime.of(22 + k, 0).getHour();
                case 3 -> Month.of(10 + k).getValue();
                case 4 -> Instant.MAX.plusSeconds(k).getEpochSecond();
                case 5 -> Duration.ofSeconds(Long.MAX_VALUE, k).multipliedBy(k).toNanosPart();
                case 6 -> Duration.ofDays(k).dividedBy(k - 6).toNanosPart();
                case 7 -> LocalDate.ofEpochDay(k).plus(1, ChronoUnit.HOURS).getYear();
                case 8 -> Duration.ofDays(k).dividedBy(Duration.ofDays(k - 8));
                case 9 -> Duration.ofDays(1_000_000L * k).dividedBy(Duration.ofNanos(1));
                default ->
                    throw new IllegalStateException(
                            "Closed at " + LocalDate.ofEpochDay(k).atTime(k, 5) + " for " + Duration.ofMinutes(k));
            };
        });
    }
}
