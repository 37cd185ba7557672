package io.dotcompute.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One method as a Spark kernel and as a UDF. Spark is 300 MB of jars, some in other versions than ours, so the sides run
 * in a process of their own, and the rows exist only if {@code bin/bench} has passed its class path.
 */
final class SparkRows {
    private static final String CLASS_PATH = System.getProperty("bench.spark", "");
    private static final String UDF = "UDF";

    private SparkRows() {}

    static List<Row> rows() {
        return CLASS_PATH.isEmpty()
                ? List.of()
                : List.of(
                        new Row("spark.light", bench -> measure(bench, 1, 10).timeAtMost(2, UDF)),
                        new Row("spark.heavy", bench -> measure(bench, 1000, 2).timeAtMost(2, UDF)));
    }

    private static Times measure(Bench bench, int steps, int warmUps) {
        int rows = bench.size(2_000_000, 2_000_000, 1000);
        boolean timed = bench.pace != Pace.UNTIMED;
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp", CLASS_PATH));
        // What spark-submit would open.
        Stream.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar")
                .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of("io.dotcompute.spark.SparkBenchmark", bench.device.name()));
        Stream.of(rows, steps, timed ? warmUps : 0, timed ? bench.pace.rounds : 1)
                .forEach(number -> command.add(number.toString()));
        Map<String, Double> seconds = run(bench, command);
        WrongResult.unless(seconds.containsKey(UDF), "Spark's process failed, or its sides differ");
        return new Times(
                Figures.count(rows) + " rows, " + Figures.count(steps) + (steps == 1 ? " step" : " steps"),
                timed ? seconds : Map.of());
    }

    private static Map<String, Double> run(Bench bench, List<String> command) {
        Map<String, Double> seconds = new LinkedHashMap<>();
        try (BufferedReader lines = bench.subprocesses.start(command).inputReader(StandardCharsets.UTF_8)) {
            lines.lines()
                    .map(line -> line.split("\t", -1))
                    .filter(fields -> fields.length == 2)
                    .forEach(fields -> seconds.put(fields[0], Double.valueOf(fields[1])));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return seconds;
    }
}
