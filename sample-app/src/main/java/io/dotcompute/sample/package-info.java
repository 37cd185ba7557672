/** A service built on the DotCompute starter alone. */
@NullMarked
package io.dotcompute.sample;

import org.jspecify.annotations.NullMarked;
