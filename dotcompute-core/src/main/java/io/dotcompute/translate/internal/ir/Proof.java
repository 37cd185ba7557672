package io.dotcompute.translate.internal.ir;

/**
 * When a node is known to be harmless: a check passes, a sum or product does not wrap, a divisor is positive, or a vector
 * access is aligned.
 */
public enum Proof {
    NONE,
    /** In the launches whose arguments the host has checked. */
    AT_LAUNCH,
    ALWAYS
}
