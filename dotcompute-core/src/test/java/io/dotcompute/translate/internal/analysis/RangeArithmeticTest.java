package io.dotcompute.translate.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever values are taken from two random ranges, the result lies in the range that is computed for it. */
class RangeArithmeticTest {
    private static final int TRIALS = 20_000;

    private record Sample(long value, Range range) {}

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(
            names = {
                "ADD",
                "SUB",
                "MUL",
                "DIV",
                "REM",
                "FLOOR_MOD",
                "AND",
                "OR",
                "XOR",
                "SHL",
                "SHR",
                "USHR",
                "MIN",
                "MAX"
            })
    void resultLiesInItsRange(Op op) {
        forPairs((type, a, b) -> {
            long result = Folding.evaluate(op, type, a.value, b.value);
            return holds(RangeArithmetic.apply(op, type, a.range, b.range), type == Type.INT ? (int) result : result);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"ADD", "SUB", "MUL"})
    void operationReportedAsNotWrappingDoesNotWrap(Op op) {
        forPairs((type, a, b) -> {
            BigInteger left = BigInteger.valueOf(a.value);
            BigInteger right = BigInteger.valueOf(b.value);
            BigInteger exact =
                    op == Op.ADD ? left.add(right) : op == Op.SUB ? left.subtract(right) : left.multiply(right);
            return exact.bitLength() < type.bits() || RangeArithmetic.unwrapped(op, type, a.range, b.range) == null;
        });
    }

    @ParameterizedTest
    @EnumSource
    void comparisonKeepsEveryValueThatPassesIt(Relation relation) {
        forPairs((type, a, b) -> relation.holds(a.value, b.value)
                ? RangeArithmetic.compare(relation, a.range, b.range).contains(1)
                        && holds(RangeArithmetic.satisfying(a.range, relation, b.range), a.value)
                : RangeArithmetic.compare(relation, a.range, b.range).contains(0));
    }

    @Test
    void unionHoldsTheValuesOfBoth() {
        forPairs((type, a, b) -> holds(a.range.union(b.range), a.value) && holds(a.range.union(b.range), b.value));
    }

    @Test
    void commonIndexExpressionsHaveTightRanges() {
        Range any = Range.all(Type.INT);

        assertThat(RangeArithmetic.apply(Op.MUL, Type.INT, Range.of(0, 9), Range.exactly(4)))
                .isEqualTo(Range.of(0, 36, 4));
        assertThat(RangeArithmetic.apply(Op.AND, Type.INT, any, Range.exactly(12)))
                .isEqualTo(Range.of(0, 12, 4));
        assertThat(RangeArithmetic.apply(Op.USHR, Type.INT, any, Range.exactly(24)))
                .isEqualTo(Range.of(0, 255));
        assertThat(RangeArithmetic.apply(Op.REM, Type.INT, any, Range.exactly(8)))
                .isEqualTo(Range.of(-7, 7));
        assertThat(RangeArithmetic.apply(Op.FLOOR_MOD, Type.INT, any, Range.exactly(8)))
                .isEqualTo(Range.of(0, 7));
    }

    private interface Property {
        boolean holdsFor(Type type, Sample a, Sample b);
    }

    private void forPairs(Property property) {
        for (int trial = 0; trial < TRIALS; trial++) {
            Type type = trial % 2 == 0 ? Type.INT : Type.LONG;
            Sample a = sample(type);
            Sample b = sample(type);
            assertThat(property.holdsFor(type, a, b))
                    .withFailMessage(() -> type + " " + a + ", " + b)
                    .isTrue();
        }
    }

    private static boolean holds(Range range, long value) {
        return range.contains(value) && (value == 0 || value % range.stride() == 0);
    }

    /** The ends need not be multiples of the stride. */
    private Sample sample(Type type) {
        long stride = new long[] {1, 1, 1, 2, 3, 4, 6, 1 << 16}[random.nextInt(8)];
        long value = number(type) / stride * stride;
        long one = random.nextBoolean() ? value : number(type);
        long other = random.nextInt(3) == 0 ? value : number(type);
        return new Sample(
                value, Range.of(Math.min(value, Math.min(one, other)), Math.max(value, Math.max(one, other)), stride));
    }

    private long number(Type type) {
        long value = switch (random.nextInt(5)) {
            case 0 -> type.max() + random.nextInt(9) - 4;
            case 1 -> (1L << random.nextInt(64)) - random.nextInt(2);
            case 2 -> random.nextLong() >> random.nextInt(64);
            default -> random.nextInt(50) - 12;
        };
        return type == Type.INT ? (int) value : value;
    }
}
