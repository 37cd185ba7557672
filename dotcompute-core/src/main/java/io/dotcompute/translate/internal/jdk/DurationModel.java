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

    @OnReceiver
    static Duration dividedBy(Duration duration, long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("Cannot divide by zero");
        }
        if (divisor == -1) {
            return multipliedBy(duration, -1);
        }
        Unsigned nanos = Unsigned.nanosOf(duration).dividedBy(new Unsigned(0, Math.abs(divisor)));
        long seconds = nanos.dividedBy(new Unsigned(0, BILLION)).low;
        long sign = duration.isNegative() == (divisor < 0) ? 1 : -1;
        return Duration.ofSeconds(sign * seconds, sign * (nanos.low - seconds * BILLION));
    }

    @OnReceiver
    static long dividedBy(Duration duration, Duration divisor) {
        if (!divisor.isZero()) {
            Unsigned times = Unsigned.nanosOf(duration).dividedBy(Unsigned.nanosOf(divisor));
            boolean isNegative = duration.isNegative() != divisor.isNegative();
            if (times.high == 0 && (times.low >= 0 || (isNegative && times.low == Long.MIN_VALUE))) {
                return isNegative ? -times.low : times.low;
            }
        }
        long unused = duration.dividedBy(divisor);
        throw new ArithmeticException();
    }

    /** A number of up to 93 bits, as a duration has nanoseconds. */
    private record Unsigned(long high, long low) {
        private static final int BITS = 93;

        /** Without their sign. */
        static Unsigned nanosOf(Duration duration) {
            long low = duration.getSeconds() * BILLION + duration.getNano();
            long high = Math.multiplyHigh(duration.getSeconds(), BILLION)
                    + (Long.compareUnsigned(low, duration.getNano()) < 0 ? 1 : 0);
            Unsigned nanos = new Unsigned(high, low);
            return high < 0 ? new Unsigned(0, 0).minus(nanos) : nanos;
        }

        Unsigned dividedBy(Unsigned divisor) {
            if ((high | divisor.high) == 0 && (low | divisor.low) >= 0) {
                return new Unsigned(0, low / divisor.low);
            }
            Unsigned quotient = new Unsigned(0, 0);
            Unsigned rest = quotient;
            for (int bit = BITS - 1; bit >= 0; bit--) {
                // A shift takes its distance modulo 64.
                rest = rest.append(((bit < Long.SIZE ? low : high) >>> bit) & 1);
                Unsigned less = rest.minus(divisor);
                rest = less.high < 0 ? rest : less;
                quotient = quotient.append(less.high < 0 ? 0 : 1);
            }
            return quotient;
        }

        private Unsigned append(long bit) {
            return new Unsigned((high << 1) | (low >>> 63), (low << 1) | bit);
        }

        private Unsigned minus(Unsigned other) {
            return new Unsigned(
                    high - other.high - (Long.compareUnsigned(low, other.low) < 0 ? 1 : 0), low - other.low);
        }
    }
}
