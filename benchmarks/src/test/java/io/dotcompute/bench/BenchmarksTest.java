package io.dotcompute.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.device.Device;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class BenchmarksTest {
    private static Options untimed(String... more) {
        return Options.parse(Stream.concat(Stream.of("--check", "--sizes=tiny"), Stream.of(more))
                .toArray(String[]::new));
    }

    @TestFactory
    @Tag("slow")
    Stream<DynamicTest> everySideOfEveryRowIsRightOnOpenCl() {
        return checks(untimed());
    }

    @TestFactory
    Stream<DynamicTest> everySideOfEveryRowIsRightOnTheJvm() {
        return checks(untimed("--device=jvm"));
    }

    private static Stream<DynamicTest> checks(Options options) {
        Bench bench = new Bench(options);
        return options.rows().stream()
                .map(row -> DynamicTest.dynamicTest(
                        row.name(),
                        () -> assertThat(bench.measure(row).verdict())
                                .isIn(Outcome.Verdict.CHECKED, Outcome.Verdict.MET)))
                .onClose(bench::close);
    }

    @Test
    void aSideThatSkipsItsWorkIsCaught() {
        try (Bench bench = new Bench(untimed("--device=jvm"))) {
            Contest contest = new Contest(bench, "");
            Requests.changing(256, 0).enterSaxpy(contest, "idle", (x, y) -> {}, 1e-6);

            assertThatThrownBy(contest::run).isInstanceOf(WrongResult.class).hasMessageStartingWith("idle: element 0");
        }
    }

    @Test
    void ratiosAreHeldAgainstTargets() {
        Times times = new Times("", Map.of(Contest.OURS, 14e-6, "other", 10e-6));

        assertThat(times.speedAtLeast(0.7, "other").verdict()).isEqualTo(Outcome.Verdict.MET);
        assertThat(times.speedAtLeast(0.8, "other").verdict()).isEqualTo(Outcome.Verdict.MISSED);
        assertThat(times.timeAtMost(1.3, "other").verdict()).isEqualTo(Outcome.Verdict.MISSED);
        assertThat(times.timeAtMost(1.1, 5, "other").verdict()).isEqualTo(Outcome.Verdict.MET);
        assertThat(times.timeAtMost(1.1, 5, "absent").verdict()).isEqualTo(Outcome.Verdict.CHECKED);
    }

    @Test
    void rowsAreSelectedByGroupOrName() {
        assertThat(untimed("memory", "kernels.spmv").rows())
                .extracting(Row::name)
                .containsExactly("kernels.spmv", "memory.device", "memory.staging");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> untimed("kernel"))
                .withMessage("No group or row is called kernel");
    }

    @Test
    void aFailingRowLosesNoOther(@TempDir Path folder) throws Exception {
        Files.createDirectory(folder.resolve("kernels.saxpy.cl"));
        Options options = untimed("--device=jvm", "--inspect=" + folder, "kernels.saxpy", "kernels.matmul");

        assertThat(printedRows(options, Device.jvm()))
                .satisfiesExactly(
                        line -> assertThat(line).contains("kernels.saxpy", "**failed**"),
                        line -> assertThat(line).contains("kernels.matmul", "results right"));
        assertThat(folder.resolve("kernels.matmul.cl"))
                .content()
                .startsWith("// Entry point: KernelRows_matmul_fast\n");
    }

    @Test
    void aRowOnAnotherDeviceThanTheHeadingsFails() throws Exception {
        assertThat(printedRows(
                        untimed("--device=jvm", "launch.queue-pool"), untimed().selectDevice()))
                .singleElement()
                .asString()
                .contains("another device", "**failed**");
    }

    private static List<String> printedRows(Options options, Device heading) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        new GroupProcess(options, heading, new Report(new PrintStream(printed, true, StandardCharsets.UTF_8)))
                .run(options.rows());
        return printed.toString(StandardCharsets.UTF_8).lines().toList();
    }
}
