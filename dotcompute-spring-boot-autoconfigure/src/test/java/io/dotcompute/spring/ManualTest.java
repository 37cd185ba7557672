package io.dotcompute.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import io.dotcompute.launch.ExecutionConfiguration;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.test.util.ReflectionTestUtils;

/** Keeps the README and the manual true. */
class ManualTest {
    private static final String IMPORTS = """
            package example;
            import io.dotcompute.*;
            import io.dotcompute.kernel.*;
            import io.dotcompute.launch.*;
            import io.dotcompute.spring.*;
            import java.util.concurrent.*;
            import org.springframework.stereotype.*;
            """;

    @Test
    void tableOfPropertiesIsTheMetadata() throws IOException {
        List<Map<String, Object>> properties = JsonPath.read(
                Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json")), "properties");
        List<String> rows = properties.stream()
                .map(property -> "| `%s` | %s | %s |"
                        .formatted(
                                property.get("name"), code(property.get("defaultValue")), property.get("description")))
                .toList();

        assertThat(Files.readAllLines(Path.of("../docs/configuration.md")))
                .filteredOn(line -> line.matches("\\| `(dotcompute|management)\\..*"))
                .containsExactlyInAnyOrderElementsOf(rows);
    }

    private static String code(Object value) {
        String text = value instanceof List<?> list ? String.valueOf(list.get(0)) : Objects.toString(value, "");
        return text.isEmpty() ? "" : "`" + text + "`";
    }

    @Test
    void readmeExamplesCompileAndRun(@TempDir Path folder) throws Exception {
        List<String> examples = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../README.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(examples).as("each is run below").hasSize(2);
        Path source = Files.writeString(folder.resolve("Examples.java"), IMPORTS + String.join("", examples));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString()))
                .isZero();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?> pricing = loader.loadClass("example.Pricing");
            Class<?> client = loader.loadClass("example.BlasClient");
            Runners.with()
                    .withClassLoader(loader)
                    .withInitializer(context -> AutoConfigurationPackages.register(
                            (BeanDefinitionRegistry) context.getBeanFactory(), "example"))
                    .withBean(pricing)
                    .run(context -> {
                        float[] x = {1, 2};
                        float[] y = ReflectionTestUtils.invokeMethod(context.getBean(pricing), "scale", 3f, x);
                        assertThat(y).containsExactly(3, 6);

                        ReflectionTestUtils.invokeMethod(
                                context.getBean(client), "saxpy", ExecutionConfiguration.create1D(2), 2f, x, y);
                        assertThat(y).containsExactly(5, 10);
                    });
        }
    }
}
