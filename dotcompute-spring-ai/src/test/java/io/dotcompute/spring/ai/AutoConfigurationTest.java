package io.dotcompute.spring.ai;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Context;
import io.dotcompute.search.Precision;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.tck.TestObservationRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.embedding.BatchingStrategy;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.test.util.ReflectionTestUtils;

class AutoConfigurationTest {
    private static final String PREFIX = "spring.ai.vectorstore.dotcompute.";

    private final TestModel model = new TestModel();
    private final ApplicationContextRunner runner = new ApplicationContextRunner()
            .withUserConfiguration(Application.class)
            .withBean(TestModel.class, () -> model)
            .withPropertyValues("dotcompute.device.type=jvm");

    @EnableAutoConfiguration
    static class Application {}

    static class TwoStores {
        @Bean
        VectorStore books(ComputeRuntime compute, TestModel model) {
            return DotComputeVectorStore.builder(compute, model)
                    .collectionName("books")
                    .build();
        }

        @Bean
        VectorStore other(TestModel model) {
            return SimpleVectorStore.builder(model).build();
        }
    }

    @Test
    void aModelIsAllThatItNeedsAndTheStartDoesNotCallIt() {
        runner.withPropertyValues(PREFIX + "directory= ").run(context -> {
            DotComputeVectorStore store = (DotComputeVectorStore) context.getBean(VectorStore.class);

            assertThat(store.statistics().precision()).isEqualTo(Precision.FLOAT);
            assertThat(store.documents.directory).isNull();
            assertThat(model.calls).hasValue(0);
        });
    }

    @Test
    void theNextStartFindsTheDocuments(@TempDir Path directory) {
        ApplicationContextRunner durable = runner.withPropertyValues(
                "spring.ai.vectorstore.type=dotcompute", PREFIX + "directory=" + directory, PREFIX + "precision=half");

        durable.run(context -> context.getBean(VectorStore.class).add(Stores.numbered(0, 3)));

        durable.run(context -> {
            DotComputeVectorStore store = context.getBean(DotComputeVectorStore.class);
            assertThat(Stores.all(store)).hasSize(3);
            assertThat(store.statistics().precision()).isEqualTo(Precision.HALF);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"spring.ai.vectorstore.type=pgvector", "dotcompute.enabled=false"})
    void itCanBeTurnedOff(String property) {
        runner.withPropertyValues(property)
                .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(VectorStore.class));
    }

    @ParameterizedTest
    @CsvSource({"directroy=data, directroy", "precision=double, double", "collection-name=, must not be blank"})
    void aBadPropertyFailsTheStart(String property, String cause) {
        runner.withPropertyValues(PREFIX + property)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(cause));
    }

    @Test
    void theApplicationsOwnStoresTakeItsPlaceAndAreWatched() {
        runner.withUserConfiguration(TwoStores.class).run(context -> {
            assertThat(context.getBeansOfType(VectorStore.class)).containsOnlyKeys("books", "other");
            assertThat(context.getBean("vectorStoreHealthIndicator", HealthIndicator.class)
                            .health()
                            .getDetails())
                    .containsOnlyKeys("books");
        });
    }

    @Test
    void healthSaysNothingOfAnotherKindOfStore() {
        runner.withBean(
                        VectorStore.class,
                        () -> SimpleVectorStore.builder(model).build())
                .run(context -> assertThat(context.getBean("vectorStoreHealthIndicator", HealthIndicator.class)
                                .health()
                                .getStatus())
                        .isEqualTo(Status.UNKNOWN));
    }

    @Test
    void healthCanBeTurnedOff() {
        runner.withPropertyValues("management.health.vectorstore.enabled=false")
                .run(context -> assertThat(context)
                        .hasSingleBean(VectorStore.class)
                        .doesNotHaveBean("vectorStoreHealthIndicator"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"HOME/my data/", "file:HOME/my data", "file://HOME/my%20data", "~/my data"})
    void aDirectoryMayBeAPathAUrlOrInTheHomeFolder(String location, @TempDir Path home) {
        runner.withSystemProperties("user.home=" + home)
                .withPropertyValues(PREFIX + "directory=" + location.replace("HOME", home.toString()))
                .run(context -> assertThat(home.resolve("my data").resolve(Database.FILE))
                        .isNotEmptyFile());
    }

    @Test
    void theBatchingStrategyAndObservationsAreTheApplications() {
        TestObservationRegistry observations = TestObservationRegistry.create();
        runner.withBean(TestObservationRegistry.class, () -> observations)
                .withBean(
                        BatchingStrategy.class,
                        () -> documents -> documents.stream().map(List::of).toList())
                .run(context -> {
                    VectorStore store = context.getBean(VectorStore.class);
                    store.add(Stores.numbered(0, 3));
                    assertThat(model.calls).hasValue(3);
                    observations.clear();

                    store.similaritySearch("text 1");

                    observations
                            .assertThat()
                            .hasObservationWithNameEqualTo("db.vector.client.operation")
                            .that()
                            .hasContextualNameEqualTo("dotcompute query")
                            .hasLowCardinalityKeyValue("db.system", "dotcompute")
                            .hasHighCardinalityKeyValue("db.collection.name", "vector-store")
                            .hasHighCardinalityKeyValue("db.vector.dimension_count", "24")
                            .hasHighCardinalityKeyValue("db.search.similarity_metric", "cosine");
                });
    }

    @Test
    void healthMetersAndTheEndpointShowSizeAndBatches() {
        runner.withPropertyValues(
                        PREFIX + "collection-name=faq",
                        "dotcompute.rebuild.initial-delay=1h",
                        "management.endpoints.web.exposure.include=opencl")
                .run(context -> {
                    DotComputeVectorStore store = context.getBean(DotComputeVectorStore.class);
                    store.add(Stores.numbered(0, 7));
                    store.similaritySearch("one");
                    store.similaritySearch("two");

                    HealthIndicator indicator = context.getBean("vectorStoreHealthIndicator", HealthIndicator.class);
                    Health health = indicator.health();
                    assertThat(health.getStatus()).isEqualTo(Status.UP);
                    assertThat(health.getDetails().get("faq").toString()).contains("documents=7", "batches=2");

                    MeterRegistry meters = context.getBean(MeterRegistry.class);
                    assertThat(meters.get("dotcompute.index.vectors")
                                    .tag("name", "faq")
                                    .gauge()
                                    .value())
                            .isEqualTo(7);
                    assertThat(meters.get("dotcompute.index.memory").gauge().value())
                            .isGreaterThanOrEqualTo(7 * TestModel.DIMENSIONS * Float.BYTES);
                    assertThat(meters.get("dotcompute.batch.size")
                                    .tag("name", "faq")
                                    .summary()
                                    .count())
                            .isEqualTo(2);

                    Object overview = ReflectionTestUtils.invokeMethod(context.getBean("openclEndpoint"), "overview");
                    String json = Json.MAPPER.writeValueAsString(overview);
                    assertThat(JsonPath.<List<Integer>>read(json, "$.indexes[?(@.name == 'faq')].vectors"))
                            .containsExactly(7);
                    assertThat(JsonPath.<List<Integer>>read(json, "$.batches[?(@.name == 'faq')].requests"))
                            .containsExactly(2);

                    Stores.lose(context.getBean(Context.class));
                    assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
                });
    }

    @Test
    void theManualListsEveryProperty() throws IOException {
        List<Map<String, Object>> properties = JsonPath.read(
                Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json")), "properties");
        String manual = Files.readString(Path.of("../docs/vector-store.md"));

        assertThat(properties)
                .hasSize(4)
                .allSatisfy(property -> assertThat(manual)
                        .contains("`" + property.get("name").toString().replace(PREFIX, "") + "`"));
    }
}
