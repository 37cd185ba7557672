package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The recipes of docs/objects.md, each against the plain loop. */
@ParameterizedClass
@EnumSource
record RecipesTest(Backend backend) {
    private static final List<String> SYMBOLS = List.of("ACME", "Aa", "BB", "Ørsted", "日経");

    private static void plainLoop(int count, ItemKernel kernel) {
        IntStream.range(0, count).forEach(kernel::run);
    }

    enum Side {
        LONG,
        SHORT
    }

    record Quote(double spot, double volatility) {}

    sealed interface Payoff {
        double price(Quote quote);
    }

    record Call(double strike) implements Payoff {
        @Override
        public double price(Quote quote) {
            return Math.max(quote.spot() - strike, 0);
        }
    }

    record Put(double strike) implements Payoff {
        @Override
        public double price(Quote quote) {
            return Math.max(strike - quote.spot(), 0);
        }
    }

    static final class Position {
        private final String symbol;
        private final Side side;
        private final int quantity;
        private final Payoff payoff;
        private double risk;

        Position(Random random) {
            symbol = SYMBOLS.get(random.nextInt(SYMBOLS.size()));
            side = random.nextBoolean() ? Side.LONG : Side.SHORT;
            quantity = 1 + random.nextInt(500);
            payoff = random.nextBoolean() ? new Call(random.nextInt(80, 120)) : new Put(random.nextInt(80, 120));
        }

        String getSymbol() {
            return symbol;
        }

        Side getSide() {
            return side;
        }

        int getQuantity() {
            return quantity;
        }

        Payoff getPayoff() {
            return payoff;
        }

        double getRisk() {
            return risk;
        }

        void setRisk(double risk) {
            this.risk = risk;
        }
    }

    private static List<Position> positions() {
        Random random = new Random(1);
        return Stream.generate(() -> new Position(random)).limit(500).toList();
    }

    private static Map<String, Quote> market() {
        Map<String, Quote> market = new HashMap<>();
        SYMBOLS.forEach(symbol -> market.put(symbol, new Quote(90 + 5 * market.size(), 0.1 * symbol.length())));
        return market;
    }

    @Test
    void positionsArePriced() {
        List<Position> positions = positions();
        Map<String, Quote> market = market();
        backend.check(positions.size(), () -> new double[positions.size()], values -> i -> {
            Position p = positions.get(i);
            values[i] = p.getQuantity() * p.getPayoff().price(market.get(p.getSymbol()));
        });
    }

    private static ItemKernel risk(List<Position> positions, Map<String, Quote> market, long seed, int paths) {
        return i -> {
            Position p = positions.get(i);
            Quote now = market.get(p.getSymbol());
            SplittableRandom random = new SplittableRandom(seed + i);
            double worst = 0;
            for (int path = 0; path < paths; path++) {
                double spot = now.spot() * Math.exp(now.volatility() * random.nextDouble(-1, 1));
                double gain = p.getPayoff().price(new Quote(spot, now.volatility()))
                        - p.getPayoff().price(now);
                worst = Math.max(worst, p.getSide() == Side.LONG ? -gain : gain);
            }
            p.setRisk(p.getQuantity() * worst);
        };
    }

    @Test
    void monteCarloRisk() {
        List<Position> expected = positions();
        plainLoop(expected.size(), risk(expected, market(), 7, 200));
        List<Position> actual = positions();
        backend.forEach(actual.size(), risk(actual, market(), 7, 200));

        assertThat(expected).anyMatch(p -> p.getRisk() > 100);
        // A device may round exp differently.
        assertThat(actual.stream().mapToDouble(Position::getRisk).toArray())
                .containsExactly(
                        expected.stream().mapToDouble(Position::getRisk).toArray(), within(1e-9));
    }

    sealed interface Node {
        float predict(float[] row);
    }

    record Leaf(float value) implements Node {
        @Override
        public float predict(float[] row) {
            return value;
        }
    }

    record Split(int feature, float threshold, Node left, Node right) implements Node {
        @Override
        public float predict(float[] row) {
            return row[feature] <= threshold ? left.predict(row) : right.predict(row);
        }
    }

    record Forest(List<Node> trees) {
        float predict(float[] row) {
            float sum = 0;
            for (Node tree : trees) {
                sum += tree.predict(row);
            }
            return sum;
        }
    }

    private static Node tree(Random random, int depth) {
        return depth == 0 || random.nextInt(6) == 0
                ? new Leaf(random.nextFloat(-1, 1))
                : new Split(random.nextInt(8), random.nextFloat(), tree(random, depth - 1), tree(random, depth - 1));
    }

    @Test
    void boostedTrees() {
        Random random = new Random(2);
        Forest forest =
                new Forest(Stream.generate(() -> tree(random, 8)).limit(30).toList());
        float[][] rows = new float[300][8];
        for (float[] row : rows) {
            IntStream.range(0, row.length)
                    .forEach(k -> row[k] = k == random.nextInt(30) ? Float.NaN : random.nextFloat());
        }
        backend.check(rows.length, () -> new float[rows.length], scores -> i -> scores[i] = forest.predict(rows[i]));
        try (Snapshot<Forest> model = backend.runtime().snapshot(forest)) {
            backend.check(
                    rows.length,
                    () -> new float[rows.length],
                    scores -> i -> scores[i] = model.get().predict(rows[i]));
        }
    }

    @Test
    void fuzzyMatching() {
        List<String> given = List.of("Anna", "Hannah", "José", "Zoë", "Дмитрий", "𠮷田", "");
        List<String> names = given.stream()
                .flatMap(first ->
                        Stream.of("Smith", "Smyth", "Müller", "Nguyễn", "").map(last -> first + " " + last))
                .toList();
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        try (Snapshot<List<String>> known = backend.runtime().snapshot(names)) {
            for (String query : List.of("Ana Smith", "𠮷田 Muller", "")) {
                backend.check(
                        names.size(),
                        () -> new int[names.size()],
                        edits -> i ->
                                edits[i] = distance.apply(query, known.get().get(i)));
            }
        }
    }

    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            sum += (a[d] - b[d]) * (a[d] - b[d]);
        }
        return sum;
    }

    private static double[][] kMeans(double[][] points, int k, BiConsumer<Integer, ItemKernel> forEach) {
        double[][] centres = Stream.of(points).limit(k).map(double[]::clone).toArray(double[][]::new);
        for (int round = 0; round < 5; round++) {
            double[][] sums = new double[k][points[0].length];
            int[] counts = new int[k];
            forEach.accept(points.length, i -> {
                int best = 0;
                for (int c = 1; c < centres.length; c++) {
                    if (squaredDistance(points[i], centres[c]) < squaredDistance(points[i], centres[best])) {
                        best = c;
                    }
                }
                counts[best]++;
                for (int d = 0; d < points[i].length; d++) {
                    sums[best][d] += points[i][d];
                }
            });
            Arrays.setAll(
                    centres,
                    c -> Arrays.stream(sums[c]).map(sum -> sum / counts[c]).toArray());
        }
        return centres;
    }

    @Test
    void kMeans() {
        // Sums of eighths are exact in any order.
        Random random = new Random(3);
        double[][] points = Stream.generate(
                        () -> random.ints(3, 0, 800).mapToDouble(n -> n / 8.0).toArray())
                .limit(3000)
                .toArray(double[][]::new);

        assertThat(kMeans(points, 6, backend::forEach)).isDeepEqualTo(kMeans(points, 6, RecipesTest::plainLoop));
    }

    static final class Total {
        long quantity;
        int largest;
    }

    private static List<String> totals(List<Position> positions, BiConsumer<Integer, ItemKernel> forEach) {
        Map<String, Total> bySymbol = new HashMap<>();
        SYMBOLS.forEach(symbol -> bySymbol.put(symbol, new Total()));
        Map<Side, long[]> bySide = Map.of(Side.LONG, new long[1], Side.SHORT, new long[1]);
        forEach.accept(positions.size(), i -> {
            Position p = positions.get(i);
            Total total = bySymbol.get(p.getSymbol());
            total.quantity += p.getQuantity();
            total.largest = Math.max(total.largest, p.getQuantity());
            bySide.get(p.getSide())[0] += p.getQuantity();
        });
        List<String> lines = new ArrayList<>();
        bySymbol.forEach((symbol, total) -> lines.add(symbol + " " + total.quantity + " " + total.largest));
        bySide.forEach((side, total) -> lines.add(side + " " + total[0]));
        return lines;
    }

    @Test
    void totalsByKey() {
        assertThat(totals(positions(), backend::forEach)).isEqualTo(totals(positions(), RecipesTest::plainLoop));
    }
}
