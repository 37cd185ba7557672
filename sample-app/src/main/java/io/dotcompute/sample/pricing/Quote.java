package io.dotcompute.sample.pricing;

/** A share's price, and its yearly volatility as a fraction. */
record Quote(double spot, double volatility) {}
