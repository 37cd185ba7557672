/** Launching kernels: sizes, options, scopes and statistics. */
@NullMarked
package io.dotcompute.launch;

import org.jspecify.annotations.NullMarked;
