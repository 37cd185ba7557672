package io.dotcompute.bench;

import io.dotcompute.device.Device;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Runs a group of rows in a JVM of their own. A row that crashes or hangs it fails alone: the rest get a new JVM. */
final class GroupProcess {
    /** Drivers print too, so the lines that count are marked. */
    private static final String MARK = "outcome\t";

    private static final String EXPECTED_DEVICE = "bench.device";

    private final Options options;
    private final Device device;
    private final Report report;

    GroupProcess(Options options, Device device, Report report) {
        this.options = options;
        this.device = device;
        this.report = report;
    }

    /** The child's side. */
    public static void main(String[] args) {
        Options options = Options.parse(args);
        Bench bench = new Bench(options);
        if (bench.pace != Pace.UNTIMED) {
            SteadyHeap.touch();
        }
        for (Row row : options.rows()) {
            Outcome outcome;
            try {
                outcome = identity(bench.device).equals(System.getProperty(EXPECTED_DEVICE))
                        ? bench.measure(row)
                        : Outcome.failed("Its JVM chose another device, " + bench.device.name());
            } catch (RuntimeException | LinkageError | AssertionError e) {
                e.printStackTrace();
                outcome = Outcome.failed(e.toString());
            }
            System.out.println(MARK + outcome.encode());
        }
        System.exit(0);
    }

    private static String identity(Device device) {
        return device.index() + " " + device.name();
    }

    void run(List<Row> group) throws IOException, InterruptedException {
        Deque<Row> waiting = new ArrayDeque<>(group);
        while (!waiting.isEmpty()) {
            Process child = start(List.copyOf(waiting));
            try {
                collect(child, waiting);
            } finally {
                child.descendants().forEach(ProcessHandle::destroyForcibly);
                child.destroyForcibly().waitFor();
            }
        }
    }

    private Process start(List<Row> rows) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-D" + EXPECTED_DEVICE + "=" + identity(device),
                "-Djmh.ignoreLock=true",
                "-Djmh.blackhole.autoDetect=false"));
        command.addAll(SteadyHeap.FLAGS);
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), GroupProcess.class.getName()));
        command.addAll(options.argumentsFor(rows));
        return options.subprocesses.start(command);
    }

    /** Reports rows until none is left or the child is of no more use. */
    private void collect(Process child, Deque<Row> waiting) throws InterruptedException {
        BlockingQueue<Optional<Outcome>> outcomes = new LinkedBlockingQueue<>();
        Thread reader = new Thread(() -> read(child, outcomes), "outcomes");
        reader.setDaemon(true);
        reader.start();
        while (!waiting.isEmpty()) {
            Optional<Outcome> next = outcomes.poll(options.patience().toSeconds(), TimeUnit.SECONDS);
            if (next == null || next.isEmpty()) {
                String cause = next == null
                        ? "No result in " + options.patience().toSeconds() + " s: see --patience"
                        : "The JVM ended with status " + child.waitFor();
                report.add(waiting.remove(), Outcome.failed(cause));
                return;
            }
            report.add(waiting.remove(), next.get());
        }
        // It deletes its unpacked native libraries on the way out.
        child.waitFor(5, TimeUnit.SECONDS);
    }

    private static void read(Process child, BlockingQueue<Optional<Outcome>> outcomes) {
        try (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8)) {
            lines.lines().forEach(line -> {
                int mark = line.indexOf(MARK);
                if (mark >= 0) {
                    outcomes.add(Optional.of(Outcome.decode(line.substring(mark + MARK.length()))));
                } else {
                    System.err.println(line);
                }
            });
        } catch (IOException | UncheckedIOException e) {
            System.err.println("Reading a group's results failed: " + e);
        } finally {
            outcomes.add(Optional.empty());
        }
    }
}
