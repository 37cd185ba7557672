package io.dotcompute.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.DeviceType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuntimeSettingsTest {
    private static RuntimeSettings settings(Map<String, String> configuration) {
        return RuntimeSettings.of(new SettingValues(configuration));
    }

    @Test
    void theManualsPropertiesHaveItsDefaultsOrAreOnlyForSpring() throws IOException {
        Map<String, String> manual = Pattern.compile("(?m)^\\| `(dotcompute\\.[^`]+)` \\| `?([^`|]*)`? \\|")
                .matcher(Files.readString(Path.of("../docs/configuration.md")))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2)));
        assertThat(settings(manual)).isEqualTo(settings(Map.of()));

        manual.replaceAll((key, value) -> value.isBlank() ? (key.contains("memory") ? "1GB" : "1") : value);
        SettingValues values = new SettingValues(manual);
        RuntimeSettings.of(values);
        assertThat(values.unused())
                .isNotEmpty()
                .allMatch(
                        key -> key.matches(
                                "dotcompute\\.(enabled|devices|groups|health\\..*|kernels\\.(locations|build-options)|rebuild\\.liveness-threshold)"));
    }

    @ParameterizedTest
    @CsvSource({
        "spark.dotcompute.memory.max-size, 512MB, dotcompute.memory.max-size, 536870912",
        "dotcompute.memory.maxSize, ' 2 gb ', dotcompute.memory.max-size, 2147483648B",
        "dotcompute.queue.MAX_SIZE, +8, dotcompute.queue.max-size, 8",
        "dotcompute.queue.mode, OUT_OF_ORDER, dotcompute.queue.mode, out-of-order",
        "dotcompute.kernels.timeout, PT2M, dotcompute.kernels.timeout, 120000",
        "dotcompute.kernels.timeout, 2m, dotcompute.kernels.timeout, 120S",
        "dotcompute.kernels.timeout, 5000ns, dotcompute.kernels.timeout, 5us",
        "dotcompute.profiling.enabled, On, dotcompute.profiling.enabled, true",
        "dotcompute.merging.enabled, off, dotcompute.merging.enabled, false",
        "dotcompute.merging.maxWaiters, 8, dotcompute.merging.max-waiters, 8",
        "dotcompute.kernels.raceCheck, yes, dotcompute.kernels.race-check, true",
        "dotcompute.device.type, GPU, dotcompute.device.type, gpu"
    })
    void bootsSpellingsMeanTheSame(String key, String value, String plainKey, String plainValue) {
        assertThat(settings(Map.of(key, value)))
                .isEqualTo(settings(Map.of(plainKey, plainValue)))
                .isNotEqualTo(settings(Map.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "device.type, tpu, 'one of accelerator, auto, cpu, gpu, jvm'",
        "device.index, -1, at least 0",
        "queue.max-size, 0, at least 1",
        "queue.max-size, many, whole number",
        "queue.min-size, 17, which is 16",
        "memory.max-size, 512, no unit is bytes",
        "memory.max-size, 1.5GB, such as 512MB",
        "memory.max-size, 99999999999999TB, such as 512MB",
        "memory.max-idle-size, -1, such as 512MB",
        "memory.acquire-timeout, -1s, not negative",
        "kernels.timeout, 0, positive",
        "kernels.timeout, Pending, such as 30s",
        "profiling.enabled, maybe, one of"
    })
    void aBadValueIsRefusedWithItsKey(String name, String value, String rule) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings(Map.of("spark.dotcompute." + name, value)))
                .withMessageContainingAll("spark.dotcompute." + name, "'" + value + "'", rule);
    }

    @Test
    void contradictionsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> settings(Map.of("dotcompute.device.type", "gpu", "spark.dotcompute.device.type", "cpu")))
                .withMessageContaining("contradicts dotcompute.device.type");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> settings(Map.of("dotcompute.device.index", "0", "spark.task.resource.gpu.amount", "1")))
                .withMessageContaining("when Spark assigns GPUs");
    }

    @Test
    void anAssignedGpuIsAskedForByTypeSoThatNothingStandsInForIt() {
        DeviceChoice choice =
                settings(Map.of("dotcompute.device.name", "nvidia")).device().assigned(3);
        assertThat(choice).isEqualTo(new DeviceChoice(DeviceType.GPU, "nvidia", 3, DeviceSelector.Fallback.JVM));
        assertThat(settings(Map.of("dotcompute.device.type", "jvm"))
                        .device()
                        .assigned(3)
                        .select())
                .isEqualTo(Device.jvm());
    }

    @Test
    void anAddressIsCountedAmongTheVisibleGpus() {
        assertThat(AssignedGpu.placeOf("3", null)).isEqualTo(3);
        assertThat(AssignedGpu.placeOf("3", "2, 3")).isEqualTo(1);
        assertThat(AssignedGpu.placeOf("GPU-b", "GPU-b,GPU-a")).isZero();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AssignedGpu.placeOf("GPU-b", null))
                .withMessageContaining("'GPU-b'");
    }
}
