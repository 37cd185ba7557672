package io.dotcompute.language;

import io.dotcompute.kernel.ItemKernel;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Loops that may be long run in strips, with a poll between two. None may lose or repeat an iteration. */
class LongLoopsTest {
    /** Just around one, two and several strips of any length that is a power of two. */
    private static final int[] LENGTHS = IntStream.rangeClosed(0, 15)
            .flatMap(bits -> IntStream.rangeClosed(-2, 2).map(near -> (1 << bits) + near))
            .toArray();

    private static void check(Backend backend, BiFunction<int[], long[], ItemKernel> kernel) {
        backend.check(LENGTHS.length, () -> new long[LENGTHS.length], out -> kernel.apply(LENGTHS, out));
    }

    @ParameterizedTest
    @EnumSource(Backend.class)
    void risingAndFalling(Backend backend) {
        check(backend, (lengths, out) -> i -> {
            int length = lengths[i];
            long hash = 0;
            for (int k = 0; k < length; k++) {
                hash = hash * 31 + k;
            }
            for (int k = length; k > 0; k--) {
                hash = hash * 31 + k;
            }
            for (int k = length; k >= 0; k -= 3) {
                hash = hash * 31 + k;
            }
            for (int k = -7; k <= (length & 0xFFFFFF); k += 2) {
                hash = hash * 31 + k;
            }
            out[i] = hash;
        });
    }

    @ParameterizedTest
    @EnumSource(Backend.class)
    void atTheEndsOfTheTypes(Backend backend) {
        check(backend, (lengths, out) -> i -> {
            int length = Math.abs(lengths[i]);
            long hash = 0;
            for (int k = Integer.MAX_VALUE - length; k < Integer.MAX_VALUE; k++) {
                hash = hash * 31 + k;
            }
            for (int k = Integer.MIN_VALUE + length; k > Integer.MIN_VALUE; k--) {
                hash = hash * 31 + k;
            }
            for (long k = Long.MAX_VALUE - length; k < Long.MAX_VALUE; k++) {
                hash = hash * 31 + k;
            }
            for (int k = Integer.MAX_VALUE; k < Integer.MIN_VALUE + length; k++) {
                hash++;
            }
            out[i] = hash;
        });
    }

    @ParameterizedTest
    @EnumSource(Backend.class)
    void withOtherExitsAndInnerLoops(Backend backend) {
        check(backend, (lengths, out) -> i -> {
            int length = lengths[i];
            long hash = 0;
            int k = 0;
            for (; k < length * 2 && k * 3 != length * 4; k++) {
                hash += k;
            }
            hash = hash * 31 + k;
            for (k = 0; k < length; k++) {
                if (k == 20_000) {
                    break;
                }
                for (int inner = 0; inner < 3; inner++) {
                    hash = hash * 31 + lengths[(k + inner) % lengths.length];
                }
            }
            for (int outer = 0; outer < lengths[6]; outer++) {
                for (int inner = outer; inner < length; inner++) {
                    hash = hash * 31 + inner;
                }
            }
            out[i] = hash + k;
        });
    }
}
