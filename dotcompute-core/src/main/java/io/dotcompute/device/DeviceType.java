package io.dotcompute.device;

/** The kinds of device, in the order in which they are preferred. */
public enum DeviceType {
    GPU,
    ACCELERATOR,
    /** The host's processor, through an OpenCL driver such as PoCL. */
    CPU,
    /** The host's processor, running the kernels' own bytecode. It needs no driver. */
    JVM
}
