package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tile and group sizes of {@link Algorithms}. They change its speed, and the rounding of floating-point sums.
 * Immutable. {@link #toString()} gives text that can be stored, and read back with {@link #parse}.
 */
public final class Tuning {
    private static final Tuning DEFAULTS = new Tuning(Map.of());
    private static final Map<TuningTask, Sizes> ON_GPU = firstCandidates(true);
    private static final Map<TuningTask, Sizes> ON_CPU = firstCandidates(false);

    private final Map<TuningTask, Sizes> chosen;

    private Tuning(Map<TuningTask, Sizes> chosen) {
        this.chosen = chosen;
    }

    /** The sizes that suit the kind of device on which each call runs. */
    public static Tuning defaults() {
        return DEFAULTS;
    }

    /**
     * Tries each candidate on the runtime's device, and keeps the fastest of those that give the right result. This takes
     * a minute or so, and on a GPU about 2 GB.
     */
    public static Tuning measure(ComputeRuntime compute) {
        return new Tuner(
                        compute,
                        line -> org.slf4j.LoggerFactory.getLogger(Tuning.class).debug("{}", line))
                .tune(List.of(TuningTask.values()));
    }

    /**
     * Reads text such as {@code reduce=256x16x8, scan=256x8x8}. What it leaves out keeps its default. All sizes are powers of two:
     *
     * <ul>
     *   <li>{@code reduce} (also histograms), {@code map-reduce}, {@code scan} (also filters), {@code sort}, {@code top-k} and {@code matvec} (also nearest rows): the items in a group, the elements that each holds, and the most groups for each compute unit.
     *   <li>{@code matmul}, and {@code small-matmul} for small or narrow products and for double on a GPU: the items down and across, the rows and the columns for each item, and the terms taken at a time.
     *   <li>{@code tensor-matmul}: the sub-groups down and across, and the matrix tiles down and across for each. A device without tensor cores emulates them, slowly, if this entry is given.
     * </ul>
     *
     * <p>A group of one item selects the kernels written for CPUs.
     *
     * @throws IllegalArgumentException naming the entry that is wrong
     */
    public static Tuning parse(String text) {
        Tuning tuning = DEFAULTS;
        for (String entry :
                text.toLowerCase(Locale.ROOT).replaceAll("\\s*=\\s*", "=").split("[,\\s]+", -1)) {
            if (!entry.isEmpty()) {
                tuning = tuning.withEntry(entry);
            }
        }
        return tuning;
    }

    private Tuning withEntry(String entry) {
        for (TuningTask task : TuningTask.values()) {
            if (entry.startsWith(task.label() + "=")) {
                try {
                    return with(task, task.parse(entry.substring(task.label().length() + 1)));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("Cannot use the tuning '" + entry + "': " + e.getMessage(), e);
                }
            }
        }
        throw new IllegalArgumentException(
                "Cannot use the tuning '" + entry + "': expected name=sizes, with a name from "
                        + Stream.of(TuningTask.values()).map(TuningTask::label).toList());
    }

    Tuning with(TuningTask task, Sizes sizes) {
        Map<TuningTask, Sizes> changed = new EnumMap<>(TuningTask.class);
        changed.putAll(chosen);
        changed.put(task, sizes);
        return new Tuning(changed);
    }

    boolean names(TuningTask task) {
        return chosen.containsKey(task);
    }

    Sizes sizes(TuningTask task, Device device) {
        return chosen.getOrDefault(task, requireNonNull((TuningTask.isGpuLike(device) ? ON_GPU : ON_CPU).get(task)));
    }

    private static Map<TuningTask, Sizes> firstCandidates(boolean forGpu) {
        return Stream.of(TuningTask.values())
                .collect(Collectors.toMap(
                        task -> task, task -> task.candidates(forGpu).get(0)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tuning tuning && chosen.equals(tuning.chosen);
    }

    @Override
    public int hashCode() {
        return chosen.hashCode();
    }

    @Override
    public String toString() {
        return chosen.entrySet().stream()
                .map(entry -> entry.getKey().label() + "=" + entry.getValue())
                .collect(Collectors.joining(", "));
    }
}
