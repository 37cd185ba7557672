package io.dotcompute.language;

import static io.dotcompute.language.Edges.bit;
import static io.dotcompute.language.Edges.double1;
import static io.dotcompute.language.Edges.float1;
import static io.dotcompute.language.Edges.long1;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.error.KernelTranslationException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code Objects}, {@code Optional}, {@code Character} and the random generators. */
@Tag("host")
@Tag("slow")
class JdkValuesTest {
    private record Point(int x, double y) {}

    @ParameterizedTest
    @EnumSource
    void objects(Backend backend) {
        backend.checkLongs(Edges.COUNT, i -> {
            Point point = i % 3 == 0 ? null : new Point(i % 2, double1(i));
            return new long[] {
                Objects.hash(i, long1(i), point, float1(i)),
                Objects.hashCode(point),
                bit(Objects.equals(point, new Point(0, Double.NaN))),
                bit(Objects.isNull(point)),
                Objects.requireNonNullElse(point, new Point(7, 0)).x(),
                Objects.requireNonNullElseGet(point, () -> new Point(i, 0)).x(),
                Objects.compare(
                        point,
                        new Point(1, 0),
                        Comparator.nullsLast(Comparator.comparing(Point::x, Comparator.naturalOrder()))),
                Objects.checkIndex(i, 1L << 40),
                Objects.checkFromToIndex(i, 60, 60),
                Objects.checkFromIndexSize(i, 4, 60)
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void optionals(Backend backend) {
        Optional<Point> present = Optional.of(new Point(3, 4));
        Optional<Point> absent = Optional.empty();
        OptionalInt limit = OptionalInt.of(9);
        backend.checkLongs(30, i -> {
            Optional<Point> made = Optional.ofNullable(i % 3 == 0 ? null : new Point(i, 1));
            OptionalLong whole = i % 2 == 0 ? OptionalLong.of(i) : OptionalLong.empty();
            OptionalDouble real = i % 5 == 0 ? OptionalDouble.empty() : OptionalDouble.of(i / 2.0);
            return new long[] {
                made.map(Point::x).filter(x -> x > 9).orElse(-1),
                made.or(() -> present).orElseThrow().x(),
                made.flatMap(point -> point.x() > 20 ? absent : present).hashCode(),
                bit(made.equals(absent)),
                whole.orElseGet(limit::getAsInt),
                (long) real.orElse(-2),
                bit(real.isEmpty())
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("CharacterGetNumericValue")
    void everyCharacter(Backend backend) {
        int count = Character.MAX_CODE_POINT + 3;
        backend.check(count, () -> new long[count], out -> i -> {
            int c = i - 1;
            long bits = Character.getType(c);
            bits = 2 * bits + bit(Character.isLowerCase(c));
            bits = 2 * bits + bit(Character.isUpperCase(c));
            bits = 2 * bits + bit(Character.isTitleCase(c));
            bits = 2 * bits + bit(Character.isDigit(c));
            bits = 2 * bits + bit(Character.isDefined(c));
            bits = 2 * bits + bit(Character.isLetter(c));
            bits = 2 * bits + bit(Character.isLetterOrDigit(c));
            bits = 2 * bits + bit(Character.isAlphabetic(c));
            bits = 2 * bits + bit(Character.isIdeographic(c));
            bits = 2 * bits + bit(Character.isWhitespace(c));
            bits = 2 * bits + bit(Character.isSpaceChar(c));
            bits = 2 * bits + bit(Character.isISOControl(c));
            bits = 2 * bits + bit(Character.isMirrored(c));
            bits = 2 * bits + bit(Character.isJavaIdentifierStart(c));
            bits = 2 * bits + bit(Character.isJavaIdentifierPart(c));
            bits = 2 * bits + bit(Character.isUnicodeIdentifierStart(c));
            bits = 2 * bits + bit(Character.isUnicodeIdentifierPart(c));
            bits = 2 * bits + bit(Character.isIdentifierIgnorable(c));

            bits = 31 * bits + Character.toLowerCase(c);
            bits = 31 * bits + Character.toUpperCase(c);
            bits = 31 * bits + Character.toTitleCase(c);
            bits = 31 * bits + Character.digit(c, i % 39);
            bits = 31 * bits + Character.getNumericValue(c);
            bits = 31 * bits + Character.toUpperCase((char) c) + Character.forDigit(i % 37, 16);
            out[i] = 31 * bits + Character.charCount(c) + bit(Character.isSurrogate((char) c));
        });
    }

    @ParameterizedTest
    @EnumSource
    void seededGeneratorsGiveTheJdksSequences(Backend backend) {
        backend.checkLongs(500, i -> {
            Random random = new Random(long1(i) + i);
            SplittableRandom splittable = new SplittableRandom(i);
            long sum = 0;
            for (int k = 0; k < 5; k++) {
                sum += random.nextInt(1 + k * 500_000_000) ^ Double.doubleToLongBits(random.nextGaussian());
            }
            byte[] bytes = new byte[5];
            random.nextBytes(bytes);
            random.setSeed(random.nextLong());
            return new long[] {
                sum,
                bytes[4],
                random.nextInt(),
                random.nextInt(-5, 1 + i),
                random.nextLong(1L + i),
                bit(random.nextBoolean()),
                Float.floatToIntBits(random.nextFloat()),
                Double.doubleToLongBits(random.nextDouble(2, 3)),
                splittable.nextInt(1 + i),
                splittable.nextLong(-9, i),
                splittable.split().nextLong(),
                bit(splittable.nextBoolean()),
                Double.doubleToLongBits(splittable.nextDouble())
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void strictLogHasTheJdksBits(Backend backend) {
        backend.checkDoubles(100_000, i -> {
            long bits = new SplittableRandom(i).nextLong();
            double nearOne = 1 + (bits >> (i & 31)) * 0x1p-64;
            return new double[] {
                StrictMath.log(double1(i)),
                StrictMath.log(Double.longBitsToDouble(bits >>> (i & 15))),
                StrictMath.log(nearOne),
                StrictMath.log(Math.scalb(nearOne, i % 9))
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void throwsTheJdksExceptions(Backend backend) {
        backend.checkOutcomes(10, k -> {
            Point none = k < 0 ? new Point(k, 0) : null;
            return switch (k) {
                case 0 -> Objects.requireNonNull(none, "no point").x();
                case 1 -> Objects.requireNonNull(none, () -> "no point " + k).x();
                case 2 -> Objects.checkIndex(1L << 40, k);
                case 3 -> Objects.checkFromToIndex(k, 2, 9);
                case 4 -> Objects.checkFromIndexSize(k, Integer.MAX_VALUE, 9);
                case 5 -> Optional.ofNullable(none).orElseThrow().x();
                case 6 ->
                    Optional.ofNullable(none)
                            .orElseThrow(() -> new IllegalStateException("at " + k))
                            .x();
                case 7 -> OptionalInt.empty().getAsInt();
                case 8 -> new Random(k).nextInt(-k);
                default -> new SplittableRandom(k).nextLong(k, 2);
            };
        });
    }

    @Test
    void aGeneratorWithoutASeedIsRefused() {
        List<Backend.Longs> unseeded = List.of(
                i -> new long[] {new Random().nextInt()}, i -> new long[] {new SplittableRandom().nextInt()}, i ->
                        new long[] {ThreadLocalRandom.current().nextInt()});
        for (Backend.Longs each : unseeded) {
            assertThatThrownBy(() -> Backend.OPENCL.checkLongs(1, each))
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageContaining("new SplittableRandom(seed + i)");
        }
    }

    @Test
    void aDistributionWithClosedTablesIsRefused() {
        assertThatThrownBy(() -> Backend.OPENCL.checkEach(1, i -> (long) new SplittableRandom(i).nextGaussian()))
                .isInstanceOf(KernelTranslationException.class)
                .hasMessageContaining("new Random(seed + i).nextGaussian()");
    }
}
