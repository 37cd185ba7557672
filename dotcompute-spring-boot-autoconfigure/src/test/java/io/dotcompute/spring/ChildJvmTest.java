package io.dotcompute.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.spring.shop.ShopApplication;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs a JVM of its own: another class path, another environment or generated code. */
@Tag("slow")
class ChildJvmTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String MAIN = ShopApplication.class.getName();
    private static final String NO_WEB = "--spring.main.web-application-type=none";

    @TempDir
    Path folder;

    @Test
    void runsWithNoActuatorMetricsOrWebStack() throws Exception {
        String bare = Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
                .filter(
                        entry -> !new File(entry)
                                .getName()
                                .matches(
                                        ".*(actuator|health|hibernate-core|boot-micrometer|micrometer-core|web|tomcat|netty|reactor|servlet|http|test).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));

        assertThat(java(Map.of(), "-cp", bare, MAIN)).contains("result=[5.0, 9.0]");
    }

    @Test
    void missingDriverUnderFallbackFailIsExplained() throws Exception {
        Map<String, String> hidden = Map.of("OCL_ICD_VENDORS", folder.toString(), "OCL_ICD_FILENAMES", "");

        assertThat(java(hidden, "-cp", CLASS_PATH, MAIN, NO_WEB, "--dotcompute.fallback=fail"))
                .containsSubsequence(
                        "APPLICATION FAILED TO START",
                        "no OpenCL device was found",
                        "Action:",
                        "dotcompute.fallback=jvm");
    }

    @Test
    void runsUnderSpringAot() throws Exception {
        Path sources = folder.resolve("sources");
        String classes = folder.resolve("classes").toString();
        String[] settings = {
            NO_WEB,
            "--dotcompute.devices.left.index=0",
            "--dotcompute.groups.all=default,left",
            "--management.endpoints.web.exposure.include=opencl"
        };
        String processor = "org.springframework.boot.SpringApplicationAotProcessor";
        String generation = java(
                Map.of(),
                concat(
                        settings,
                        "-cp",
                        CLASS_PATH,
                        processor,
                        MAIN,
                        sources.toString(),
                        classes,
                        classes,
                        "test",
                        "shop"));
        assertThat(sources).as(generation).isDirectory();
        String classPath = classes + File.pathSeparator + CLASS_PATH;
        try (Stream<Path> files = Files.walk(sources)) {
            String[] names =
                    files.filter(Files::isRegularFile).map(Path::toString).toArray(String[]::new);
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(null, null, null, concat(names, "-proc:none", "-cp", classPath, "-d", classes)))
                    .isZero();
        }

        assertThat(java(Map.of(), concat(settings, "-Dspring.aot.enabled=true", "-cp", classPath, MAIN)))
                .contains(
                        "result=[5.0, 9.0] aot=true runtimes=[allComputeRuntime, computeRuntime, leftComputeRuntime]");
    }

    private String java(Map<String, String> environment, String... arguments) throws Exception {
        Path log = Files.createTempFile(folder, "java", ".log");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(
                        concat(arguments, java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().putAll(environment);
        Process process = command.start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("exits by itself")
                    .isTrue();
            return Files.readString(log);
        } finally {
            process.destroyForcibly();
        }
    }

    private static String[] concat(String[] last, String... first) {
        return Stream.concat(Stream.of(first), Stream.of(last)).toArray(String[]::new);
    }
}
