package io.dotcompute.language;

import static io.dotcompute.language.Edges.PAIRS;
import static io.dotcompute.language.Edges.bit;
import static io.dotcompute.language.Edges.double1;
import static io.dotcompute.language.Edges.double2;
import static io.dotcompute.language.Edges.float1;
import static io.dotcompute.language.Edges.float2;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.int2;
import static io.dotcompute.language.Edges.long1;
import static io.dotcompute.language.Edges.long2;
import static io.dotcompute.rig.SkipOnLack.skipIf;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record ArithmeticTest(Backend backend) {
    @Test
    @SuppressWarnings({"NarrowCalculation", "UnnecessaryParentheses"})
    void intOperatorsWrapAndMaskTheirShiftCounts() {
        backend.checkLongs(PAIRS, i -> {
            int a = int1(i);
            int b = int2(i);
            return new long[] {
                a + b,
                a - b,
                a * b,
                -a,
                ~a,
                a & b,
                a | b,
                a ^ b,
                a << b,
                a >> b,
                a >>> b,
                b == 0 ? 0 : a / b,
                b == 0 ? 0 : a % b,
                a / -1,
                a % -1,
                a / 8,
                a % 8,
                a / -7,
                a % -7,
                a / Integer.MIN_VALUE,
                a % Integer.MIN_VALUE,
                a << 31,
                a >> 31,
                a >>> 1,
                a - Integer.MIN_VALUE,
                a * Integer.MIN_VALUE,
                -(-a),
                a - -b,
                bit(a < b),
                bit(a <= b),
                bit(a > b),
                bit(a >= b),
                bit(a == b),
                bit(a != b)
            };
        });
    }

    @Test
    void longOperatorsWrapAndMaskTheirShiftCounts() {
        backend.checkLongs(PAIRS, i -> {
            long a = long1(i);
            long b = long2(i);
            return new long[] {
                a + b,
                a - b,
                a * b,
                -a,
                ~a,
                a & b,
                a | b,
                a ^ b,
                a << b,
                a >> b,
                a >>> b,
                int1(i) << b,
                1L << int2(i),
                b == 0 ? 0 : a / b,
                b == 0 ? 0 : a % b,
                a / -1,
                a % -1,
                a / 8,
                a % 8,
                a / 10_000_000_000L,
                a / Long.MIN_VALUE,
                a << 63,
                a >> 32,
                a >>> 32,
                a + Long.MIN_VALUE,
                a & 0xFFFFFFFFL,
                bit(a < b),
                bit(a <= b),
                bit(a > b),
                bit(a >= b),
                bit(a == b),
                bit(a != b)
            };
        });
    }

    @Test
    void remaindersOfSubnormalsAreExact() {
        skipIf(backend.flushesSubnormals(), "no subnormal floats");
        backend.checkDoubles(4096, i -> {
            int divisor = 1 + ((i * 0x9E3779B9) >>> (9 + i % 23));
            int dividend = divisor * (i % 5) + i % 3;
            return new double[] {
                Float.intBitsToFloat(dividend) % Float.intBitsToFloat(divisor),
                -Float.intBitsToFloat(divisor) % Float.intBitsToFloat(dividend),
                i % Float.intBitsToFloat(divisor),
                Double.longBitsToDouble(dividend) % Double.longBitsToDouble(divisor)
            };
        });
    }

    @Test
    void floatOperatorsAreExactAndNeverFused() {
        skipIf(backend.flushesSubnormals(), "no subnormal floats");
        backend.checkFloats(PAIRS, i -> {
            float a = float1(i);
            float b = float2(i);
            return new float[] {
                a + b,
                a - b,
                a * b,
                a / b,
                a % b,
                -a,
                a * b + a,
                a - a * b,
                a * a - b * b,
                (a + b) - b,
                a / 3,
                1 / a,
                a % 1,
                a + 0,
                0 - a,
                a * 0,
                a * 1,
                a - -b,
                a * 0.1f,
                a * Float.MIN_VALUE,
                a + Float.MAX_VALUE,
                a * -0f,
                a + Float.NaN,
                a + Float.NEGATIVE_INFINITY,
                a < b ? a : b,
                a > b ? a : b,
                a < 0 ? -a : a
            };
        });
    }

    @Test
    void doubleOperatorsAreExactAndNeverFused() {
        backend.checkDoubles(PAIRS, i -> {
            double a = double1(i);
            double b = double2(i);
            return new double[] {
                a + b,
                a - b,
                a * b,
                a / b,
                a % b,
                -a,
                a * b + a,
                a - a * b,
                a * a - b * b,
                (a + b) - b,
                a / 3,
                1 / a,
                a % 1,
                a + 0,
                0 - a,
                a * 0,
                a * 1,
                a * 0.1,
                a * Double.MIN_VALUE,
                a + Double.MAX_VALUE,
                a * 2e-3,
                a + Double.NaN,
                a * float2(i),
                a < b ? a : b,
                a > b ? a : b
            };
        });
    }

    @Test
    void comparisonsWithNanAreFalseWhicheverWayTheyAreWritten() {
        backend.checkLongs(PAIRS, i -> {
            float a = float1(i);
            float b = float2(i);
            double c = double1(i);
            double d = double2(i);
            return new long[] {
                bit(a < b),
                bit(a <= b),
                bit(a > b),
                bit(a >= b),
                bit(a == b),
                bit(a != b),
                bit(!(a < b)),
                bit(!(a <= b)),
                bit(!(a > b)),
                bit(!(a >= b)),
                bit(c < d),
                bit(c <= d),
                bit(c > d),
                bit(c >= d),
                bit(c == d),
                bit(c != d),
                bit(!(c < d)),
                bit(!(c <= d)),
                bit(!(c > d)),
                bit(!(c >= d)),
                bit(a < 1 || a >= 1),
                bit(a == c),
                bit(a > -3 && a < 3 && b > -1 && b <= 2.5f),
                bit(a >= 0 && b >= 0 && a + b <= 3 && a * b != 0 && c < 10),
                bit(!(a > 0 && b > 0 && a < b) || d != 1),
                bit((a > 0) ^ (b > 0)),
                bit((a > 0) == (d > 0))
            };
        });
    }

    @Test
    void castsToIntegersSaturateThenNarrow() {
        backend.checkLongs(Edges.COUNT, i -> {
            int n = int1(i);
            long l = long1(i);
            float f = float1(i);
            double d = double1(i);
            return new long[] {
                (byte) n,
                (short) n,
                (char) n,
                (int) l,
                (byte) l,
                (short) l,
                (char) l,
                (char) (byte) n,
                (short) (char) n,
                (byte) (char) n,
                (int) f,
                (long) f,
                (byte) f,
                (short) f,
                (char) f,
                (int) d,
                (long) d,
                (byte) d,
                (short) d,
                (char) d,
                (int) (float) n,
                (long) (float) l,
                (long) (double) l,
                (int) (long) f,
                (int) (long) d
            };
        });
    }

    @Test
    void castsToFloatingPointRoundOnce() {
        backend.checkDoubles(Edges.COUNT, i -> new double[] {
            (float) int1(i),
            (double) int1(i),
            (float) long1(i),
            (double) long1(i),
            (float) (double) long1(i),
            (float) double1(i),
            (double) float1(i),
            (float) (char) int1(i),
            (float) (byte) int1(i),
            (float) (float1(i) * 0.1)
        });
    }

    @Test
    void overflowIsSeenByWhatFollowsIt() {
        backend.checkLongs(PAIRS, i -> {
            int a = int1(i);
            int b = int2(i);
            long l = long1(i);
            int hash = a * 31 + b;
            int product = a * b;
            return new long[] {
                (a + b) >> 1,
                (a + b) >>> 1,
                (a + b) / 2,
                (a * 2) / 2,
                (a << 4) >> 4,
                hash >> 16,
                hash % 10,
                bit(a + 1 > a),
                bit(a - 1 < a),
                bit(a + b < a),
                bit(a - b > 0),
                bit(a * a >= 0),
                bit(-a < 0),
                bit(Math.abs(a) >= 0),
                bit(l + 1 > l),
                (l * 3) >> 62,
                bit(l * l < 0),
                (i + Integer.MAX_VALUE) >> 3,
                bit(i * 1_000_000_007 < 0),
                (long) a * b,
                a * (long) b,
                (long) product,
                (long) a + b,
                (long) a << 20,
                ((long) a * b) >>> 32,
                i * 3_000_000_000L
            };
        });
    }

    @Test
    void maskedBytesAndRangeTestsKeepTheirSign() {
        backend.checkLongs(PAIRS, i -> {
            int a = int1(i);
            byte b = (byte) int2(i);
            char c = (char) a;
            short s = (short) a;
            return new long[] {
                b & 0xFF,
                (byte) (b & 0xF0),
                (byte) (a & 0x80),
                (b & 0xFF) << 24,
                b >>> 1,
                b >> 1,
                (b & 0xFF) - 200,
                b | 0x100,
                b & 0xFFL,
                (byte) ~b,
                c - 70_000,
                c >> 1,
                (char) (c - 1),
                -c,
                s >>> 4,
                s * b,
                c * c,
                s & 0xFFFF,
                bit(a >= -7 && a <= 7),
                bit(a > -129 && a < -1),
                bit(a < -2 || a > 31),
                bit(b >= -127 && b < 0),
                bit(0 <= a && a < b),
                bit(s > -32 && s <= b)
            };
        });
    }

    @Test
    @SuppressWarnings({"NarrowingCompoundAssignment", "AssignmentExpression"})
    void incrementsAndCompoundAssignmentsWorkAnywhere() {
        backend.checkLongs(PAIRS, i -> {
            int n = int1(i);
            int m = int2(i);
            byte b = (byte) n;
            char c = (char) n;
            short s = (short) m;
            long l = long1(i);
            float f = float1(i);
            double d = double2(i);
            int k = 0;
            long[] cells = {l, m, 3};
            byte[] bytes = {b, 1};
            return new long[] {
                n++ + ++n,
                n-- - --n,
                n += n++,
                n *= 3,
                n -= 200,
                n += 40_000,
                n <<= m,
                n >>>= 1,
                n ^= m,
                n |= 5,
                n &= m,
                n %= 1000,
                n /= 3,
                n += f,
                n *= 1.5,
                n += l,
                b++,
                ++b,
                b += m,
                b >>>= 1,
                b *= 1.7f,
                c--,
                c += m,
                c /= 2,
                s++,
                s -= c,
                s >>= 2,
                l++,
                --l,
                l += d,
                l *= f,
                l >>>= m,
                (long) f++,
                (long) --f,
                (long) (f *= 2),
                (long) d--,
                (long) (d /= 4),
                cells[k++]++,
                ++cells[k++],
                cells[--k] += cells[--k]--,
                cells[k] = cells[++k] = l,
                cells[2] <<= m,
                bytes[0]++,
                bytes[1] -= m,
                bytes[0] >>>= 2,
                n = m = s,
                cells[0],
                cells[1],
                k
            };
        });
    }

    @Test
    void capturedValuesOfEveryTypeArriveWhole() {
        for (int round = 0; round < Edges.COUNT; round += 3) {
            boolean z = round % 2 == 0;
            byte b = (byte) int1(round);
            char c = (char) int1(round);
            short s = (short) int1(round);
            int n = int1(round);
            long l = long1(round);
            float f = float1(round);
            double d = double1(round);
            backend.checkLongs(2, i -> new long[] {
                bit(z),
                bit(!z),
                bit(z ^ (i == 0)),
                z ? n : l,
                b + i,
                c + i,
                s + i,
                n + i,
                l + i,
                Float.floatToIntBits(f),
                Double.doubleToLongBits(d)
            });
        }
    }
}
