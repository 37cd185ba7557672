package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;

import java.util.List;
import org.joda.time.DateTime;
import org.joda.time.DateTimeUtils;
import org.joda.time.DateTimeZone;
import org.joda.time.Days;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.joda.time.Interval;
import org.joda.time.LocalDate;
import org.joda.time.LocalTime;
import org.joda.time.chrono.ISOChronology;

/** Joda-Time. */
final class JodaCalls {
    private JodaCalls() {}

    @SuppressWarnings({"JodaConstructors", "JodaPlusMinusLong"})
    static List<Entry> entries() {
        DateTimeZone paris = DateTimeZone.forID("Europe/Paris");
        return List.of(
                whole(
                        "Duration",
                        s -> Duration.standardMinutes(s.a()).plus(s.b()).getStandardHours()),
                whole(
                        "Instant",
                        s -> bit(new Instant(s.millis())
                                .plus(Duration.standardDays(s.a()))
                                .isAfter(0))),
                whole(
                        "Days",
                        s -> Days.days(s.n())
                                .plus(s.a() % 1000)
                                .toStandardHours()
                                .getHours()),
                whole("DateTimeUtils.toJulianDayNumber", s -> DateTimeUtils.toJulianDayNumber(s.millis())),
                whole(
                        "Chronology.dayOfWeek",
                        s -> ISOChronology.getInstanceUTC().dayOfWeek().get(s.millis())),
                whole("DateTime.getYear", s -> new DateTime(s.millis(), ISOChronology.getInstanceUTC()).getYear())
                        .refused("store in an array of objects"),
                whole(
                                "LocalDate.plusMonths",
                                s -> new LocalDate(s.year(), s.month(), s.day())
                                        .plusMonths(s.n())
                                        .getDayOfYear())
                        .refused("store in an array of objects"),
                whole(
                        "LocalTime",
                        s -> new LocalTime(s.n() % 24, s.day())
                                .plusMinutes(s.a())
                                .getHourOfDay()),
                whole("Interval.contains", s -> bit(new Interval(0, 1L << 42, DateTimeZone.UTC).contains(s.millis())))
                        .refused("constructor of Interval, whose code would"),
                whole("DateTimeZone.getOffset", s -> paris.getOffset(s.millis()))
                        .refused("store in an array of objects"));
    }
}
