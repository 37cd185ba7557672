package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import io.dotcompute.ComputeRuntime;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "dotcompute.fallback=fail",
            "dotcompute.memory.max-size=16MB",
            "dotcompute.queue.min-size=1",
            "dotcompute.queue.max-size=1",
            "dotcompute.queue.acquire-timeout=1s",
            "spring.servlet.multipart.max-file-size=1MB",
            "denoise.benchmark-megapixels=0.002"
        })
class DenoiseControllerTest {
    private final SampleClient client;

    DenoiseControllerTest(@LocalServerPort int port) {
        client = new SampleClient(port);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 37", "37, 1", "131, 77"})
    void deviceAgreesWithTheJvm(int width, int height) throws IOException {
        Photo noisy = GeneratedPhoto.noisy(width, height);

        Photo fromDevice = client.denoise("/denoise", noisy);

        assertThat(List.of(fromDevice.width, fromDevice.height)).containsExactly(width, height);
        assertThat(FilterBenchmark.largestDifference(
                        fromDevice.pixels, client.denoise("/denoise?stream=true", noisy).pixels))
                .isLessThanOrEqualTo(1);
    }

    @Test
    void noiseIsRemovedAndTheLaunchShowsInTheActuator() throws IOException {
        Photo result = client.denoise("/denoise", GeneratedPhoto.noisy(131, 77));

        assertThat(Pictures.rootMeanSquareError(result, GeneratedPhoto.clean(131, 77)))
                .isLessThan(GeneratedPhoto.NOISE / 3);
        assertThat(client.get("/actuator/opencl")).contains("Denoiser.onDevice");
        assertThat(client.get("/actuator/prometheus"))
                .contains(
                        "dotcompute_kernel_seconds_count", "dotcompute_queues_active", "dotcompute_memory_live_bytes");
        assertThat(client.get("/actuator/health/readiness")).contains("opencl", "UP");
    }

    @Test
    void fileThatIsNoImageIsABadRequest() {
        assertProblem(
                client.upload("/denoise", "image", "hello".getBytes(StandardCharsets.UTF_8)), 400, "not a JPEG or PNG");
        assertProblem(client.upload("/denoise", "image", new byte[0]), 400, "empty");
    }

    @Test
    void uploadInTheWrongShapeNamesTheField() {
        assertProblem(client.upload("/denoise", "file", new byte[1]), 400, "'image'");
        assertProblem(
                client.http.post().uri("/denoise").body(new byte[1]).retrieve().toEntity(byte[].class), 400, "'image'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "101", "NaN", "much"})
    void badNoiseLevelIsABadRequest(String noise) throws IOException {
        assertProblem(client.upload("/denoise?noise=" + noise, "image", Pictures.pngClaiming(1, 1)), 400, "noise");
    }

    @Test
    void photoPastThePixelLimitIsRefusedBeforeItIsDecoded() throws IOException {
        assertProblem(
                client.upload("/denoise", "image", Pictures.pngClaiming(10_000, 5_001)),
                413,
                "limit is 50.0 megapixels");
    }

    @Test
    void filePastTheByteLimitIsTooLarge() {
        assertProblem(client.upload("/denoise", "image", new byte[3 << 20]), 413, "limit of 1 MB");
    }

    @Test
    void photoTooWideToRunInChunksWithinTheBudgetIsTooLarge() throws IOException {
        assertProblem(client.upload("/denoise", "image", Pictures.png(new Photo(600_000, 8, false))), 413, "budget");
    }

    @Test
    void exhaustedPoolIsServiceUnavailable(@Autowired ComputeRuntime compute) throws IOException {
        try (var onlyQueue = compute.streamPool().acquire()) {
            ResponseEntity<byte[]> response = client.upload("/denoise", "image", Pictures.pngClaiming(1, 1));

            assertProblem(response, 503, "queue");
            assertThat(response.getHeaders().getFirst("Retry-After")).isEqualTo("5");
        }
    }

    @Test
    void benchmarkReportsBothSides(@Autowired FilterBenchmark benchmark) {
        assertThat(benchmark.run()).contains("52 x 39", "On the device:", "Parallel stream:", "Ratio:");
    }

    private static void assertProblem(ResponseEntity<byte[]> response, int status, String cause) {
        assertThat(response.getStatusCode().value()).isEqualTo(status);
        assertThat(response.getHeaders().getContentType()).isEqualTo(MediaType.APPLICATION_PROBLEM_JSON);
        assertThat(JsonPath.<String>read(new String(response.getBody(), StandardCharsets.UTF_8), "$.detail"))
                .contains(cause);
    }
}
