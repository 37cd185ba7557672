package io.dotcompute.bench;

import io.dotcompute.device.Device;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The Markdown that a run prints. It is ASCII, so that it survives any console. */
final class Report {
    private static final double KERNEL_MEAN_TARGET = 0.98;

    private final PrintStream out;
    private final long start = System.nanoTime();
    private final List<Double> kernelRatios = new ArrayList<>();
    private final Map<Outcome.Verdict, Integer> counts = new EnumMap<>(Outcome.Verdict.class);

    Report(PrintStream out) {
        this.out = out;
    }

    void begin(Device device, Options options) {
        out.printf(
                "**%s** (%s, driver %s); %d host cores, Java %s; %s sizes, %s run%n%n",
                device.name(),
                device.platform().name(),
                device.driverVersion(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"),
                options.scale(device).name().toLowerCase(Locale.ROOT),
                options.pace().name().toLowerCase(Locale.ROOT));
        out.println("| Row | Size | DotCompute | Baseline | Others | Ratio | Target | Result |");
        out.println("|---|---|---|---|---|---|---|---|");
    }

    void add(Row row, Outcome outcome) {
        if (row.group().equals(KernelRows.GROUP)) {
            kernelRatios.add(outcome.ratio());
        }
        print("`" + row.name() + "`", outcome);
    }

    /** Adds the kernels' mean, which means something only if every one has a ratio. */
    void endGroup() {
        double mean = Math.exp(kernelRatios.stream().mapToDouble(Math::log).sum() / kernelRatios.size());
        if (kernelRatios.size() == KernelRows.rows().size() && !Double.isNaN(mean)) {
            List<String> cells = List.of("", "", "", "", Figures.speed(mean), ">= " + KERNEL_MEAN_TARGET);
            print(
                    "Geometric mean of the kernels",
                    new Outcome(Outcome.Verdict.of(mean >= KERNEL_MEAN_TARGET), mean, cells));
        }
        kernelRatios.clear();
    }

    private void print(String name, Outcome outcome) {
        counts.merge(outcome.verdict(), 1, Integer::sum);
        String cells =
                outcome.cells().stream().map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | "));
        out.println("| " + name + " | " + cells + " | " + outcome.verdict().text + " |");
        out.flush();
    }

    void end() {
        out.printf(
                Locale.ROOT,
                "%n%d met, %d missed, %d only checked and %d failed, in %d s.%n",
                counts.getOrDefault(Outcome.Verdict.MET, 0),
                counts.getOrDefault(Outcome.Verdict.MISSED, 0),
                counts.getOrDefault(Outcome.Verdict.CHECKED, 0),
                counts.getOrDefault(Outcome.Verdict.FAILED, 0),
                TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start));
    }

    boolean anyFailed() {
        return counts.containsKey(Outcome.Verdict.FAILED);
    }
}
