package io.dotcompute.translate.internal;

/**
 * What a launch writes of one array. It may write the elements {@code from}, {@code from + step} and so on below
 * {@code to}. If it succeeds, it has written all from {@code sureFrom} (inclusive) to {@code sureTo} (exclusive).
 */
public record Writes(long from, long to, long step, long sureFrom, long sureTo) {
    public static final Writes NONE = all(0);

    public static Writes all(long length) {
        return new Writes(0, length, 1, 0, length);
    }

    public static Writes any(long length) {
        return new Writes(0, length, 1, 0, 0);
    }

    public boolean isEmpty() {
        return from >= to;
    }

    /** Whether it is known exactly which elements are written, and they are adjacent. */
    public boolean isDense() {
        return isEmpty() || (sureFrom <= from && to <= sureTo);
    }

    /** The part that lies in an array of this length. */
    public Writes within(long length) {
        long end = Math.min(to, length);
        return from >= end ? NONE : new Writes(from, end, step, Math.min(sureFrom, end), Math.min(sureTo, end));
    }

    /** What both write. Whatever is sure in this one stays sure. */
    public Writes and(Writes other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        boolean joined = sureFrom <= other.sureTo && other.sureFrom <= sureTo;
        return new Writes(
                Math.min(from, other.from),
                Math.max(to, other.to),
                gcd(gcd(step, other.step), Math.abs(from - other.from)),
                joined ? Math.min(sureFrom, other.sureFrom) : sureFrom,
                joined ? Math.max(sureTo, other.sureTo) : sureTo);
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
