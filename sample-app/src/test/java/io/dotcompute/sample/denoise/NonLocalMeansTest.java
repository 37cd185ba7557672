package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NonLocalMeansTest {
    private static Photo filter(Photo photo, float noise) {
        Photo result = photo.blankCopy();
        Arrays.setAll(
                result.pixels,
                at -> NonLocalMeans.pixel(
                        photo.pixels, photo.width, photo.height, noise, at % photo.width, at / photo.width));
        return result;
    }

    @Test
    void measuredNoiseIsCloseToWhatWasAdded() {
        assertThat(NoiseEstimate.of(GeneratedPhoto.noisy(160, 100))).isCloseTo(GeneratedPhoto.NOISE, within(2f));
        assertThat(NoiseEstimate.of(GeneratedPhoto.clean(160, 100))).isLessThan(4);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.4", "1, 0.6", "1, 0.9", "2, 0.9", "3, 0.75"})
    void compressedOrEnlargedGrainIsFilteredAboutAsWellAsByTheBestLevel(int enlargement, float quality)
            throws IOException {
        Photo clean = Pictures.enlarge(GeneratedPhoto.clean(144 / enlargement, 96 / enlargement), enlargement);
        Photo grainy = Pictures.decode(Pictures.jpeg(
                Pictures.enlarge(GeneratedPhoto.noisy(144 / enlargement, 96 / enlargement), enlargement), quality));
        double best = IntStream.of(10, 15, 20, 25)
                .mapToDouble(level -> Pictures.rootMeanSquareError(filter(grainy, level), clean))
                .min()
                .orElseThrow();

        assertThat(Pictures.rootMeanSquareError(filter(grainy, NoiseEstimate.of(grainy)), clean))
                .isLessThan(1.15 * best);
    }

    @Test
    void compressionAndPatternsAreNotTakenForNoise() throws IOException {
        Photo squares = new Photo(200, 200, false);
        Arrays.setAll(squares.pixels, at -> (at % 200 / 40 + at / 8000) % 2 == 0 ? 0xFF202020 : 0xFFE0C0A0);

        assertThat(NoiseEstimate.of(squares)).isEqualTo(3);
        assertThat(NoiseEstimate.of(Pictures.decode(Pictures.jpeg(GeneratedPhoto.clean(240, 160), 0.6f))))
                .isLessThan(4);
    }

    @Test
    void mostOfTheErrorIsRemoved() {
        Photo clean = GeneratedPhoto.clean(160, 100);
        Photo noisy = GeneratedPhoto.noisy(160, 100);

        assertThat(Pictures.rootMeanSquareError(filter(noisy, GeneratedPhoto.NOISE), clean))
                .isLessThan(Pictures.rootMeanSquareError(noisy, clean) / 3);
    }

    @Test
    void sharpEdgesStaySharp() {
        Photo squares = new Photo(20, 20, false);
        Arrays.setAll(squares.pixels, at -> (at % 20 / 5 + at / 100) % 2 == 0 ? 0xFF202020 : 0xFFE0C0A0);

        assertThat(filter(squares, 10).pixels).containsExactly(squares.pixels);
    }

    @Test
    void colourHiddenInTransparentPixelsDoesNotBleed() {
        Photo photo = new Photo(9, 9, true);
        Arrays.setAll(photo.pixels, at -> at % 2 == 0 ? 0x80646464 : 0x00786464);

        assertThat(filter(photo, 30).pixels).containsExactly(photo.pixels);
    }

    @Test
    void mirroredPhotoGivesMirroredResult() {
        Photo noisy = GeneratedPhoto.noisy(40, 25);

        Photo throughMirror = mirror(filter(mirror(noisy), GeneratedPhoto.NOISE));

        assertThat(FilterBenchmark.largestDifference(throughMirror.pixels, filter(noisy, GeneratedPhoto.NOISE).pixels))
                .isLessThanOrEqualTo(1);
    }

    private static Photo mirror(Photo photo) {
        Photo result = photo.blankCopy();
        Arrays.setAll(result.pixels, at -> photo.pixels[at + photo.width - 1 - 2 * (at % photo.width)]);
        return result;
    }
}
