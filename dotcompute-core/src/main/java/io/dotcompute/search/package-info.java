/** Exact search over vectors that stay on the device. */
@NullMarked
package io.dotcompute.search;

import org.jspecify.annotations.NullMarked;
