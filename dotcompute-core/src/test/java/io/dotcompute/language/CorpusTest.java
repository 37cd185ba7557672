package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.language.corpus.Entry;
import io.dotcompute.language.corpus.Library;
import io.dotcompute.language.corpus.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Unmodified libraries, called from kernels and compared with the plain call. */
@Tag("host")
@Tag("slow")
class CorpusTest {
    private static final Sample[] SAMPLES =
            IntStream.range(0, 200).mapToObj(Sample::of).toArray(Sample[]::new);

    /** Entries in one kernel, since a driver takes a while over even the smallest. */
    private static final int BATCH = 4;

    static Stream<Library> libraries() {
        return Library.all().stream();
    }

    static Stream<Entry> refused() {
        return libraries().flatMap(library -> library.entries().stream()).filter(entry -> entry.refusal() != null);
    }

    @Test
    void fourFifthsRun() {
        for (List<Library> part : List.of(Library.all(), List.of(Library.text(), Library.collections()))) {
            List<Entry> entries =
                    part.stream().flatMap(library -> library.entries().stream()).toList();

            assertThat(entries)
                    .filteredOn(entry -> entry.refusal() != null)
                    .hasSizeLessThanOrEqualTo(entries.size() / 5);
        }
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void givesTheJvmsAnswerOrException(Library library) {
        List<Entry> entries = library.entries().stream()
                .filter(entry -> entry.refusal() == null)
                .toList();
        for (int from = 0; from < entries.size(); from += BATCH) {
            List<Entry> batch = entries.subList(from, Math.min(entries.size(), from + BATCH));
            batch.forEach(entry -> check(Backend.JVM_GENERATED, List.of(entry)));
            check(Backend.OPENCL, batch);
        }
    }

    @ParameterizedTest
    @MethodSource("refused")
    void isRefusedAtTheUsersLineWithItsCause(Entry entry) {
        assertThatThrownBy(() -> run(Backend.JVM_GENERATED, List.of(entry), 0, SAMPLES))
                .isInstanceOf(KernelTranslationException.class)
                .hasMessageMatching("(?s)(\\w+Calls|Backend)\\.java:\\d+: a kernel cannot .*")
                .hasMessageContaining(entry.refusal())
                .hasMessageNotContaining("final");
    }

    static void check(Backend backend, List<Entry> batch) {
        for (int number = 0; number < batch.size(); number++) {
            Entry entry = batch.get(number);
            List<Sample> answered = new ArrayList<>();
            Map<Class<?>, Sample> throwing = new HashMap<>();
            for (Sample sample : SAMPLES) {
                Throwable failure = catchThrowable(() -> entry.call().of(sample));
                if (failure == null) {
                    answered.add(sample);
                } else {
                    throwing.put(failure.getClass(), sample);
                }
            }
            assertThat(answered).as(entry.name()).hasSizeGreaterThan(SAMPLES.length / 2);
            long[] results = run(backend, batch, number, answered.toArray(Sample[]::new));
            for (int i = 0; i < results.length; i++) {
                compare(entry, backend, answered.get(i), results[i]);
            }
            int chosen = number;
            for (Sample sample : throwing.values()) {
                Throwable expected = catchThrowable(() -> entry.call().of(sample));
                Throwable thrown = catchThrowable(() -> run(backend, batch, chosen, sample));
                assertThat(thrown).as("%s on %s", entry, backend).isExactlyInstanceOf(expected.getClass());
                assertThat(Backend.withoutPlace(thrown))
                        .as("%s on %s", entry, backend)
                        .isEqualTo(Backend.withoutPlace(expected));
            }
        }
    }

    private static void compare(Entry entry, Backend backend, Sample sample, long actual) {
        long expected = entry.call().of(sample);
        String what = entry + " on " + backend + " of " + sample;
        if (entry.approximate() && backend == Backend.OPENCL && actual != expected) {
            double real = Double.longBitsToDouble(expected);
            // A result that is a float may be a few of a float's last places out.
            double error = (real == (float) real ? 1e-5 : 1e-11) * Math.max(1, Math.abs(real));
            assertThat(Double.longBitsToDouble(actual)).as(what).isCloseTo(real, within(error));
        } else {
            assertThat(actual).as(what).isEqualTo(expected);
        }
    }

    private static long[] run(Backend backend, List<Entry> batch, int number, Sample... samples) {
        Entry.Whole a = batch.get(0).call();
        Entry.Whole b = batch.get(1 % batch.size()).call();
        Entry.Whole c = batch.get(2 % batch.size()).call();
        Entry.Whole d = batch.get(3 % batch.size()).call();
        long[] results = new long[samples.length];
        backend.forEach(
                samples.length,
                batch.size() == 1
                        ? i -> results[i] = a.of(samples[i])
                        : i -> results[i] = (number < 2 ? (number == 0 ? a : b) : number == 2 ? c : d).of(samples[i]));
        return results;
    }
}
