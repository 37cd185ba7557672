package io.dotcompute.spring.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.spring.Boot;
import io.dotcompute.spring.Runners;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.client.RestClient;

/** The endpoint over HTTP, on both web stacks. */
class EndpointTest {
    private static final String AWKWARD_NAME = "=\"é\"\t<b>";

    private ConfigurableApplicationContext application;
    private RestClient http;

    private ComputeRuntime start(WebApplicationType stack, String... properties) {
        application = new SpringApplicationBuilder(Bare.class)
                .web(stack)
                // WebFlux's usual server. Boot 3 would take Tomcat, which is here for the other stack.
                .sources(stack == WebApplicationType.REACTIVE ? new Class<?>[] {Boot.NETTY} : new Class<?>[0])
                .properties(
                        "server.port=0",
                        "server.shutdown=immediate",
                        "spring.main.banner-mode=off",
                        "dotcompute.fallback=fail")
                .properties(
                        "management.endpoints.web.exposure.include=health,opencl",
                        "management.endpoint.health.show-details=always",
                        "management.endpoint.health.probes.enabled=true",
                        "management.endpoint.health.group.readiness.include=readinessState,opencl")
                .properties(properties)
                .run();
        http = RestClient.builder()
                .baseUrl("http://localhost:" + application.getEnvironment().getProperty("local.server.port")
                        + "/actuator")
                .defaultStatusHandler(status -> true, (request, response) -> {})
                .build();
        return application.getBean(ComputeRuntime.class);
    }

    @AfterEach
    void stop() {
        if (application != null) {
            application.close();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SERVLET", "REACTIVE"})
    void showsDevicesPoolsKernelsAndTheProfile(WebApplicationType stack) {
        ComputeRuntime compute = start(stack, "dotcompute.profiling.enabled=true");
        Runners.squares(compute, 4);
        assertThatThrownBy(() -> Runners.squares(compute, 5)).isInstanceOf(ArrayIndexOutOfBoundsException.class);
        compute.with(LaunchOptions.defaults().withName(AWKWARD_NAME))
                .execute("negate", ExecutionConfiguration.create1D(1), new int[1]);

        DocumentContext overview = json("/opencl");
        assertThat(overview.<String>read("device.name"))
                .isEqualTo(compute.device().name());
        assertThat(overview.<String>read("device.type"))
                .isEqualTo(compute.device().type().name());
        assertThat(overview.<String>read("device.reason")).isEqualTo("the best device found");
        assertThat(overview.<Map<String, Object>>read("queues"))
                .containsEntry("activeQueues", 0)
                .containsEntry("maxQueues", 16)
                .containsKeys(
                        "pooledQueues", "totalQueuesCreated", "queueRecycles", "poolHits", "poolMisses", "poolHitRate");
        assertThat(overview.<Map<String, Object>>read("memory"))
                .containsEntry("liveBytes", 0)
                .containsKey("idleBytes");
        assertThat(overview.<List<Integer>>read("platforms[*].devices[*].limits.computeUnits"))
                .hasSameSizeAs(Device.all());
        assertThat(overview.<List<String>>read("platforms[*].devices[*].selfTest[?(@.part == 'arithmetic')].outcome"))
                .contains("PASSED");
        assertThat(overview.<List<Integer>>read("kernels[?(@.name == 'Runners.squares' && @.failures == 1)].launches"))
                .containsExactly(2);

        assertThat(json("/opencl/kernels/Runners.squares").<String>read("source"))
                .contains("kernel void");
        assertThat(json("/opencl/kernels/squares").<String>read("name")).isEqualTo("Runners.squares");
        assertThat(json("/opencl/profile").<List<String>>read("commands[?(@.kind == 'KERNEL')].name"))
                .contains("Runners.squares", AWKWARD_NAME);
        assertThat(json("/opencl/trace").<List<String>>read("traceEvents[?(@.cat == 'kernel')].name"))
                .contains("Runners.squares", AWKWARD_NAME);
        ResponseEntity<String> timeline = get("/opencl/timeline");
        assertThat(timeline.getHeaders().getContentType()).hasToString("text/tab-separated-values;charset=UTF-8");
        assertThat(timeline.getBody().lines()).isNotEmpty().allMatch(row -> row.matches("[^\t]+\t\\d+\t\\d+\t[^\t]+"));
        assertThat(json("/health").<String>read("components.opencl.status")).isEqualTo("UP");
        assertThat(json("/health/readiness").<String>read("components.opencl.details.device"))
                .isEqualTo(compute.device().name());

        for (String absent : List.of("/opencl/kernels/absent", "/opencl/absent", "/opencl/absent/negate")) {
            assertThat(get(absent).getStatusCode().value()).as(absent).isEqualTo(404);
        }
        assertThat(get("/opencl/profile?device=absent").getStatusCode().value()).isEqualTo(400);
        assertThat(post("/opencl/trim").getStatusCode().value()).isEqualTo(405);
    }

    @Test
    void withAccessTrimsAndWithProfilingOffSaysHowToTurnItOn() {
        ComputeRuntime compute = start(
                WebApplicationType.SERVLET,
                "management.endpoint.opencl.access=unrestricted",
                "dotcompute.devices.spare.placement=adaptive",
                "dotcompute.groups.all=default,spare");
        compute.memoryPool().acquire(1 << 20).close();

        assertThat(JsonPath.<Integer>read(post("/opencl/trim").getBody(), "freedBytes"))
                .isEqualTo(1 << 20);
        assertThat(compute.memoryPool().statistics().idleBytes()).isZero();
        for (String view : List.of("profile", "trace", "timeline")) {
            assertThat(json("/opencl/" + view).<String>read("message")).contains("dotcompute.profiling.enabled=true");
        }

        ComputeRuntime spare = application.getBean("spareComputeRuntime", ComputeRuntime.class);
        IntStream.range(0, 100).forEach(launch -> Runners.squares(spare, 4));
        DocumentContext overview = json("/opencl");
        assertThat(overview.<String>read("devices.spare.placement")).isEqualTo("adaptive");
        assertThat(overview.<List<String>>read("devices.spare.kernels[*].placements.*"))
                .singleElement()
                .isIn("jvm", "device");
        assertThat(overview.<List<String>>read("groups.all")).containsExactly("default", "spare");
        assertThat(json("/opencl/kernels/squares?device=spare").<Integer>read("launches"))
                .isEqualTo(100);
        assertThat(json("/health").<Map<String, Object>>read("components.opencl.components"))
                .containsOnlyKeys("default", "spare");
    }

    @Test
    void serviceThatAskedForTheJvmListsNoDrivers() {
        Runners.with(DotComputeEndpointAutoConfiguration.class)
                .withPropertyValues("management.endpoints.web.exposure.include=opencl", "dotcompute.device.type=jvm")
                .run(context -> assertThat(
                                context.getBean(OpenClEndpoint.class).overview().platforms())
                        .extracting(PlatformDescriptor::name)
                        .containsExactly(Device.jvm().platform().name()));
    }

    @Test
    void isAbsentUntilExposed() {
        Runners.with(DotComputeEndpointAutoConfiguration.class)
                .run(context -> assertThat(context).doesNotHaveBean(OpenClEndpoint.class));
    }

    private ResponseEntity<String> get(String path) {
        return http.get().uri(path).retrieve().toEntity(String.class);
    }

    private ResponseEntity<String> post(String path) {
        return http.post()
                .uri(path)
                .contentType(MediaType.APPLICATION_JSON)
                .retrieve()
                .toEntity(String.class);
    }

    private DocumentContext json(String path) {
        ResponseEntity<String> response = get(path);
        assertThat(response.getStatusCode().value()).as(path).isEqualTo(200);
        return JsonPath.parse(response.getBody());
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Bare {}
}
