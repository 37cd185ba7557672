package io.dotcompute.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * A standalone master and two workers, as processes on loopback. Spark's jars make up its home, and DotCompute and the
 * tests reach the executors as an application's jars do. Worker n offers GPU n, which is one of two PoCL devices.
 */
final class Cluster implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    private static final Pattern APPLICATION_JAR =
            Pattern.compile("(dotcompute|jocl|jna|asm|caffeine|HdrHistogram|jspecify|jackson-core-3)[-.].*");

    private final Path home;
    private final List<Process> daemons = new ArrayList<>();
    private final List<String> applicationJars = new ArrayList<>();

    Cluster(Path home) {
        this.home = home;
    }

    /** Starts the processes, and gives the builder of a session on them. */
    SparkSession.Builder start() throws IOException {
        install();
        launch("master", "org.apache.spark.deploy.master.Master");
        String master = awaitInMasterLog("Starting Spark master at (spark://\\S+)\\s", 1);
        for (int gpu = 0; gpu < 2; gpu++) {
            Path resources = Files.writeString(
                    home.resolve("gpu" + gpu + ".json"),
                    "[{\"id\": {\"componentName\": \"spark.worker\", \"resourceName\": \"gpu\"}, \"addresses\": [\""
                            + gpu + "\"]}]");
            launch(
                    "worker" + gpu,
                    "-Dspark.worker.resource.gpu.amount=1",
                    "-Dspark.worker.resourcesFile=" + resources,
                    "org.apache.spark.deploy.worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "1g",
                    "--work-dir",
                    home.resolve("work" + gpu).toString(),
                    master);
        }
        awaitInMasterLog("(Registering worker)", 2);
        return Sessions.on(master)
                .config("spark.jars", String.join(",", applicationJars))
                .config("spark.executor.memory", "600m")
                .config("spark.executor.extraJavaOptions", String.join(" ", QUICK_START))
                .config("spark.network.timeout", PATIENCE.toSeconds() + "s")
                .config("spark.executor.resource.gpu.amount", 1)
                .config("spark.task.resource.gpu.amount", 1)
                .config("spark.executorEnv.POCL_DEVICES", "pthread pthread")
                .config("spark.dotcompute.profiling.enabled", true)
                .config("spark.dotcompute.device.type", "cpu");
    }

    private void install() throws IOException {
        Path jars = Files.createDirectory(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        // A worker stops copying an executor's output before it ends the executor, so executors write their own logs.
        Files.writeString(Files.createDirectory(home.resolve("conf")).resolve("log4j2.properties"), """
                shutdownHook = disable
                appender.file.type = File
                appender.file.name = file
                appender.file.fileName = executor.log
                rootLogger.level = info
                rootLogger.appenderRef.file.ref = file
                """);
        for (String entry : classPath().split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            if (entry.isEmpty()) {
                continue;
            }
            if (Files.isDirectory(path)) {
                String jar = home.resolve("classes" + applicationJars.size() + ".jar")
                        .toString();
                assertThat(ToolProvider.findFirst("jar")
                                .orElseThrow()
                                .run(System.out, System.err, "cf", jar, "-C", entry, "."))
                        .isZero();
                applicationJars.add(jar);
            } else if (APPLICATION_JAR.matcher(path.getFileName().toString()).matches()) {
                applicationJars.add(entry);
            } else {
                Files.createSymbolicLink(jars.resolve(path.getFileName()), path);
            }
        }
    }

    private static String classPath() {
        return System.getProperty("java.class.path");
    }

    /** The words are system properties, a main class and its arguments. */
    private void launch(String name, String... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-Dspark.master.rest.enabled=false",
                "-Dspark.worker.timeout=" + PATIENCE.toSeconds()));
        command.addAll(QUICK_START);
        int main = 0;
        while (words[main].startsWith("-D")) {
            command.add(words[main++]);
        }
        command.addAll(List.of(
                Daemon.class.getName(), words[main], "--host", "127.0.0.1", "--port", "0", "--webui-port", "0"));
        command.addAll(List.of(words).subList(main + 1, words.length));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(name + ".log").toFile());
        // The web UIs cannot be turned off. They listen on SPARK_LOCAL_IP.
        builder.environment()
                .putAll(Map.of(
                        "CLASSPATH", classPath(),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SPARK_HOME", home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_DIRS", home.resolve("scratch").toString(),
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
        daemons.add(builder.start());
    }

    private String awaitInMasterLog(String regex, int times) {
        return await().atMost(PATIENCE)
                .failFast(
                        "A daemon ended: see the logs in " + home,
                        () -> !daemons.stream().allMatch(Process::isAlive))
                .until(
                        () -> Pattern.compile(regex)
                                .matcher(Files.readString(home.resolve("master.log")))
                                .results()
                                .toList(),
                        found -> found.size() >= times)
                .get(0)
                .group(1);
    }

    List<ProcessHandle> executors() {
        return daemons.stream().flatMap(Process::children).toList();
    }

    /** The log of each executor that a worker has started. */
    List<String> executorLogs(int worker) throws IOException {
        List<String> logs = new ArrayList<>();
        try (Stream<Path> files = Files.walk(home.resolve("work" + worker))) {
            for (Path log : files.filter(file -> file.endsWith("executor.log")).toList()) {
                logs.add(Files.readString(log));
            }
        }
        return logs;
    }

    @Override
    public void close() {
        // The master goes first, so that no executor is replaced.
        for (Process daemon : daemons) {
            List<ProcessHandle> children = daemon.descendants().toList();
            daemon.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
