package io.dotcompute.translate.internal.ir;

/**
 * In which launches a node is known to be safe: its check passes, its sum or product does not wrap, its divisor is
 * positive, or its vector access is aligned.
 */
public enum Proof {
    NONE,
    /** In launches for which the host has verified it. It is then a precondition of the fast variant. */
    AT_LAUNCH,
    ALWAYS
}
