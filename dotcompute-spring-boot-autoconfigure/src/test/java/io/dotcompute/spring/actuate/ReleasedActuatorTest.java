package io.dotcompute.spring.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.event.ProfileSummary;
import io.dotcompute.spring.Released;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.internal.NamedRuntime;
import io.dotcompute.spring.internal.Runtimes;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The released paths, fields and meters, which japicmp cannot see, are all still there. More may be added. */
class ReleasedActuatorTest {
    private static final JsonMapper JSON = JsonMapper.shared();

    private static ConfigurableApplicationContext application;
    private static RestClient http;

    @BeforeAll
    static void start() {
        application = new SpringApplicationBuilder(EndpointTest.Bare.class)
                .web(WebApplicationType.SERVLET)
                .properties(
                        "server.port=0",
                        "server.shutdown=immediate",
                        "spring.main.banner-mode=off",
                        "management.endpoints.web.exposure.include=health,opencl",
                        "management.endpoint.opencl.access=unrestricted",
                        "management.endpoint.health.show-details=always",
                        "management.endpoint.health.status.http-mapping.down=200",
                        "management.metrics.observations.include-active-long-task-timer=true",
                        "dotcompute.fallback=fail",
                        "dotcompute.profiling.enabled=true",
                        "dotcompute.devices.host.type=jvm",
                        "dotcompute.devices.host.profiling.enabled=false",
                        "dotcompute.devices.lost.type=jvm",
                        "dotcompute.devices.lost.rebuild.initial-delay=1h",
                        "dotcompute.devices.lost.rebuild.max-delay=1h",
                        "dotcompute.groups.all=default,host")
                .run();
        http = RestClient.create(
                "http://localhost:" + application.getEnvironment().getProperty("local.server.port") + "/actuator");
        ComputeRuntime compute = application.getBean(ComputeRuntime.class);
        Runners.squares(compute, 4);
        assertThatThrownBy(() -> Runners.squares(compute, 5)).isInstanceOf(ArrayIndexOutOfBoundsException.class);
        Runners.squares(application.getBean("hostComputeRuntime", ComputeRuntime.class), 4);
        Runners.loseDevice(
                application.getBean("lostComputeRuntime", ComputeRuntime.class).context());
    }

    @AfterAll
    static void stop() {
        if (application != null) {
            application.close();
        }
    }

    @Test
    void everyReleasedPathAnswersWithItsFields() throws IOException {
        Set<String> missing = new TreeSet<>();
        String request = "";
        Set<String> fields = Set.of();
        for (String line : Released.lines("endpoint.txt")) {
            if (!line.startsWith(" ")) {
                request = line;
                fields = fields(JSON.readTree(answer(request)));
            } else if (!fields.contains(line.strip())) {
                missing.add(request + ": " + line.strip());
            }
        }

        assertThat(missing)
                .as("released fields that are gone, or have another type")
                .isEmpty();
    }

    @Test
    void theTimelineKeepsItsColumns() {
        assertThat(answer("GET /opencl/timeline").lines())
                .anyMatch(row -> row.matches("[^\t]+\t\\d+\t\\d+\tRunners\\.squares(\t.*)?"));
    }

    /** No driver can be made to run two commands at once. */
    @Test
    void anOverlapInTheProfileKeepsItsFields() {
        ProfileSummary.Overlap overlap = mock();
        when(overlap.first()).thenReturn("upload");
        when(overlap.second()).thenReturn("kernel");
        ProfileSummary summary = mock();
        when(summary.overlaps()).thenReturn(List.of(overlap));

        assertThat(fields(JSON.valueToTree(ProfileDescriptor.of(summary))))
                .contains("overlaps[].first string", "overlaps[].second string", "overlaps[].nanos number");
    }

    /** A real fallback needs a process with no driver. */
    @Test
    void healthKeepsTheReasonForAFallback() {
        NamedRuntime real = application.getBean(Runtimes.class).all().get(0);
        NamedRuntime fallback = new NamedRuntime(real.name(), real.runtime(), real.settings(), "no driver", true);

        assertThat(new RuntimeHealth(fallback).check().details())
                .containsEntry("fallback", true)
                .containsEntry("reason", "no driver");
    }

    @Test
    void everyReleasedMeterKeepsItsKindUnitAndTags() throws IOException {
        List<List<String>> meters = application.getBean(MeterRegistry.class).getMeters().stream()
                .map(meter -> words(meter.getId()))
                .toList();

        assertThat(Released.lines("meters.txt").stream()
                        .filter(line ->
                                meters.stream().noneMatch(words -> words.containsAll(List.of(line.split(" "))))))
                .as("released meters that are gone or changed")
                .isEmpty();
    }

    private static String answer(String request) {
        String[] parts = request.split(" ", 2);
        return http.method(HttpMethod.valueOf(parts[0]))
                .uri(parts[1])
                .contentType(MediaType.APPLICATION_JSON)
                .retrieve()
                .body(String.class);
    }

    private static Set<String> fields(JsonNode body) {
        Set<String> fields = new TreeSet<>();
        body.properties().forEach(field -> addFields(field.getKey(), field.getValue(), fields));
        return fields;
    }

    private static void addFields(String path, JsonNode node, Set<String> fields) {
        fields.add(path + " " + node.getNodeType().name().toLowerCase(Locale.ROOT));
        node.properties().forEach(field -> addFields(path + "." + field.getKey(), field.getValue(), fields));
        if (node.isArray()) {
            node.forEach(element -> addFields(path + "[]", element, fields));
        }
    }

    private static List<String> words(Meter.Id meter) {
        List<String> words =
                new ArrayList<>(List.of(meter.getName(), meter.getType().name()));
        // A timer's unit is the registry's choice.
        if (meter.getType() == Meter.Type.GAUGE || meter.getType() == Meter.Type.COUNTER) {
            words.add("unit:" + (meter.getBaseUnit() == null ? "none" : meter.getBaseUnit()));
        }
        meter.getTags().forEach(tag -> words.add(tag.getKey() + "=" + tag.getValue()));
        return words;
    }
}
