/** Runs a launch on an OpenCL device. */
@NullMarked
package io.dotcompute.launch.internal.device;

import org.jspecify.annotations.NullMarked;
