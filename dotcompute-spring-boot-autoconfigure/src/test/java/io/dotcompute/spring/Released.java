package io.dotcompute.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.springframework.core.io.ClassPathResource;

/** The lists of names that a release has promised to keep. A line may be added to them, but not changed or removed. */
public final class Released {
    private Released() {}

    public static List<String> lines(String file) throws IOException {
        List<String> lines = new ClassPathResource("released/" + file)
                .getContentAsString(UTF_8)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        assertThat(lines).as(file).isNotEmpty();
        return lines;
    }
}
