package io.dotcompute.sample.pricing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/** The quotes of all symbols, today or in one scenario. */
record Market(Map<String, Quote> quotes) {
    double value(List<Option> portfolio) {
        double value = 0;
        for (Option option : portfolio) {
            value += option.quantity() * option.price(quote(option.symbol()));
        }
        return value;
    }

    Quote quote(String symbol) {
        return requireNonNull(quotes.get(symbol), "unknown symbol");
    }
}
