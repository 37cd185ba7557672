package io.dotcompute.translate.internal.ir;

import java.util.List;

/**
 * A recursive method. Its code lies between its {@link Op#ENTER} and its {@link Op#LEAVE}, and takes its arguments and gives
 * its results in variables. Compared by identity.
 */
public final class Subroutine {
    private final Variable depth = new Variable(Type.INT, "depth", List.of());
    private final int maxDepth;
    private final Fault overflow;

    public Subroutine(int maxDepth, Fault overflow) {
        this.maxDepth = maxDepth;
        this.overflow = overflow;
    }

    /** The calls that are under way, the present one included. */
    public Variable depth() {
        return depth;
    }

    public int maxDepth() {
        return maxDepth;
    }

    public Fault overflow() {
        return overflow;
    }
}
