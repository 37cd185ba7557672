package io.dotcompute.language;

import static io.dotcompute.language.Edges.COUNT;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.long1;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Divisions by a value of the launch, which an OpenCL device does by multiplying with a reciprocal from the host. */
class DivisionByScalarTest {
    private static final int ITEMS = 4 * COUNT;
    private final Backend backend = Backend.OPENCL;

    private static LongStream aroundPowersOfTwo(int bits) {
        return IntStream.range(0, bits)
                .mapToLong(power -> 1L << power)
                .flatMap(power -> LongStream.of(power - 1, power, power + 1, power + power / 3));
    }

    @Test
    void intsAreExactForEveryKindOfDivisor() {
        LongStream.concat(aroundPowersOfTwo(32), IntStream.range(0, COUNT).mapToLong(Edges::int1))
                .mapToInt(value -> (int) value)
                .filter(divisor -> divisor != 0)
                .distinct()
                .forEach(divisor -> {
                    // Each edge, the multiple of the divisor next to it, and that multiple's neighbours.
                    int[] a = IntStream.range(0, ITEMS)
                            .map(i -> i < COUNT ? int1(i) : int1(i) / divisor * divisor + i / COUNT - 2)
                            .toArray();
                    backend.checkLongs(ITEMS, i ->
                            new long[] {a[i] / divisor, a[i] % divisor, Math.floorMod(a[i], divisor)});
                });
    }

    @Test
    void longsAreExactForEveryKindOfDivisor() {
        LongStream.concat(aroundPowersOfTwo(64), IntStream.range(0, COUNT).mapToLong(Edges::long1))
                .filter(divisor -> divisor != 0)
                .distinct()
                .forEach(divisor -> {
                    long[] a = IntStream.range(0, ITEMS)
                            .mapToLong(i -> i < COUNT ? long1(i) : long1(i) / divisor * divisor + i / COUNT - 2)
                            .toArray();
                    backend.checkLongs(ITEMS, i ->
                            new long[] {a[i] / divisor, a[i] % divisor, Math.floorMod(a[i], divisor)});
                });
    }

    @Test
    void theDivisorMayBeComputedFromSeveralValuesAndMayWrap() {
        for (int width : new int[] {1, 7, 640, 65_537}) {
            int height = width + 2;
            long large = (1L << 32) + width;
            int[] table = new int[width];
            backend.checkLongs(COUNT, i -> new long[] {
                int1(i) / (width * height), long1(i) % height, int1(i) / (int) large, int1(i) % table.length
            });
        }
    }

    @Test
    void aDivisorOfZeroFailsOnlyWhereItIsReached() {
        for (int divisor : new int[] {3, 0, -3}) {
            backend.checkEach(COUNT, i -> divisor > 0 ? int1(i) / divisor : i);
            backend.checkOutcomes(2, i -> int1(i) / divisor);
        }
    }
}
