package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.near;
import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** The JDK. */
final class JdkCalls {
    private JdkCalls() {}

    @SuppressWarnings("JavaPeriodGetDays")
    static List<Entry> entries() {
        LocalDate start = LocalDate.of(2024, 2, 29);
        ZoneId paris = ZoneId.of("Europe/Paris");
        return List.of(
                whole("Objects.hash", s -> Objects.hash(s.a(), s.p(), s.x())),
                whole("Arrays.sort", s -> {
                    int[] ints = s.ints();
                    Arrays.sort(ints);
                    return ints[s.n() / 2];
                }),
                whole("Arrays.hashCode", s -> Arrays.hashCode(s.bytes())),
                whole("Character.isLetterOrDigit", s -> bit(Character.isLetterOrDigit((char) s.p()))),
                whole(
                        "Optional",
                        s -> Optional.of(s.a())
                                .filter(a -> a > 0)
                                .map(a -> a / 2)
                                .orElse(-1)),
                real("SplittableRandom", s -> new SplittableRandom(s.p()).nextDouble(-1, 1)),
                near("Random.nextGaussian", s -> new Random(s.p()).nextGaussian()),
                whole(
                        "LocalDate.plusMonths",
                        s -> LocalDate.of(s.year(), s.month(), s.day())
                                .plusMonths(s.n())
                                .toEpochDay()),
                whole(
                        "ChronoUnit.between",
                        s -> ChronoUnit.MONTHS.between(start, LocalDate.ofEpochDay(s.a() % 100_000))),
                whole(
                        "Period.between",
                        s -> Period.between(start, LocalDate.ofEpochDay(s.a() % 100_000))
                                .getDays()),
                whole(
                        "TemporalAdjusters.lastDayOfMonth",
                        s -> start.plusDays(s.a() % 100_000)
                                .with(TemporalAdjusters.lastDayOfMonth())
                                .getDayOfYear()),
                whole(
                        "IsoFields.WEEK_OF_WEEK_BASED_YEAR",
                        s -> start.plusDays(s.a() % 100_000).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
                whole(
                        "YearMonth.lengthOfMonth",
                        s -> YearMonth.of(s.year(), s.month()).lengthOfMonth()),
                whole(
                        "LocalDateTime.ofEpochSecond",
                        s -> LocalDateTime.ofEpochSecond(s.millis() / 1000, 0, ZoneOffset.UTC)
                                .plusHours(s.n())
                                .getDayOfWeek()
                                .getValue()),
                whole(
                        "Duration.between",
                        s -> Duration.between(Instant.EPOCH, Instant.ofEpochMilli(s.millis()))
                                .toMinutes()),
                whole(
                                "Instant.atZone",
                                s -> Instant.ofEpochMilli(s.millis())
                                        .atZone(paris)
                                        .getHour())
                        .refused("ZoneOffset"),
                whole("TimeUnit", s -> TimeUnit.SECONDS.toNanos(s.q())),
                whole(
                        "IntStream",
                        s -> IntStream.range(0, s.n())
                                .filter(k -> (k & s.a()) != 0)
                                .map(k -> k * k)
                                .sum()),
                real(
                        "DoubleStream.average",
                        s -> Arrays.stream(s.reals()).average().orElse(0)),
                whole("UUID.hashCode", s -> new UUID(s.p(), s.q()).hashCode()),
                whole("BitSet", s -> {
                    BitSet bits = new BitSet(256);
                    bits.set(s.n(), s.n() + (s.a() & 127));
                    return bits.cardinality();
                }),
                whole("ArrayList", s -> {
                    List<Integer> list = new ArrayList<>();
                    list.add(s.a());
                    list.add(s.b());
                    return list.get(s.n() & 1);
                }),
                whole("ByteBuffer", s -> ByteBuffer.wrap(s.bytes()).getInt()),
                whole("CRC32", s -> {
                    CRC32 crc = new CRC32();
                    crc.update(s.bytes());
                    return crc.getValue();
                }),
                whole(
                                "BigInteger.modPow",
                                s -> BigInteger.valueOf(s.p())
                                        .modPow(BigInteger.valueOf(s.n()), BigInteger.valueOf(1_000_003))
                                        .longValue())
                        .refused("BigInteger"),
                real(
                                "BigDecimal.setScale",
                                s -> BigDecimal.valueOf(s.a(), 4)
                                        .setScale(2, RoundingMode.HALF_EVEN)
                                        .doubleValue())
                        .refused("BigDecimal"),
                real(
                        "Line2D.ptSegDist",
                        s -> new Line2D.Double(s.x(), s.y(), s.z(), s.u()).ptSegDist(new Point2D.Double(1, 2))),
                real("StrictMath.log", s -> StrictMath.log(s.u())));
    }
}
