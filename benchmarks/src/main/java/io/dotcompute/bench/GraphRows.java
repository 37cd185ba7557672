package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.PackedArray;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Kernels on an application's own lists, maps, trees and strings. */
final class GraphRows {
    private static final String BY_HAND = "by hand";
    private static final String TENTH = "a tenth of the size";
    private static final double LEAST_LEAD = 20;
    /** Ten times the data may take a quarter more than ten times as long. */
    private static final double LINEAR = 12.5;

    private static final double LOSS_TOLERANCE = 1e-3;
    private static final String QUERY = "marianne keller";

    private GraphRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("graphs.trees", GraphRows::trees),
                new Row("graphs.risk", GraphRows::risk),
                new Row("graphs.packing", GraphRows::packing),
                new Row("graphs.names", GraphRows::names),
                new Row(
                        "graphs.risk-x10",
                        bench -> tenTimes(bench, count -> riskOf(bench, new Portfolio(count), new float[count]))),
                new Row(
                        "graphs.names-x10",
                        bench -> tenTimes(bench, count -> matching(bench, QUERY, randomNames(count), new int[count]))));
    }

    private static int count(Bench bench) {
        return bench.size(1_000_000, 100_000, 300);
    }

    private static int paths(Bench bench) {
        return bench.size(256, 16, 4);
    }

    private static Outcome trees(Bench bench) {
        int trees = bench.size(500, 50, 3);
        int count = bench.size(1 << 18, 1 << 13, 64);
        Forest forest = new Forest(trees);
        float[] hostRows = Loops.randomFloats(count * Forest.FEATURES, 0, 1, 1);
        FloatArray rows = bench.upload(hostRows);
        FloatArray scores = bench.upload(new float[count]);
        Snapshot<List<Forest.Node>> model = bench.own(bench.compute.snapshot(forest.trees));
        IntArray roots = bench.upload(forest.roots);
        IntArray features = bench.upload(forest.features);
        FloatArray values = bench.upload(forest.values);
        IntArray lefts = bench.upload(forest.lefts);
        IntArray rights = bench.upload(forest.rights);
        Consumer<ComputeRuntime> ours = compute -> compute.forEach(count, row -> {
            float score = 0;
            for (Forest.Node tree : model.get()) {
                score += tree.predict(rows, row * Forest.FEATURES);
            }
            scores.set(row, score);
        });
        Runnable byHand = () -> bench.compute.forEach(count, row -> {
            float score = 0;
            for (int tree = 0; tree < trees; tree++) {
                int node = roots.get(tree);
                for (int feature; (feature = features.get(node)) >= 0; ) {
                    node = rows.get(row * Forest.FEATURES + feature) <= values.get(node)
                            ? lefts.get(node)
                            : rights.get(node);
                }
                score += values.get(node);
            }
            scores.set(row, score);
        });
        float[] expected = new float[count];
        Loops.forEach(count, row -> {
            for (int node : forest.roots) {
                while (forest.features[node] >= 0) {
                    node = hostRows[row * Forest.FEATURES + forest.features[node]] <= forest.values[node]
                            ? forest.lefts[node]
                            : forest.rights[node];
                }
                expected[row] += forest.values[node];
            }
        });
        Consumer<Runnable> check = work -> {
            scores.fill(0);
            work.run();
            WrongResult.unlessClose(expected, scores.download(), 0);
        };
        bench.inspect(ours);
        Contest contest = new Contest(bench, Figures.count(count) + " rows on " + trees + " trees");
        contest.addRerun(Contest.OURS, () -> ours.accept(bench.compute), check);
        contest.addRerun(BY_HAND, byHand, check);
        return contest.run().speedAtLeast(0.8, BY_HAND);
    }

    private static ItemKernel lossKernel(Portfolio portfolio, int paths, float[] losses) {
        return i -> losses[i] = portfolio.expectedLoss(i, paths);
    }

    private static Runnable riskOf(Bench bench, Portfolio portfolio, float[] losses) {
        bench.inspect(compute -> compute.forEach(losses.length, lossKernel(portfolio, paths(bench), losses)));
        return () -> bench.compute.forEach(losses.length, lossKernel(portfolio, paths(bench), losses));
    }

    private static Outcome risk(Bench bench) {
        Portfolio portfolio = new Portfolio(count(bench));
        float[] expected = new float[count(bench)];
        float[] losses = new float[expected.length];
        Contest contest = new Contest(bench, Figures.count(losses.length) + " positions, " + paths(bench) + " paths");
        contest.warmUpJit();
        contest.add(
                Contest.OURS,
                riskOf(bench, portfolio, losses),
                () -> WrongResult.unlessClose(expected, losses, LOSS_TOLERANCE));
        contest.add(
                Contest.STREAM,
                () -> Loops.forEach(expected.length, lossKernel(portfolio, paths(bench), expected)::run),
                () -> {});
        return contest.run().speedAtLeast(LEAST_LEAD, Contest.STREAM);
    }

    private static Outcome packing(Bench bench) {
        Portfolio portfolio = new Portfolio(count(bench));
        ItemKernel kernel = lossKernel(portfolio, paths(bench), new float[count(bench)]);
        int[] quantities = portfolio.positions.stream()
                .mapToInt(Portfolio.Position::getQuantity)
                .toArray();
        Consumer<Stream<Object>> check = columns -> WrongResult.unless(
                columns.anyMatch(column -> Objects.deepEquals(column, quantities)), "no column has the quantities");
        Contest contest = new Contest(bench, Figures.count(quantities.length) + " positions");
        contest.warmUpJit();
        contest.add(
                Contest.OURS,
                () -> JavaKernels.call(kernel),
                () -> check.accept(JavaKernels.call(kernel).arrays().stream()
                        .map(array -> array.data() instanceof PackedArray packed ? packed.pack() : array.data())));
        contest.add(BY_HAND, portfolio::flatten, () -> check.accept(portfolio.flatten().stream()));
        return contest.run().timeAtMost(2, BY_HAND);
    }

    /** Two words of 3 to 10 letters. */
    private static List<String> randomNames(int count) {
        return IntStream.range(0, count)
                .parallel()
                .mapToObj(seed -> {
                    SplittableRandom random = new SplittableRandom(seed);
                    int first = random.nextInt(3, 11);
                    char[] letters = new char[first + 1 + random.nextInt(3, 11)];
                    for (int at = 0; at < letters.length; at++) {
                        letters[at] = at == first ? ' ' : (char) random.nextInt('a', 'z' + 1);
                    }
                    return new String(letters);
                })
                .toList();
    }

    private static Runnable matching(Bench bench, String query, List<String> names, int[] distances) {
        Snapshot<List<String>> resident = bench.own(bench.compute.snapshot(names));
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        Consumer<ComputeRuntime> match = compute -> compute.forEach(
                distances.length,
                i -> distances[i] = distance.apply(query, resident.get().get(i)));
        bench.inspect(match);
        return () -> match.accept(bench.compute);
    }

    private static Outcome names(Bench bench) {
        List<String> names = randomNames(count(bench));
        int[] expected = new int[names.size()];
        int[] distances = new int[names.size()];
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        Contest contest = new Contest(bench, Figures.count(names.size()) + " names");
        contest.warmUpJit();
        contest.add(
                Contest.OURS,
                matching(bench, QUERY, names, distances),
                () -> WrongResult.unlessEqual(expected, distances));
        contest.add(
                Contest.STREAM,
                () -> Loops.forEach(expected.length, i -> expected[i] = distance.apply(QUERY, names.get(i))),
                () -> {});
        return contest.run().speedAtLeast(LEAST_LEAD, Contest.STREAM);
    }

    /** The row fails if the bytes on the device grow faster than the time may. */
    private static Outcome tenTimes(Bench bench, IntFunction<Runnable> request) {
        Runnable small = request.apply(count(bench));
        Runnable large = request.apply(10 * count(bench));
        long smallBytes = uploadedBy(bench, small);
        long largeBytes = uploadedBy(bench, large);
        Contest contest = new Contest(
                bench,
                Figures.count(10 * count(bench)) + ", " + (largeBytes >> 20) + " MiB against " + (smallBytes >> 20));
        contest.add(
                Contest.OURS,
                large,
                () -> WrongResult.unless(largeBytes <= LINEAR * smallBytes, "the bytes are not linear"));
        contest.add(TENTH, small, () -> {});
        return contest.run().timeAtMost(LINEAR, TENTH);
    }

    private static long uploadedBy(Bench bench, Runnable request) {
        long before = bench.compute.transferStatistics().uploadedBytes();
        request.run();
        return bench.compute.transferStatistics().uploadedBytes() - before;
    }
}
