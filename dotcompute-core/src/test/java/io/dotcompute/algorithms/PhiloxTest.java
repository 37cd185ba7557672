package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Int4;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PhiloxTest {
    private static final int COUNT = 100_000;

    /** The known answers that the generator's authors publish with Random123. */
    @Test
    void bitsAreThoseOfPhilox4x32WithTenRounds() {
        assertThat(Philox.bits(0, 0, 0)).isEqualTo(new Int4(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
        assertThat(Philox.bits(-1, -1, -1)).isEqualTo(new Int4(0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd));
        assertThat(Philox.bits(0x299f31d0a4093822L, 0x85a308d3243f6a88L, 0x0370734413198a2eL))
                .isEqualTo(new Int4(0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1));
    }

    @ParameterizedTest
    @EnumSource
    void aKernelDrawsWhatTheHostDraws(Runtimes runtime) {
        long seed = new Random(1).nextLong();
        double[] draws = new double[4 * 1000];
        runtime.shared().forEach(1000, i -> {
            draws[4 * i] = Philox.uniform(seed, i);
            draws[4 * i + 1] = Philox.uniformDouble(seed, i);
            draws[4 * i + 2] = Philox.gaussian(seed, i);
            draws[4 * i + 3] = Philox.gaussianDouble(seed, i);
        });
        for (int i = 0; i < 1000; i++) {
            assertThat(draws[4 * i]).isEqualTo((double) Philox.uniform(seed, i));
            assertThat(draws[4 * i + 1]).isEqualTo(Philox.uniformDouble(seed, i));
            assertThat(draws[4 * i + 2]).isCloseTo(Philox.gaussian(seed, i), within(1e-5));
            assertThat(draws[4 * i + 3]).isCloseTo(Philox.gaussianDouble(seed, i), within(1e-13));
        }
    }

    @Test
    void uniformNumbersFillTheUnitIntervalEvenly() {
        for (double[] draws : List.of(draw(i -> Philox.uniform(7, i)), draw(i -> Philox.uniformDouble(7, i)))) {
            assertThat(draws[0]).isGreaterThanOrEqualTo(0);
            assertThat(draws[COUNT - 1]).isLessThan(1);
            for (int tenth = 1; tenth < 10; tenth++) {
                assertThat(draws[tenth * COUNT / 10]).isCloseTo(tenth / 10.0, within(0.007));
            }
        }
    }

    @Test
    void gaussianNumbersHaveTheNormalQuantiles() {
        Map<Double, Double> quantiles = Map.of(0.02275, -2.0, 0.15866, -1.0, 0.5, 0.0, 0.84134, 1.0, 0.97725, 2.0);
        for (double[] draws : List.of(draw(i -> Philox.gaussian(7, i)), draw(i -> Philox.gaussianDouble(7, i)))) {
            quantiles.forEach(
                    (share, value) -> assertThat(draws[(int) (share * COUNT)]).isCloseTo(value, within(0.04)));
        }
    }

    private static double[] draw(java.util.function.IntToDoubleFunction generator) {
        return IntStream.range(0, COUNT).mapToDouble(generator).sorted().toArray();
    }
}
