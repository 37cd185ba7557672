package io.dotcompute.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** The README or a page of the manual, as its tests read it. */
record ManualPage(String text) {
    static final Path ROOT = Path.of("..");

    static ManualPage read(Path path) throws IOException {
        return new ManualPage(Files.readString(path));
    }

    /** The first group of each match. */
    List<String> find(String regex) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** The page's one block of code in this language. A second would go untested, so it fails. */
    String code(String language) {
        List<String> blocks = find("(?s)```" + language + "\\R(.*?)```");
        assertThat(blocks).hasSize(1);
        return blocks.get(0);
    }

    /** Compiles a source file as Boot's parent POM would. The caller closes the loader. */
    static URLClassLoader compile(Path file, String source) throws IOException {
        Files.writeString(file, source);
        Path folder = file.getParent();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-g",
                                "-parameters",
                                "-d",
                                folder.toString(),
                                file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, ManualPage.class.getClassLoader());
    }
}
