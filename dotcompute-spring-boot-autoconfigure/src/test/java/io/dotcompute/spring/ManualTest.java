package io.dotcompute.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import io.dotcompute.launch.ExecutionConfiguration;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.test.util.ReflectionTestUtils;

/** Keeps the README and the manual true. */
class ManualTest {
    private static final String IMPORTS = """
            package example;
            import io.dotcompute.kernel.*;
            import io.dotcompute.launch.*;
            import io.dotcompute.spring.*;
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

    /** The sample's own tests run it. */
    @Test
    void readmeExampleIsTheSamplesCode() throws IOException {
        String example = ManualPage.read(ManualPage.ROOT.resolve("README.md")).code("java");

        assertThat(ManualPage.ROOT.resolve("sample-app/src/main/java/io/dotcompute/sample/pricing/Pricer.java"))
                .content(StandardCharsets.UTF_8)
                .containsIgnoringWhitespaces(example.replaceAll("//.*", ""));
    }

    @Test
    void typedClientExampleRuns(@TempDir Path folder) throws Exception {
        String example =
                ManualPage.read(ManualPage.ROOT.resolve("docs/launching.md")).code("java");
        try (URLClassLoader loader = ManualPage.compile(folder.resolve("Example.java"), IMPORTS + example)) {
            Class<?> client = loader.loadClass("example.BlasClient");
            Runners.with()
                    .withClassLoader(loader)
                    .withInitializer(context -> AutoConfigurationPackages.register(
                            (BeanDefinitionRegistry) context.getBeanFactory(), "example"))
                    .run(context -> {
                        float[] x = {1, 2};
                        float[] y = {3, 6};
                        ReflectionTestUtils.invokeMethod(
                                context.getBean(client), "saxpy", ExecutionConfiguration.create1D(2), 2f, x, y);
                        assertThat(y).containsExactly(5, 10);
                    });
        }
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ManualPage.ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ManualPage.ROOT.resolve("README.md")), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadToFilesAndHeadings(Path page) throws IOException {
        for (String link : ManualPage.read(page).find("]\\((?!https?:)([^) ]+)\\)")) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length == 2) {
                assertThat(ManualPage.read(target).find("(?m)^#+ (.*)"))
                        .as("%s in %s", link, page)
                        .map(ManualTest::anchor)
                        .contains(parts[1]);
            }
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }
}
