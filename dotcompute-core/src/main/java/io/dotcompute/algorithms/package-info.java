/** Parallel algorithms, written as Java kernels. */
@NullMarked
package io.dotcompute.algorithms;

import org.jspecify.annotations.NullMarked;
