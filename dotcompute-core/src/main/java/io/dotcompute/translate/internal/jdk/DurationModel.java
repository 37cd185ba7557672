package io.dotcompute.translate.internal.jdk;

import java.time.Duration;

/** The methods for which the JDK uses {@code BigDecimal}. */
final class DurationModel {
    private static final long BILLION = 1_000_000_000;

    private DurationModel() {}

    @OnReceiver
    static Duration multipliedBy(Duration duration, long factor) {
        long nanos = duration.getNano() * (factor % BILLION);
        long carry = duration.getNano() * (factor / BILLION) + Math.floorDiv(nanos, BILLION);
        // In 128 bits, since the carry may bring a product that has overflowed back into range.
        long seconds = duration.getSeconds() * factor + carry;
        long high = Math.multiplyHigh(duration.getSeconds(), factor)
                + (carry >> 63)
                + (Long.compareUnsigned(seconds, carry) < 0 ? 1 : 0);
        if (high != seconds >> 63) {
            Duration unused = duration.multipliedBy(factor);
            throw new ArithmeticException();
        }
        return Duration.ofSeconds(seconds, Math.floorMod(nanos, BILLION));
    }

    /** Divides the magnitudes, as unsigned numbers. */
    @OnReceiver
    static Duration dividedBy(Duration duration, long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("Cannot divide by zero");
        }
        if (divisor == -1) {
            return multipliedBy(duration, -1);
        }
        boolean borrows = duration.isNegative() && duration.getNano() > 0;
        long seconds = Math.abs(duration.getSeconds() + (borrows ? 1 : 0));
        long size = Math.abs(divisor);
        long whole = Long.divideUnsigned(seconds, size);
        long nanos =
                fraction(seconds - whole * size, borrows ? BILLION - duration.getNano() : duration.getNano(), size);
        return duration.isNegative() == (divisor < 0)
                ? Duration.ofSeconds(whole, nanos)
                : Duration.ofSeconds(-whole, -nanos);
    }

    /** Long division of seconds and nanoseconds, for a quotient below a second. */
    private static long fraction(long seconds, long nanos, long divisor) {
        long low = seconds * BILLION + nanos;
        long high = Math.multiplyHigh(seconds, BILLION) + (Long.compareUnsigned(low, nanos) < 0 ? 1 : 0);
        long rest = (high << 34) | (low >>> 30);
        long quotient = 0;
        for (int bit = 29; bit >= 0; bit--) {
            rest = (rest << 1) | ((low >>> bit) & 1);
            if (Long.compareUnsigned(rest, divisor) >= 0) {
                rest -= divisor;
                quotient |= 1L << bit;
            }
        }
        return quotient;
    }
}
