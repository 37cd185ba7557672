package io.dotcompute.kernel;

import java.io.Serializable;

/**
 * The body of a one-dimensional loop, as a lambda or method reference. It is serializable only so that the compiler can
 * find its code: nothing that it captures needs to be.
 */
@FunctionalInterface
public interface ItemKernel extends Serializable {
    /** Does the work of one item. Items run in any order, and at the same time. */
    void run(int i);
}
