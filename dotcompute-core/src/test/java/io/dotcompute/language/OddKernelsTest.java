package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels at the edges of what the compiler sees: empty, unreachable, constant, or mistyped. */
@ParameterizedClass
@EnumSource
record OddKernelsTest(Backend backend) {
    private static final int[] COUNTS = new int[4];

    record Empty() {}

    record Box<T>(T content) {}

    record Chain(int value, Chain next) {}

    static class Holder {
        int value = 3;
    }

    private static void count(int i) {
        COUNTS[i]++;
    }

    private static int fail() {
        throw new IllegalStateException("always");
    }

    @Test
    void aKernelMayDoNothingOrOnlyThrow() {
        int[] out = new int[1];
        backend.forEach(3, i -> {});
        assertThatIllegalStateException()
                .isThrownBy(() -> backend.forEach(1, i -> out[i] = fail() + 1))
                .withMessage("always");
        assertThatExceptionOfType(ArithmeticException.class)
                .isThrownBy(() -> backend.forEach(1, i -> {
                    int zero = 0;
                    while (true) {
                        out[i] = 1 / zero;
                    }
                }));
    }

    @Test
    void aMethodReferenceMayWriteAStaticTable() {
        Arrays.fill(COUNTS, 5);
        backend.forEach(3, OddKernelsTest::count);
        assertThat(COUNTS).containsExactly(6, 6, 6, 5);
    }

    @Test
    void codeThatCannotRunIsLeftOut() {
        backend.checkLongs(5, i -> {
            int never = 0;
            long value = i;
            if (never > 0) {
                value = String.valueOf(i).length();
            }
            while (true) {
                if (value++ > 2) {
                    break;
                }
            }
            Empty[] empties = {new Empty(), null};
            return new long[] {value, empties[i % 2] == null ? 1 : 0};
        });
    }

    @Test
    void objectsOutsideTheKernelAreFollowedFieldByField() {
        Chain chain = new Chain(1, new Chain(2, null));
        Box<long[]> box = new Box<>(new long[] {5, 6});
        Box<Holder> holder = new Box<>(new Holder());
        Integer boxed = 1000;
        backend.checkLongs(2, i ->
                new long[] {chain.value() + chain.next().value(), box.content()[i], holder.content().value, boxed + i});
    }

    @Test
    void aCastThatFailsThrows() {
        long[] out = new long[8];
        for (Object content : List.of(new byte[8], new long[8][1], "text", 1)) {
            Box<?> box = new Box<>(content);
            assertThatExceptionOfType(ClassCastException.class)
                    .isThrownBy(() -> backend.forEach(8, i -> out[i] = ((long[]) box.content())[i]))
                    .withMessageStartingWith("class " + content.getClass().getName() + " cannot be cast to class [J");
        }
    }

    @Test
    void constantsFoldAsJavaWouldWorkThemOut() {
        backend.checkLongs(1, i -> {
            int min = Integer.MIN_VALUE;
            int minusOne = -1;
            long big = Long.MAX_VALUE;
            float nan = Float.NaN;
            float negativeZero = -0f;
            double huge = 1e300;
            return new long[] {
                min / minusOne,
                min % minusOne,
                -min,
                Math.abs(min),
                minusOne >>> min,
                minusOne >>> 1,
                big + 1,
                big << minusOne,
                (int) big,
                (int) nan,
                (long) huge,
                (char) minusOne,
                nan < 1 ? 1 : 0,
                nan >= 1 ? 1 : 0,
                negativeZero == 0 ? 1 : 0,
                Float.floatToIntBits(Math.min(negativeZero, 0)),
                Float.floatToIntBits(negativeZero + 0),
                Double.doubleToLongBits(huge * huge),
                Float.floatToIntBits((float) big),
                Math.floorMod(min, 7),
                Long.numberOfLeadingZeros(big),
                Math.round(-2.5f),
                Math.max(min, big),
                Math.multiplyHigh(big, 5)
            };
        });
    }
}
