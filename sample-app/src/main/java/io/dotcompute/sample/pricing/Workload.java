package io.dotcompute.sample.pricing;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** The generated portfolios of a load test, with plain Java's answers to check the others against. */
final class Workload {
    static final int OPTIONS = 16;

    private static final int PORTFOLIOS = 64;
    /** A millionth of the currency's unit. The device's exp and log may differ from the JVM's in their last bits. */
    private static final double TOLERANCE = 1e-6;

    private final List<Market> scenarios = MarketData.generateScenarios();
    private final List<List<Option>> portfolios;
    private final List<double[]> answers;

    Workload() {
        Random random = new Random(2);
        portfolios = Stream.generate(() ->
                        Stream.generate(() -> option(random)).limit(OPTIONS).toList())
                .limit(PORTFOLIOS)
                .toList();
        answers = portfolios.stream().map(this::inPlainJava).toList();
    }

    double[] inPlainJava(List<Option> portfolio) {
        double[] values = new double[scenarios.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = scenarios.get(i).value(portfolio);
        }
        return values;
    }

    /** @throws IllegalStateException if the pricer's answer is not plain Java's */
    void request(int number, Function<List<Option>, double[]> pricer) {
        double[] values = pricer.apply(portfolios.get(number % PORTFOLIOS));
        double[] expected = answers.get(number % PORTFOLIOS);
        for (int i = 0; i < expected.length; i++) {
            if (!(Math.abs(values[i] - expected[i]) <= TOLERANCE)) {
                throw new IllegalStateException(
                        "Scenario " + i + " has the value " + values[i] + ", but plain Java finds " + expected[i]);
            }
        }
    }

    private static Option option(Random random) {
        List<String> symbols = List.copyOf(MarketData.TODAY.quotes().keySet());
        String symbol = symbols.get(random.nextInt(symbols.size()));
        return new Option(
                symbol,
                random.nextBoolean() ? Option.Type.CALL : Option.Type.PUT,
                MarketData.TODAY.quote(symbol).spot() * random.nextDouble(0.8, 1.2),
                random.nextDouble(0.1, 2),
                random.nextInt(-100, 101));
    }
}
