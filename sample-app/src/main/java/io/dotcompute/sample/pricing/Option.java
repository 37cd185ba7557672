package io.dotcompute.sample.pricing;

import org.apache.commons.numbers.gamma.Erfc;

/** A holding of European options. A negative quantity is a sale. */
record Option(String symbol, Type type, double strike, double years, double quantity) {
    enum Type {
        CALL,
        PUT
    }

    /** Black-Scholes, with no interest or dividends. */
    double price(Quote quote) {
        double deviation = quote.volatility() * Math.sqrt(years);
        double d = Math.log(quote.spot() / strike) / deviation + deviation / 2;
        double call = quote.spot() * normal(d) - strike * normal(d - deviation);
        return type == Type.CALL ? call : call - quote.spot() + strike;
    }

    private static double normal(double x) {
        return Erfc.value(-x / Math.sqrt(2)) / 2;
    }
}
