/** Counts of launches and transfers. */
@NullMarked
package io.dotcompute.launch.internal.stats;

import org.jspecify.annotations.NullMarked;
