package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.Device;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class TuningTest {
    @Test
    void textIsReadAsItIsTyped() {
        Tuning tuning = Tuning.parse(" SCAN = 128X8x4,\r\n matmul=16x16x8x8x16\tmap-reduce=1x4x1, ");
        assertThat(tuning).hasToString("map-reduce=1x4x1, scan=128x8x4, matmul=16x16x8x8x16");
        assertThat(Tuning.parse(tuning.toString())).isEqualTo(tuning);
        assertThat(Tuning.parse("")).isEqualTo(Tuning.defaults());
        assertThat(tuning.sizes(TuningTask.SORT, Device.jvm()))
                .isEqualTo(TuningTask.SORT.candidates(false).get(0));
    }

    @ParameterizedTest
    @CsvSource({
        "sacn=1x4x1, name=sizes",
        "scan=1x4, 3 numbers",
        "scan=96x4x1, power of two",
        "scan=512x4x1, 1 to 256",
        "sort=16x4x1, at least 32",
        "matmul=16x16x4x4x4, depth is too small"
    })
    void aWrongEntryIsNamed(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tuning.parse(text))
                .withMessageContainingAll(text, cause);
    }

    /** On the JVM, where a variant costs little to build. */
    @ParameterizedTest
    @EnumSource
    void everyCandidateGivesTheRightResult(TuningTask task) {
        ComputeRuntime compute = Runtimes.JVM.shared();
        compute.inScope(owner -> {
            Tuner.Trial trial = new TuningProblems(owner, task == TuningTask.MATMUL ? 18 : 14).of(task);
            trial.prepare().run();
            assertThat(trial.isRight().getAsBoolean()).as("before any run").isFalse();
            Stream.of(true, false).flatMap(gpu -> task.candidates(gpu).stream()).forEach(sizes -> {
                trial.prepare().run();
                trial.run().accept(Algorithms.on(compute).with(Tuning.defaults().with(task, sizes)));
                assertThat(trial.isRight().getAsBoolean()).as("%s", sizes).isTrue();
            });
        });
    }

    @Test
    void onlyARightCandidateIsChosen() {
        List<Sizes> candidates = TuningTask.SCAN.candidates(false).subList(0, 3);
        Iterator<Boolean> results = List.of(false, true, false).iterator();
        List<String> lines = new ArrayList<>();
        Tuning chosen = new Tuner(Runtimes.JVM.shared(), lines::add)
                .choose(
                        Tuning.defaults(),
                        TuningTask.SCAN,
                        candidates,
                        new Tuner.Trial("nothing", () -> {}, algorithms -> {}, results::next));
        assertThat(chosen).hasToString("scan=" + candidates.get(1));
        assertThat(lines).filteredOn(line -> line.endsWith("WRONG")).hasSize(2);
    }

    @Test
    void theTunerPicksAmongTheDevicesCandidates() {
        Tuning tuned = new Tuner(Runtimes.JVM.shared(), line -> {}).tune(List.of(TuningTask.REDUCE));
        assertThat(tuned.toString())
                .isIn(TuningTask.REDUCE.candidates(false).stream()
                        .map(sizes -> "reduce=" + sizes)
                        .toList());
    }
}
