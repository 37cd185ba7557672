/** Analyses of a graph, either for every launch or for the values of one. Nothing here changes a graph. */
@NullMarked
package io.dotcompute.translate.internal.analysis;

import org.jspecify.annotations.NullMarked;
