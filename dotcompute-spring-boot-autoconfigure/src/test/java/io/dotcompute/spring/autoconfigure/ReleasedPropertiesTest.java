package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import io.dotcompute.spring.Released;
import io.dotcompute.spring.internal.DotComputeProperties;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** The released properties, which japicmp cannot see, still take their released values. */
class ReleasedPropertiesTest {
    @Test
    void everyReleasedSettingBinds() throws IOException {
        assertThat(Released.lines("properties.txt").stream().filter(setting -> !binds(setting)))
                .as("released settings that no longer bind")
                .isEmpty();
    }

    @Test
    void anUnknownNameOrValueDoesNotBind() {
        assertThat(List.of(
                        "dotcompute.queue.absent=1",
                        "dotcompute.devices.left.absent=1",
                        "dotcompute.queue.mode=absent"))
                .noneMatch(ReleasedPropertiesTest::binds);
    }

    @Test
    void theActuatorsPropertiesKeepTheirNames() throws IOException {
        File metadata = new File("target/classes/META-INF/spring-configuration-metadata.json");

        assertThat(JsonPath.<List<String>>read(metadata, "properties[*].name"))
                .contains(
                        "management.endpoint.opencl.access",
                        "management.endpoint.opencl.cache.time-to-live",
                        "management.health.opencl.enabled");
    }

    private static boolean binds(String setting) {
        String[] parts = setting.split("=", 2);
        try {
            return new Binder(new MapConfigurationPropertySource(Map.of(parts[0], parts[1])))
                    .bind(
                            DotComputeProperties.PREFIX,
                            Bindable.of(DotComputeProperties.class),
                            new NoUnboundElementsBindHandler(BindHandler.DEFAULT))
                    .isBound();
        } catch (BindException refused) {
            return false;
        }
    }
}
