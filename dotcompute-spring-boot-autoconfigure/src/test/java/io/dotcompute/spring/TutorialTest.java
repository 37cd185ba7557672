package io.dotcompute.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.jayway.jsonpath.JsonPath;
import io.dotcompute.error.KernelTranslationException;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.web.client.RestClient;

/** Follows docs/tutorial.md, with the page's own code, properties and requests. */
class TutorialTest {
    private static final int MARKETS = 4000;
    private static final int CALLERS = 50;

    @TempDir
    Path folder;

    private ManualPage page;

    @BeforeEach
    void readPage() throws IOException {
        page = ManualPage.read(ManualPage.ROOT.resolve("docs/tutorial.md"));
    }

    @Test
    void pomHasThisProjectsVersions() throws IOException {
        ManualPage pom = ManualPage.read(ManualPage.ROOT.resolve("pom.xml"));

        assertThat(new ManualPage(page.code("xml")).find("<version>(.*)</version>"))
                .containsExactly(
                        pom.find("<spring-boot.version>(.*)</").get(0),
                        pom.find("<version>(.*)</version>").get(0));
    }

    @Test
    void endpointGivesThePlainLoopsAnswersMergesAndIsObserved() throws Exception {
        try (URLClassLoader loader = compile(page.code("java"));
                ConfigurableApplicationContext application = start(loader, "dotcompute.fallback=fail")) {
            RestClient http = client(application);
            double[] balances = plainLoop(loader);
            assertThat(get(http, page.find("curl 'localhost:8080(/chance.*)'").get(0)))
                    .isEqualTo(chance(balances, 100_000))
                    .isEqualTo(page.find("(?m)^# (0\\.\\d+)$").get(0));

            await().atMost(Duration.ofMinutes(2)).pollInSameThread().untilAsserted(() -> {
                assertThat(concurrentChances(http))
                        .isEqualTo(
                                goals().mapToObj(goal -> chance(balances, goal)).toList());
                assertThat(
                                JsonPath.<List<Object>>read(
                                        get(http, "/actuator/opencl"),
                                        "batches[?(@.name == 'Savings.chance' && @.largestBatch > 1 && @.requests > @.batches)]"))
                        .hasSize(1);
            });

            assertThat(page.find("curl 'localhost:8080(/actuator.*)'"))
                    .map(path -> get(http, path))
                    .satisfiesExactly(
                            overview -> assertThat(overview).contains("\"batches\""),
                            timer -> assertThat(timer).contains("Savings.chance", "TOTAL_TIME"),
                            sizes -> assertThat(sizes).contains("Savings.chance", "MAX"),
                            kernel -> assertThat(kernel).contains("kernel void"),
                            health -> assertThat(health).contains("\"UP\""));
        }
    }

    @Test
    void jvmDeviceGivesTheSameAnswer() throws Exception {
        try (URLClassLoader loader = compile(page.code("java"));
                ConfigurableApplicationContext application = start(loader, "dotcompute.device.type=jvm")) {
            assertThat(get(client(application), "/chance?monthly=100&goal=100000"))
                    .isEqualTo(chance(plainLoop(loader), 100_000));
        }
    }

    @Test
    void printingInTheKernelStopsTheStartWithItsLine() throws Exception {
        String print = page.find("Now add `(.*?)`").get(0);
        String source = page.code("java").replace("return balance;", print + " return balance;");
        long line = source.substring(0, source.indexOf(print)).lines().count();

        try (URLClassLoader loader = compile(source)) {
            assertThatThrownBy(() -> start(loader, "dotcompute.fallback=fail").close())
                    .rootCause()
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageContaining("Savings.java:" + line + ": ");
        }
    }

    private URLClassLoader compile(String source) throws IOException {
        return ManualPage.compile(folder.resolve("Savings.java"), source);
    }

    private ConfigurableApplicationContext start(ClassLoader loader, String device) throws ClassNotFoundException {
        return new SpringApplicationBuilder(new DefaultResourceLoader(loader), loader.loadClass("example.Savings"))
                .properties(page.code("properties").lines().toArray(String[]::new))
                .properties(device, "server.port=0", "server.shutdown=immediate", "spring.main.banner-mode=off")
                .run();
    }

    private static double[] plainLoop(ClassLoader loader) throws ClassNotFoundException {
        Class<?> savings = loader.loadClass("example.Savings");
        return IntStream.range(0, MARKETS)
                .mapToDouble(market -> ReflectionTestUtils.<Float>invokeMethod(savings, "balance", (long) market, 100f))
                .toArray();
    }

    private static String chance(double[] balances, int goal) {
        return String.valueOf(
                Arrays.stream(balances).filter(balance -> balance >= goal).count() / (double) MARKETS);
    }

    /** Far enough apart that a caller who got another's answer would show. */
    private static IntStream goals() {
        return IntStream.range(0, CALLERS).map(caller -> 50_000 + 2_000 * caller);
    }

    private static List<String> concurrentChances(RestClient http) {
        ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
        try {
            List<CompletableFuture<String>> answers = goals().mapToObj(goal ->
                            CompletableFuture.supplyAsync(() -> get(http, "/chance?monthly=100&goal=" + goal), callers))
                    .toList();
            return answers.stream().map(CompletableFuture::join).toList();
        } finally {
            callers.shutdownNow();
        }
    }

    private static RestClient client(ConfigurableApplicationContext application) {
        return RestClient.create(
                "http://localhost:" + application.getEnvironment().getProperty("local.server.port"));
    }

    private static String get(RestClient http, String path) {
        return http.get().uri(path).retrieve().body(String.class);
    }
}
