/** What the vector index shares with DotCompute's other modules. Not for use by applications. */
@NullMarked
package io.dotcompute.search.internal;

import org.jspecify.annotations.NullMarked;
