package io.dotcompute.sample.vectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import com.jayway.jsonpath.JsonPath;
import io.dotcompute.ComputeRuntime;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.client.RestClient;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "dotcompute.fallback=fail",
            "vectors.max-size=6MB",
            "vectors.benchmark-count=300",
            "vectors.benchmark-dimension=8"
        })
@Tag("slow")
class VectorControllerTest {
    private static final String COMPASS = "{\"vectors\": [[1, 0], [0, 2], [-3, 0], [0, 5], [4, 4]]}";
    private static final String NORTH = "{\"query\": [0, 7]}";

    private final RestClient http;

    VectorControllerTest(@LocalServerPort int port) {
        http = RestClient.builder()
                .baseUrl("http://localhost:" + port)
                .defaultStatusHandler(status -> true, (request, response) -> {})
                .build();
    }

    @BeforeEach
    void loadCompass() {
        assertThat(put(COMPASS).getBody()).isEqualTo("{\"count\":5,\"dimension\":2}");
    }

    @Test
    void matchesComeBestFirstWithTiesToTheLowestIndex() {
        String body = search("{\"k\": 3, \"query\": [0, 7]}").getBody();
        assertThat(JsonPath.<List<Integer>>read(body, "$.matches[*].index")).containsExactly(1, 3, 4);
        assertThat(JsonPath.<Double>read(body, "$.matches[2].score")).isCloseTo(Math.sqrt(0.5), within(1e-6));
        expectCompass();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 18})
    void aBatchOverRawFloatsFindsWhatALoopFinds(int queries) {
        Random random = new Random(queries);
        List<float[]> set =
                Stream.generate(() -> gaussian(random, 100)).limit(12_001).toList();
        List<float[]> batch =
                Stream.generate(() -> gaussian(random, 100)).limit(queries).toList();
        ByteBuffer raw = ByteBuffer.allocate(set.size() * 400).order(ByteOrder.LITTLE_ENDIAN);
        set.forEach(raw.asFloatBuffer()::put);
        assertThat(putRaw("?dimension=100", raw.array()).getBody()).contains("12001");

        String body = search(
                        "{\"queries\": " + batch.stream().map(Arrays::toString).toList() + ", \"k\": 5}")
                .getBody();

        assertThat(JsonPath.<List<?>>read(body, "$.results")).hasSize(queries);
        for (int query = 0; query < queries; query++) {
            float[] vector = batch.get(query);
            double[] cosines = set.stream()
                    .mapToDouble(row -> SearchBenchmark.cosine(vector, row))
                    .toArray();
            assertThat(JsonPath.<List<Integer>>read(body, "$.results[" + query + "][*].index"))
                    .isEqualTo(IntStream.range(0, set.size())
                            .boxed()
                            .sorted(Comparator.comparingDouble(i -> -cosines[i]))
                            .limit(5)
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[[1,0],[0,2],[-3,0],[0,5],[4,4]]",
                "\uFEFF[[1.0, 0e0],\r\n [0, 2E-40], [-3e38, 0], [-0.0, 5], [3e38, 3e38]]\r\n"
            })
    void aBareArrayAByteOrderMarkAndCurlsDefaultTypeAreFine(String set) {
        put("[[1]]");
        send(HttpMethod.PUT, "/vectors", MediaType.APPLICATION_FORM_URLENCODED, set.getBytes(StandardCharsets.UTF_8));
        String body = send(
                        HttpMethod.POST,
                        "/vectors/search",
                        MediaType.APPLICATION_FORM_URLENCODED,
                        NORTH.getBytes(StandardCharsets.UTF_8))
                .getBody();
        assertThat(JsonPath.<List<Integer>>read(body, "$.matches[*].index")).containsExactly(1, 3, 4, 0, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [[1, 2], [1, 2, 3]]     | Vector 1 has the dimension 3, but vector 0 has 2
            [[1, 2], [1, NaN]]      | Vector 1 has NaN at position 1
            [[1e39, 2]]             | Vector 0 has Infinity at position 0
            [[1, null]]             | Vector 0 has null at position 1
            [["NaN", 1]]            | quoted text in place of a number at position 0
            [[0, 0]]                | all zeros
            [[]]                    | Vector 0 is empty
            []                      | no vectors
            [1, 2]                  | not an array of numbers
            [[1, 2], [3             | not JSON: it ends too early
            [[1, 2,]]               | not JSON at line 1, column 8
            [[1, 2]] [[3, 4]]       | wrong form
            {"embeddings": [[1]]}   | The field 'embeddings' is unknown
            {"vectors": [[1]], "ids": [7]} | The field 'ids' is unknown
            {}                      | wrong form
            ''                      | wrong form
            """)
    void aBadSetIsRefusedAndTheOldOneStays(String set, String cause) {
        expectRefusal(put(set), 400, cause);
        expectCompass();
    }

    @Test
    void rawFloatsMustBeWholeVectorsWithinTheLimit() {
        expectRefusal(putRaw("", new byte[8]), 400, "need a dimension");
        expectRefusal(putRaw("?dimension=2", new byte[] {0, 0, 0, 63, 0, 0, 0, 63, 0}), 400, "1 bytes into vector 1");
        expectRefusal(putRaw("?dimension=1", new byte[] {0, 0, -64, 127}), 400, "NaN");
        expectRefusal(putRaw("?dimension=1", new byte[(6 << 20) + 4]), 413, "limit of 6291456 bytes");
        expectCompass();
    }

    @Test
    void npyFileIsNotTakenForRawFloats() {
        byte[] npy = "\u0093NUMPY\1\0v\0{'descr': '<f4', }    ".getBytes(StandardCharsets.ISO_8859_1);
        expectRefusal(putRaw("?dimension=1", npy), 400, ".npy file");
        expectCompass();
    }

    @Test
    void bytesThatAreNoTextAreRefused() {
        byte[] broken = {0, 0, 0, '[', -1, -1, -1, -1};
        expectRefusal(send(HttpMethod.PUT, "/vectors", MediaType.APPLICATION_JSON, broken), 400, "not JSON: ");
        expectRefusal(send(HttpMethod.POST, "/vectors/search", MediaType.APPLICATION_JSON, broken), 400, "not JSON: ");
    }

    @Test
    void nullKIsTheDefaultAndKInTheUrlIsNotIgnored() {
        assertThat(search("{\"query\": [0, 7], \"k\": null}").getBody())
                .isEqualTo(search(NORTH).getBody());
        byte[] north = NORTH.getBytes(StandardCharsets.UTF_8);
        expectRefusal(
                send(HttpMethod.POST, "/vectors/search?k=1", MediaType.APPLICATION_JSON, north),
                400,
                "nothing from the URL");
    }

    @Test
    void scoresAreCosinesEvenAfterRounding() {
        Random random = new Random(1);
        String set = Stream.generate(() -> Arrays.toString(gaussian(random, 301)))
                .limit(64)
                .toList()
                .toString();
        put(set);
        assertThat(JsonPath.<List<Double>>read(
                        search("{\"k\": 1, \"queries\": " + set + "}").getBody(), "$..score"))
                .hasSize(64)
                .allSatisfy(score -> assertThat(score).isBetween(0.9999, 1.0));
    }

    @Test
    void jsonPastALimitIsRefused() {
        String row = Collections.nCopies(Vectors.MAX_DIMENSION, 1).toString();
        expectRefusal(put(Collections.nCopies(97, row).toString()), 413, "limit of 6291456 bytes");
        expectRefusal(put("[[1, " + row.substring(1) + "]"), 413, "16384 dimensions");
        expectRefusal(search("{\"queries\": " + Collections.nCopies(257, "[1, 2]") + "}"), 413, "at most 256 queries");
        expectCompass();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"query": [1, 2, 3]}                 | Query 0 has the dimension 3, but the set has 2
            {"queries": [[1, 2], [NaN, 1]]}      | Query 1 has NaN at position 0
            {"query": [0, 0]}                    | all zeros
            {"query": [1, 2], "k": 0}            | from 1 to 1000
            {"query": [1, 2], "k": 2.5}          | whole number
            {"query": [1, 2], "top": 2}          | The field 'top' is unknown
            {"query": [1, 2], "queries": []}     | wrong form
            {"query": [[1, 2]]}                  | an array in place of a number
            {"k": 1}                             | wrong form
            {"k":                                | not JSON
            """)
    void aBadSearchNamesItsCause(String request, String cause) {
        expectRefusal(search(request), 400, cause);
    }

    @Test
    void eachSearchSeesOneWholeSetWhileItIsReplaced(@Autowired ComputeRuntime compute) {
        List<Integer> ofCompass = List.of(1, 3, 4, 0, 2);
        List<Integer> ofOther = List.of(2, 0, 1);
        CompletableFuture<Void> replacing = CompletableFuture.runAsync(() -> IntStream.range(0, 20)
                .forEach(i -> assertThat(put(i % 2 == 0 ? "[[1, 1], [0, -1], [0, 1]]" : COMPASS)
                                .getStatusCode()
                                .value())
                        .isEqualTo(200)));
        do {
            assertThat(JsonPath.<List<Integer>>read(search(NORTH).getBody(), "$.matches[*].index"))
                    .isIn(List.of(ofCompass, ofOther));
        } while (!replacing.isDone());
        replacing.join();
        assertThat(compute.memoryPool().statistics().liveBuffers()).isLessThanOrEqualTo(2);
    }

    @Test
    void aSearchBeforeAnySetSaysWhatToDo(@Autowired ComputeRuntime compute, @Autowired VectorProperties properties)
            throws IOException {
        try (VectorSearch fresh = new VectorSearch(compute, properties)) {
            assertThatExceptionOfType(ErrorResponseException.class)
                    .isThrownBy(() -> fresh.search(List.of(new float[] {1}), 1))
                    .withMessageContainingAll("409", "PUT /vectors");
        }
    }

    @Test
    void theBenchmarkChecksAndReportsItsSearch(@Autowired SearchBenchmark benchmark) throws IOException {
        assertThat(benchmark.run()).contains("300 x 8 floats", "One query:", "the top 10");
    }

    private void expectCompass() {
        assertThat(JsonPath.<List<Integer>>read(search(NORTH).getBody(), "$.matches[*].index"))
                .containsExactly(1, 3, 4, 0, 2);
    }

    private static void expectRefusal(ResponseEntity<String> response, int status, String cause) {
        assertThat(response.getStatusCode().value()).as(response.getBody()).isEqualTo(status);
        assertThat(JsonPath.<String>read(response.getBody(), "$.detail")).contains(cause);
    }

    private static float[] gaussian(Random random, int dimension) {
        float[] vector = new float[dimension];
        for (int i = 0; i < dimension; i++) {
            vector[i] = (float) random.nextGaussian();
        }
        return vector;
    }

    private ResponseEntity<String> put(String json) {
        return send(HttpMethod.PUT, "/vectors", MediaType.APPLICATION_JSON, json.getBytes(StandardCharsets.UTF_8));
    }

    private ResponseEntity<String> putRaw(String parameters, byte[] floats) {
        return send(HttpMethod.PUT, "/vectors" + parameters, MediaType.APPLICATION_OCTET_STREAM, floats);
    }

    private ResponseEntity<String> search(String json) {
        return send(
                HttpMethod.POST, "/vectors/search", MediaType.APPLICATION_JSON, json.getBytes(StandardCharsets.UTF_8));
    }

    private ResponseEntity<String> send(HttpMethod method, String path, MediaType type, byte[] body) {
        return http.method(method)
                .uri(path)
                .contentType(type)
                .body(body)
                .retrieve()
                .toEntity(String.class);
    }
}
