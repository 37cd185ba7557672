/** The driver's programs and kernels, and their cache. Not for use by applications. */
@NullMarked
package io.dotcompute.program.internal;

import org.jspecify.annotations.NullMarked;
