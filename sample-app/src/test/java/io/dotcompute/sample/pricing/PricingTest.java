package io.dotcompute.sample.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Turns;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.client.RestClient;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "dotcompute.fallback=fail",
            "dotcompute.queue.min-size=1",
            "dotcompute.queue.max-size=1",
            "pricing.benchmark-callers=3",
            "pricing.benchmark-time=30ms"
        })
class PricingTest {
    private static final String CALL =
            "{\"symbol\": \"CHIP\", \"type\": \"call\", \"strike\": 140, \"years\": 0.5, \"quantity\": 100}";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final RestClient http;

    PricingTest(@LocalServerPort int port) {
        http = RestClient.builder()
                .baseUrl("http://localhost:" + port)
                .defaultStatusHandler(status -> true, (request, response) -> {})
                .build();
    }

    @Test
    void pricesAreThoseOfTheClosedForm() {
        // At the money, both are worth spot * (2 N(volatility / 2) - 1), and N(0.1) is 0.539827837277.
        for (Option.Type type : Option.Type.values()) {
            assertThat(new Option("X", type, 100, 1, 1).price(new Quote(100, 0.2)))
                    .isCloseTo(7.9655674554, within(1e-9));
        }
        assertThat(new Option("X", Option.Type.PUT, 100, 0.01, 1).price(new Quote(40, 0.2)))
                .isCloseTo(60, within(1e-9));
        assertThat(new Option("X", Option.Type.CALL, 100, 0.01, 1).price(new Quote(40, 0.2)))
                .isCloseTo(0, within(1e-9));
    }

    @Test
    void riskIsThatOfThePlainLoop() {
        List<Option> portfolio = List.of(
                new Option("CHIP", Option.Type.CALL, 140, 0.5, 100), new Option("OIL", Option.Type.PUT, 60, 2, -7.5));
        double value = MarketData.TODAY.value(portfolio);
        double worstLoss = MarketData.generateScenarios().stream()
                .mapToDouble(market -> value - market.value(portfolio))
                .max()
                .orElseThrow();

        DocumentContext risk = json(post("/pricing", "[" + CALL + """
                , {"quantity": -7.5, "symbol": " oil", "type": "Put", "strike": "60", "years": 2}]"""));

        assertThat(risk.read("$.value", Double.class)).isEqualTo(value);
        assertThat(risk.read("$.worstLoss", Double.class)).isPositive().isCloseTo(worstLoss, within(1e-8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CHIP     | ACME             | symbol must be one of AERO, BANK
            call     | swap             | type must be one of CALL, PUT, but is "swap"
            140      | 0                | strike must be a number from 0.01 to 1000000, but is 0
            140      | '"1,40"'         | strike must be a number
            140      | null             | strike must be a number
            0.5      | 1e999            | years must be a number
            100      | true             | quantity must be a number
            quantity | amount           | there is no field 'amount'
            '"years": 0.5,' | ''        | years must be a number from 0.0001 to 100, but is missing
            """)
    void wrongOptionIsNamedWithItsField(String right, String wrong, String cause) {
        assertProblem(post("/pricing", "[" + CALL + "," + CALL.replace(right, wrong) + "]"), 400, "Option 2: " + cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "[1]", CALL, "[" + CALL, "[" + CALL + "][]", "[{\"years\": 1, \"years\": 2}]"})
    void bodyInAnotherFormIsShownTheRightOne(String body) {
        assertProblem(post("/pricing", body), 400, "Send an array such as");
    }

    @Test
    void malformedJsonIsRefusedWithItsLine() {
        ResponseEntity<String> response = post("/pricing", "[\n" + CALL.replace("140", "NaN") + "]");

        assertProblem(response, 400, "at line 2");
        assertThat(response.getBody()).contains("'NaN'").doesNotContain("Feature");
    }

    @Test
    void portfolioPastALimitIsTooLarge() {
        assertProblem(post("/pricing", Collections.nCopies(1001, CALL).toString()), 413, "The limit is 1000");
        assertProblem(post("/pricing", " ".repeat(2 << 20)), 413, "1 MB");
    }

    @ParameterizedTest
    @CsvSource({"java, 0", "device, 1"})
    void loadWithoutMergingReportsRateAndLatency(String mode, double requestsPerLaunch) {
        DocumentContext result = json(post("/pricing/load?callers=8&seconds=0.1&mode=" + mode, ""));

        assertThat(result.read("$.requests", Long.class)).isGreaterThanOrEqualTo(8);
        assertThat(result.read("$.requestsPerSecond", Double.class))
                .isPositive()
                .isLessThanOrEqualTo(result.read("$.requests", Long.class) / 0.1);
        assertThat(result.read("$.medianMillis", Double.class))
                .isPositive()
                .isLessThanOrEqualTo(result.read("$.p99Millis", Double.class));
        assertThat(result.read("$.requestsPerLaunch", Double.class)).isEqualTo(requestsPerLaunch);
    }

    @Test
    void concurrentRequestsShareLaunchesAndEachGetsItsOwnAnswer() {
        await().atMost(PATIENCE)
                .until(() -> json(post("/pricing/load?mode=merged&callers=16&seconds=0.2", ""))
                                .read("$.requestsPerLaunch", Double.class)
                        > 2);
    }

    @Test
    void loadFailsOnAWrongAnswer() {
        Workload workload = new Workload();
        try (Callers callers = new Callers(2)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> callers.run(
                            Duration.ofMillis(1),
                            number -> workload.request(number, options -> workload.inPlainJava(options.subList(0, 1)))))
                    .withMessageContaining("plain Java finds");
        }
    }

    @Test
    void loadWaitsUntilItHasTheMachineToItself(@Autowired Turns turns) {
        CompletableFuture<ResponseEntity<String>> load;
        try (Allowance.Share other = turns.shared()) {
            load = CompletableFuture.supplyAsync(() -> post("/pricing/load?mode=java&callers=1&seconds=0.1", ""));
            await().during(Duration.ofSeconds(2)).atMost(PATIENCE).until(() -> !load.isDone());
        }
        assertThat(json(load.join()).read("$.requests", Long.class)).isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "mode=gpu, 'java, device or merged'",
        "callers=1, mode",
        "mode=java&callers=0, from 1 to 1024",
        "mode=java&callers=1025, from 1 to 1024",
        "mode=java&callers=many, callers",
        "mode=java&seconds=11, from 0.1 to 10",
        "mode=java&seconds=NaN, from 0.1 to 10"
    })
    void loadPastItsBoundsIsRefused(String query, String cause) {
        assertProblem(post("/pricing/load?" + query, ""), 400, cause);
    }

    @Test
    void benchmarkReportsEachMode(@Autowired PricingBenchmark benchmark) throws InterruptedException {
        assertThat(benchmark.run()).containsPattern("3  java +[1-9].*\\R +3  device +[1-9].*\\R +3  merged +[1-9]");
    }

    /** Labelled as a form, as curl -d does. */
    private ResponseEntity<String> post(String path, String body) {
        return http.post()
                .uri(path)
                .contentType(MediaType.APPLICATION_FORM_URLENCODED)
                .body(body)
                .retrieve()
                .toEntity(String.class);
    }

    private static DocumentContext json(ResponseEntity<String> response) {
        assertThat(response.getStatusCode().value()).as(response.getBody()).isEqualTo(200);
        return JsonPath.parse(response.getBody());
    }

    private static void assertProblem(ResponseEntity<String> response, int status, String cause) {
        assertThat(response.getStatusCode().value()).as(response.getBody()).isEqualTo(status);
        assertThat(JsonPath.<String>read(response.getBody(), "$.detail")).contains(cause);
    }
}
