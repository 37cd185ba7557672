/** The runtime that runs Java loops and OpenCL C on a device. */
@NullMarked
package io.dotcompute;

import org.jspecify.annotations.NullMarked;
