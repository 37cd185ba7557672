package io.dotcompute.fuzz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles random kernels ahead, so that they can run where there is no JDK. */
final class KernelJar {
    private static final int KERNELS_PER_CLASS = 25;

    private KernelJar() {}

    static void write(Path jar, long firstSeed, int count) throws IOException {
        JavaCompiler javac = Objects.requireNonNull(ToolProvider.getSystemJavaCompiler(), "Making kernels needs a JDK");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar));
                JavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            for (int done = 0; done < count; done += KERNELS_PER_CLASS) {
                long from = firstSeed + done;
                String name = "Kernels" + from;
                String source = classOf(name, LongStream.range(from, from + Math.min(KERNELS_PER_CLASS, count - done)));
                // Variables' names reach the generated code, but make the jar larger.
                String debugging = done % (4 * KERNELS_PER_CLASS) == 0 ? "-g" : "-g:source,lines";
                for (var compiled :
                        compile(javac, files, name, source, debugging).entrySet()) {
                    zip.putNextEntry(new ZipEntry(compiled.getKey() + ".class"));
                    compiled.getValue().writeTo(zip);
                }
            }
        }
    }

    private static String classOf(String name, LongStream seeds) {
        return "import io.dotcompute.fuzz.Data; import io.dotcompute.kernel.*; import static io.dotcompute.fuzz.Library.*;\n"
                + seeds.mapToObj(seed -> new Specimen(seed).source())
                        .collect(Collectors.joining("", "class " + name + " {\n", "}\n"));
    }

    /** A switch on an enum makes a second class. */
    private static Map<String, ByteArrayOutputStream> compile(
            JavaCompiler javac, JavaFileManager files, String name, String source, String debugging) {
        Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
        JavaFileObject file =
                new SimpleJavaFileObject(URI.create("memory:/" + name + ".java"), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                        return source;
                    }
                };
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/" + className + ".class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(className, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        StringWriter log = new StringWriter();
        List<String> options = List.of(debugging, "-proc:none", "-nowarn", "-source", "17", "-target", "17");
        if (!javac.getTask(log, inMemory, null, options, null, List.of(file)).call()) {
            throw new IllegalStateException("The grammar wrote bad Java:\n" + log);
        }
        return classes;
    }
}
