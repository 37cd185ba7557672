/** Compiled programs, their kernels, and the sizes of a launch. */
@NullMarked
package io.dotcompute.program;

import org.jspecify.annotations.NullMarked;
