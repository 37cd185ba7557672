/** Rewrites of the graph. {@code Pipeline} gives their order. */
@NullMarked
package io.dotcompute.translate.internal.passes;

import org.jspecify.annotations.NullMarked;
