package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.memory.MemoryStatistics;
import java.util.List;
import java.util.function.UnaryOperator;

/** What one saxpy request holds, by the pools' own count, on a runtime that has done nothing else. */
final class MemoryRows {
    private static final double MOST_OVERHEAD = 1.125;

    private record Held(long arrays, long onDevice, long staging) {}

    private MemoryRows() {}

    static List<Row> rows() {
        return List.of(new Row("memory.device", MemoryRows::device), new Row("memory.staging", MemoryRows::staging));
    }

    /** Just past a power of two, where rounding up to a size class wastes the most. */
    private static int length(Bench bench) {
        return bench.size(1 << 23, 1 << 21, 1 << 17) + 1;
    }

    private static Outcome device(Bench bench) {
        int n = length(bench);
        Held held = request(bench, n, UnaryOperator.identity());
        double ratio = (double) held.onDevice() / held.arrays();
        return new Outcome(
                Outcome.Verdict.of(ratio <= MOST_OVERHEAD),
                ratio,
                List.of(
                        Figures.count(n),
                        Figures.bytes(held.onDevice()),
                        "arrays " + Figures.bytes(held.arrays()),
                        "staging " + Figures.bytes(held.staging()),
                        Figures.number(ratio) + "x the bytes",
                        "<= " + MOST_OVERHEAD));
    }

    /** The budget is what the arrays of the other row take, so this request is ten times as large as it. */
    private static Outcome staging(Bench bench) {
        int n = 10 * length(bench);
        long budget = 2L * Float.BYTES * length(bench);
        Held held = request(bench, n, builder -> builder.maxPinnedBytes(budget));
        double ratio = (double) held.staging() / budget;
        return new Outcome(
                Outcome.Verdict.of(ratio <= 1),
                ratio,
                List.of(
                        Figures.count(n),
                        Figures.bytes(held.staging()),
                        "budget " + Figures.bytes(budget),
                        "arrays " + Figures.bytes(held.arrays()),
                        Figures.number(ratio) + "x the bytes",
                        "<= 1"));
    }

    private static Held request(Bench bench, int n, UnaryOperator<ComputeRuntime.Builder> settings) {
        try (ComputeRuntime compute = settings.apply(ComputeRuntime.builder().context(bench.compute.context()))
                .build()) {
            Requests.same(n).check((x, y) -> Saxpy.launch(compute, Saxpy.A, x, y), Saxpy::expected, 0);
            MemoryStatistics memory = compute.memoryPool().statistics();
            // What the request staged in is now idle in the pool.
            return new Held(
                    2L * Float.BYTES * n, memory.peakLiveBytes(), memory.pinnedLiveBytes() + memory.pinnedIdleBytes());
        }
    }
}
