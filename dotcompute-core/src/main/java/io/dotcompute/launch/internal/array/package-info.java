/** The factories of device arrays and resident values. */
@NullMarked
package io.dotcompute.launch.internal.array;

import org.jspecify.annotations.NullMarked;
