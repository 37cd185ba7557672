/** Kernels, their calls and their builds. */
@NullMarked
package io.dotcompute.launch.internal.kernel;

import org.jspecify.annotations.NullMarked;
