package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.error.KernelTranslationException;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Lambdas that are not serializable, which a static initialiser has made. */
@Tag("host")
class StaticLambdasTest {
    private static final IntUnaryOperator SQUARE = x -> x * x;
    private static final IntUnaryOperator NEGATE = Math::negateExact;
    private static final IntUnaryOperator EITHER = Boolean.getBoolean("unset") ? x -> x + 1 : x -> x + 2;
    private static final Swapped SWAPPED = new Swapped(x -> x + 3, x -> x + 4);

    @SuppressWarnings("ImmutableEnumChecker")
    private enum Operation {
        ADD((a, b) -> a + b, 0L, x -> -x),
        MAX(Math::max, 1L << 40, x -> x);

        final IntBinaryOperator combine;
        final long weight;
        final IntUnaryOperator finish;

        Operation(IntBinaryOperator combine, long weight, IntUnaryOperator finish) {
            this.finish = finish;
            this.weight = weight;
            this.combine = combine;
        }

        long apply(int a, int b) {
            return finish.applyAsInt(combine.applyAsInt(a, b)) + weight;
        }
    }

    private record Swapped(IntUnaryOperator first, IntUnaryOperator second) {
        Swapped {
            IntUnaryOperator given = first;
            first = second;
            second = given;
        }
    }

    @ParameterizedTest
    @EnumSource
    void runFromConstantsAndEnums(Backend backend) {
        for (Operation captured : Operation.values()) {
            IntUnaryOperator chosen = captured == Operation.ADD ? SQUARE : NEGATE;
            backend.checkLongs(20, i -> new long[] {
                SQUARE.andThen(NEGATE).applyAsInt(i),
                chosen.applyAsInt(i),
                captured.apply(i, 7),
                Operation.values()[i % 2].apply(9, i)
            });
        }
    }

    @Test
    void oneWhoseCodeIsInDoubtIsRefused() {
        for (IntUnaryOperator doubtful : List.of(EITHER, SWAPPED.first())) {
            assertThatThrownBy(() -> Backend.OPENCL.checkEach(1, i -> doubtful.applyAsInt(i)))
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageContaining("a lambda that was made outside it");
        }
    }
}
