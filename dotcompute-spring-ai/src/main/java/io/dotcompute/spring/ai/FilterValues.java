package io.dotcompute.spring.ai;

import java.math.BigInteger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** How a filter compares a document's value with its own. */
final class FilterValues {
    private FilterValues() {}

    /**
     * As {@code SimpleVectorStore} compares, where a missing value is less than any other. Whole numbers are compared
     * exactly, though, since two long ids can be one double.
     *
     * @throws ClassCastException if the two have no order
     */
    @SuppressWarnings("unchecked")
    static int compare(@Nullable Object stored, @Nullable Object given) {
        if (stored == null || given == null) {
            return Boolean.compare(stored != null, given != null);
        }
        if (stored instanceof Number left && given instanceof Number right) {
            if (isLong(left) && isLong(right)) {
                return Long.compare(left.longValue(), right.longValue());
            }
            return isWhole(left) && isWhole(right)
                    ? new BigInteger(left.toString()).compareTo(new BigInteger(right.toString()))
                    : Double.compare(left.doubleValue(), right.doubleValue());
        }
        if (given instanceof Date date && stored instanceof String text) {
            return text.compareTo(
                    date.toInstant().truncatedTo(ChronoUnit.SECONDS).toString());
        }
        if (given instanceof Date date && stored instanceof Instant instant) {
            return instant.compareTo(date.toInstant());
        }
        return stored.equals(given) ? 0 : ((Comparable<Object>) stored).compareTo(given);
    }

    /** What equal strings, or equal whole numbers of any width, have in common. Null for other values. */
    static @Nullable Object lookUpKey(@Nullable Object value) {
        if (value instanceof Number number && isLong(number)) {
            return number.longValue();
        }
        return value instanceof String ? value : null;
    }

    private static boolean isLong(Number number) {
        return number instanceof Integer || number instanceof Long || number instanceof Short || number instanceof Byte;
    }

    private static boolean isWhole(Number number) {
        return isLong(number) || number instanceof BigInteger;
    }
}
