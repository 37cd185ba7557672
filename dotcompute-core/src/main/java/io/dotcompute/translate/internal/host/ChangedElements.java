package io.dotcompute.translate.internal.host;

/** Copies a kernel's results without storing to the elements that it left alone, which other threads may own. */
public final class ChangedElements {
    private ChangedElements() {}

    /** Stores the values whose bits differ from those before. All three are primitive arrays of one type. */
    public static void store(Object values, int from, Object before, int oldFrom, Object target, int at, int count) {
        if (target instanceof float[] to && values instanceof float[] now && before instanceof float[] old) {
            for (int i = 0; i < count; i++) {
                if (Float.floatToRawIntBits(now[from + i]) != Float.floatToRawIntBits(old[oldFrom + i])) {
                    to[at + i] = now[from + i];
                }
            }
        } else if (target instanceof double[] to && values instanceof double[] now && before instanceof double[] old) {
            for (int i = 0; i < count; i++) {
                if (Double.doubleToRawLongBits(now[from + i]) != Double.doubleToRawLongBits(old[oldFrom + i])) {
                    to[at + i] = now[from + i];
                }
            }
        } else if (target instanceof int[] to && values instanceof int[] now && before instanceof int[] old) {
            for (int i = 0; i < count; i++) {
                if (now[from + i] != old[oldFrom + i]) {
                    to[at + i] = now[from + i];
                }
            }
        } else if (target instanceof long[] to && values instanceof long[] now && before instanceof long[] old) {
            for (int i = 0; i < count; i++) {
                if (now[from + i] != old[oldFrom + i]) {
                    to[at + i] = now[from + i];
                }
            }
        } else if (target instanceof short[] to && values instanceof short[] now && before instanceof short[] old) {
            for (int i = 0; i < count; i++) {
                if (now[from + i] != old[oldFrom + i]) {
                    to[at + i] = now[from + i];
                }
            }
        } else if (target instanceof char[] to && values instanceof char[] now && before instanceof char[] old) {
            for (int i = 0; i < count; i++) {
                if (now[from + i] != old[oldFrom + i]) {
                    to[at + i] = now[from + i];
                }
            }
        } else if (target instanceof byte[] to && values instanceof byte[] now && before instanceof byte[] old) {
            for (int i = 0; i < count; i++) {
                if (now[from + i] != old[oldFrom + i]) {
                    to[at + i] = now[from + i];
                }
            }
        } else if (target instanceof boolean[] to
                && values instanceof boolean[] now
                && before instanceof boolean[] old) {
            for (int i = 0; i < count; i++) {
                if (now[from + i] != old[oldFrom + i]) {
                    to[at + i] = now[from + i];
                }
            }
        } else {
            throw new IllegalArgumentException("The arrays differ in type");
        }
    }
}
