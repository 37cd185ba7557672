package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the jar as a user does, with and without a driver. */
class PackagedSampleIT {
    private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+)");

    private final Photo noisy = GeneratedPhoto.noisy(131, 77);

    @TempDir
    Path folder;

    @Test
    void jarGivesTheSamePictureWithAndWithoutOpenCl() throws Exception {
        Path noDrivers = Files.createDirectory(folder.resolve("vendors"));

        Run withDriver = run(Map.of());
        Run without = run(Map.of("OCL_ICD_VENDORS", noDrivers.toString(), "OCL_ICD_FILENAMES", ""));

        assertThat(withDriver.deviceType).isNotEqualTo("JVM");
        assertThat(without.deviceType).isEqualTo("JVM");
        assertThat(without.log).containsOnlyOnce("pocl-opencl-icd");
        assertThat(without.health).contains("\"fallback\":true");
        assertThat(FilterBenchmark.largestDifference(withDriver.result.pixels, without.result.pixels))
                .isLessThanOrEqualTo(1);
        assertThat(Pictures.rootMeanSquareError(without.result, noisy)).isGreaterThan(10);
    }

    private Run run(Map<String, String> environment) throws Exception {
        Path log = Files.createTempFile(folder, "sample", ".log");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-jar",
                        "target/sample-app.jar",
                        "--server.port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().putAll(environment);
        Process process = command.start();
        try {
            Awaitility.await()
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> !process.isAlive() || Files.readString(log).contains("Started SampleApplication"));
            Matcher port = PORT.matcher(Files.readString(log));
            assertThat(port.find()).as(Files.readString(log)).isTrue();
            SampleClient client = new SampleClient(Integer.parseInt(port.group(1)));
            Photo result = client.denoise("/denoise", noisy);
            String deviceType = JsonPath.read(client.get("/actuator/opencl"), "$.device.type");
            String health = client.get("/actuator/health");

            process.destroy();
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(Files.readString(log)).contains("Graceful shutdown complete");
            return new Run(deviceType, health, result, Files.readString(log));
        } finally {
            process.destroyForcibly();
        }
    }

    private record Run(String deviceType, String health, Photo result, String log) {}
}
