/** Kernels with known answers, which show what a driver gets right. */
@NullMarked
package io.dotcompute.device.internal.selftest;

import org.jspecify.annotations.NullMarked;
