package io.dotcompute.launch;

/** What a health probe found, short of a failure. */
public enum ProbeResult {
    /** A small kernel ran and gave the right result. */
    UP,
    /** The pools or the device were taken up by other work, so no kernel ran. */
    BUSY
}
