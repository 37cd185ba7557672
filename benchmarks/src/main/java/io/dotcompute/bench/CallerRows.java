package io.dotcompute.bench;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small requests from many callers at once: merged by the runtime, not merged, merged by hand, and in plain Java. */
final class CallerRows {
    private static final String OFF = "merging off";
    private static final String BY_HAND = "by hand";
    private static final String JAVA = "Java";
    private static final String ALONE = "one caller";
    private static final int TARGET_CALLERS = 256;
    private static final int ROUNDS = 3;

    /** A least ratio of our rate to another side's. */
    private record Target(String side, double least) {}

    private CallerRows() {}

    static List<Row> rows(Pace pace) {
        int[] counts = pace == Pace.FULL ? new int[] {1, 4, 16, 64, 256, 1024} : new int[] {1, TARGET_CALLERS};
        List<Row> rows = new ArrayList<>();
        add(rows, "trees", Workloads::trees, counts, new Target(BY_HAND, 0.5), new Target(JAVA, 8));
        add(rows, "paths", Workloads::paths, counts);
        add(rows, "lookup", Workloads::lookUp, counts, new Target(ALONE, 5));
        add(rows, "scopes", Workloads::scopedLookUp, new int[] {TARGET_CALLERS}, new Target(ALONE, 0.5));
        return rows;
    }

    private static void add(
            List<Row> rows,
            String name,
            Function<Bench, Workloads.Workload> workload,
            int[] counts,
            Target... further) {
        for (int callers : counts) {
            List<Target> targets = Stream.concat(
                            Stream.of(new Target(OFF, 0.9)),
                            callers == TARGET_CALLERS ? Stream.of(further) : Stream.empty())
                    .toList();
            rows.add(new Row(
                    "callers." + name + "-" + callers,
                    bench -> measure(bench, workload.apply(bench), callers, targets)));
        }
    }

    private static Outcome measure(Bench bench, Workloads.Workload work, int callers, List<Target> targets) {
        List<float[]> inputs = IntStream.range(0, callers)
                .mapToObj(id -> Loops.randomFloats(work.items().applyAsInt(id) * work.inputsPerItem(), 0, 1, id))
                .toList();
        FloatBuffer joined = FloatBuffer.allocate(
                inputs.stream().mapToInt(input -> input.length).sum());
        inputs.forEach(joined::put);
        KernelLauncher merging = Metered.of(bench).compute;
        KernelLauncher unmerged = merging.with(LaunchOptions.defaults().withMerging(false));
        List<Runnable> checks = new ArrayList<>();

        Map<String, Load> sides = new LinkedHashMap<>();
        BiConsumer<float[], float[]> ours = (in, out) -> work.onDevice().run(merging, in, out);
        BiConsumer<float[], float[]> alone = (in, out) -> work.onDevice().run(unmerged, in, out);
        sides.put(Contest.OURS, new Load(calls(work, inputs, ours, checks), 1));
        sides.put(OFF, new Load(calls(work, inputs, alone, checks), 1));
        sides.put(BY_HAND, new Load(calls(work, List.of(joined.array()), alone, checks), callers));
        sides.put(JAVA, new Load(calls(work, inputs, onAllCores(work.inJava(), callers, work.heavy()), checks), 1));
        if (callers == TARGET_CALLERS) {
            work.alsoInJava()
                    .forEach((name, loop) -> sides.put(
                            name, new Load(calls(work, inputs, onAllCores(loop, callers, work.heavy()), checks), 1)));
        }
        if (targets.stream().anyMatch(target -> target.side.equals(ALONE))) {
            sides.put(ALONE, new Load(calls(work, inputs.subList(0, 1), ours, checks), 1));
        }

        boolean cold = bench.isFirstTime(work.description() + (callers > 16));
        sides.forEach((name, side) -> side.run(
                cold && name.equals(Contest.OURS) ? 2 * bench.pace.jitMillis : bench.pace.iterationMillis, false));
        for (int round = 0; round < ROUNDS && bench.pace != Pace.UNTIMED; round++) {
            sides.values()
                    .forEach(side -> side.run((callers < TARGET_CALLERS ? 2 : 5) * bench.pace.iterationMillis, true));
        }
        checks.forEach(Runnable::run);
        return outcome(work.description(), sides, targets);
    }

    /** Where callers are fewer than cores, each shares its request out, unless that takes longer than the request. */
    private static BiConsumer<float[], float[]> onAllCores(Workloads.InJava loop, int callers, boolean heavy) {
        int parts = heavy ? Runtime.getRuntime().availableProcessors() / callers : 1;
        return parts <= 1
                ? (in, out) -> loop.run(in, out, 0, out.length)
                : (in, out) -> Loops.forEach(
                        parts, part -> loop.run(in, out, part * out.length / parts, (part + 1) * out.length / parts));
    }

    /** A call for each input, on an output of its own, which a check compares with plain Java's. */
    private static List<Runnable> calls(
            Workloads.Workload work,
            List<float[]> inputs,
            BiConsumer<float[], float[]> request,
            List<Runnable> checks) {
        List<float[]> outputs = inputs.stream()
                .map(input -> new float[input.length / work.inputsPerItem()])
                .toList();
        checks.add(() -> Loops.forEach(inputs.size(), id -> {
            float[] expected = new float[outputs.get(id).length];
            work.inJava().run(inputs.get(id), expected, 0, expected.length);
            WrongResult.unlessClose(expected, outputs.get(id), 0);
        }));
        return IntStream.range(0, inputs.size())
                .<Runnable>mapToObj(id -> () -> {
                    float[] output = outputs.get(id);
                    output[0] = Float.NaN;
                    request.accept(inputs.get(id), output);
                    WrongResult.unless(!Float.isNaN(output[0]), "a call returned without its result");
                })
                .toList();
    }

    private static Outcome outcome(String size, Map<String, Load> sides, List<Target> targets) {
        Function<String, Load> side = name -> requireNonNull(sides.get(name));
        ToDoubleFunction<Target> ratio = target ->
                side.apply(Contest.OURS).rate() / side.apply(target.side).rate();
        boolean judged = targets.stream().mapToDouble(ratio).allMatch(Double::isFinite);
        Function<String, String> describe =
                name -> name + " " + side.apply(name).describe();
        return new Outcome(
                judged
                        ? Outcome.Verdict.of(
                                targets.stream().allMatch(target -> ratio.applyAsDouble(target) >= target.least))
                        : Outcome.Verdict.CHECKED,
                ratio.applyAsDouble(targets.get(0)),
                List.of(
                        size,
                        side.apply(Contest.OURS).describe(),
                        describe.apply(OFF),
                        sides.keySet().stream().skip(2).map(describe).collect(Collectors.joining(", ")),
                        judged
                                ? targets.stream()
                                        .map(target -> Figures.number(ratio.applyAsDouble(target)) + "x " + target.side)
                                        .collect(Collectors.joining(", "))
                                : "",
                        targets.stream()
                                .map(target -> ">= " + Figures.exactly(target.least))
                                .collect(Collectors.joining(", "))));
    }
}
