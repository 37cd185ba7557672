package io.dotcompute.bench;

import io.dotcompute.kernel.FloatMath;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Positions as a service would hold them, and their value at risk by Monte Carlo. */
final class Portfolio {
    private static final int SYMBOLS = 500;

    enum Side {
        LONG,
        SHORT
    }

    record Quote(float spot, float volatility) {}

    sealed interface Payoff {
        float at(float price);

        float strike();
    }

    record Call(float strike) implements Payoff {
        @Override
        public float at(float price) {
            return Math.max(0, price - strike);
        }
    }

    record Put(float strike) implements Payoff {
        @Override
        public float at(float price) {
            return Math.max(0, strike - price);
        }
    }

    static final class Position {
        private final String id;
        private final String symbol;
        private final Side side;
        private final int quantity;
        private final Payoff payoff;

        Position(String id, String symbol, Side side, int quantity, Payoff payoff) {
            this.id = id;
            this.symbol = symbol;
            this.side = side;
            this.quantity = quantity;
            this.payoff = payoff;
        }

        String getId() {
            return id;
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
    }

    final List<Position> positions;
    private final Map<String, Quote> market = new HashMap<>();

    Portfolio(int count) {
        RandomGenerator random = new SplittableRandom(1);
        String[] symbols =
                IntStream.range(0, SYMBOLS).mapToObj(n -> "S" + (100 + n)).toArray(String[]::new);
        for (String symbol : symbols) {
            market.put(symbol, new Quote(random.nextFloat(50, 150), random.nextFloat(0.1f, 0.5f)));
        }
        positions = IntStream.range(0, count)
                .mapToObj(n -> new Position(
                        Integer.toString(n),
                        symbols[random.nextInt(SYMBOLS)],
                        random.nextBoolean() ? Side.LONG : Side.SHORT,
                        random.nextInt(1, 100),
                        random.nextBoolean()
                                ? new Call(random.nextFloat(50, 150))
                                : new Put(random.nextFloat(50, 150))))
                .toList();
    }

    /** The mean loss of a position over so many random prices. */
    float expectedLoss(int index, int paths) {
        Position position = positions.get(index);
        Quote quote = market.get(position.getSymbol());
        if (quote == null) {
            throw new IllegalStateException("No quote for position " + position.getId());
        }
        float today = position.getPayoff().at(quote.spot());
        SplittableRandom random = new SplittableRandom(index);
        float losses = 0;
        for (int path = 0; path < paths; path++) {
            float normal = FloatMath.sqrt(-2 * FloatMath.log(1 - random.nextFloat()))
                    * FloatMath.cos(2 * (float) Math.PI * random.nextFloat());
            float gain = position.getPayoff().at(quote.spot() * FloatMath.exp(quote.volatility() * normal)) - today;
            losses += Math.max(0, position.getSide() == Side.LONG ? -gain : gain);
        }
        return position.getQuantity() * losses / paths;
    }

    /** Copies the fields that {@link #expectedLoss} reads to arrays, as one would by hand. */
    List<Object> flatten() {
        int count = positions.size();
        int[] symbolStarts = new int[count + 1];
        int[] sides = new int[count];
        int[] quantities = new int[count];
        int[] kinds = new int[count];
        float[] strikes = new float[count];
        char[] symbols = new char[4 * count];
        for (int i = 0; i < count; i++) {
            Position position = positions.get(i);
            String symbol = position.getSymbol();
            symbolStarts[i + 1] = symbolStarts[i] + symbol.length();
            if (symbolStarts[i + 1] > symbols.length) {
                symbols = Arrays.copyOf(symbols, 2 * symbolStarts[i + 1]);
            }
            symbol.getChars(0, symbol.length(), symbols, symbolStarts[i]);
            sides[i] = position.getSide() == Side.LONG ? 0 : 1;
            quantities[i] = position.getQuantity();
            kinds[i] = position.getPayoff() instanceof Call ? 0 : 1;
            strikes[i] = position.getPayoff().strike();
        }
        return List.of(symbolStarts, symbols, sides, quantities, kinds, strikes);
    }
}
