package io.dotcompute.kernel;

/** Makes an argument a constant of the generated code, so that it can size an array or unroll a loop. */
public final class Constant {
    private Constant() {}

    /**
     * Returns the value, which must be an argument of the kernel, a captured variable or a field of one. The kernel is
     * built once for each value, so use it for tile sizes and the like, not for data.
     */
    public static int of(int value) {
        return value;
    }
}
