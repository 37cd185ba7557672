package io.dotcompute.translate.internal.jdk;

final class SystemModel {
    private SystemModel() {}

    @AnyArray
    static void arraycopy(Object[] source, int from, Object[] target, int to, int length) {
        AnyArrays.requireAlike(source, target);
        if ((from | to | length) < 0 || from > source.length - length || to > target.length - length) {
            throw new ArrayIndexOutOfBoundsException(
                    describe(AnyArrays.elementName(source), source.length, from, target.length, to, length));
        }
        // The two may be one array.
        boolean backwards = from < to;
        for (int done = 0; done < length; done++) {
            int at = backwards ? length - 1 - done : done;
            target[to + at] = source[from + at];
        }
    }

    /** HotSpot's text. */
    private static String describe(String type, int sourceLength, int from, int targetLength, int to, int length) {
        String problem;
        if (from < 0 || to < 0) {
            problem = from < 0 ? "source index " + from : "destination index " + to;
        } else if (length < 0) {
            return "arraycopy: length " + length + " is negative";
        } else {
            problem = from > sourceLength - length
                    ? "last source index " + ((long) from + length)
                    : "last destination index " + ((long) to + length);
        }
        return "arraycopy: " + problem + " out of bounds for " + type + "["
                + (problem.contains("source") ? sourceLength : targetLength) + "]";
    }
}
