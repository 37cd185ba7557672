package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.ItemKernel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles test code with the running JDK's javac, for a class loader of its own. */
final class Sources {
    private Sources() {}

    /** The source must declare the public class {@code Subject}. The system class loader cannot see the result. */
    static URLClassLoader compile(Path folder, String source, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("Subject.java"), "import io.dotcompute.kernel.*; " + source);
        String[] arguments = Stream.concat(
                        Stream.of(options),
                        Stream.of(
                                "-encoding",
                                "UTF-8",
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                file.toString()))
                .toArray(String[]::new);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments))
                .as(() -> log.toString(StandardCharsets.UTF_8))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Sources.class.getClassLoader());
    }

    /** What {@code Subject.kernel} returns for these arrays. */
    static ItemKernel kernel(ClassLoader loader, long[]... arrays) {
        try {
            Class<?>[] types = Collections.nCopies(arrays.length, long[].class).toArray(Class<?>[]::new);
            return (ItemKernel)
                    loader.loadClass("Subject").getMethod("kernel", types).invoke(null, (Object[]) arrays);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
