/** Batches of concurrent requests. */
@NullMarked
package io.dotcompute.batch;

import org.jspecify.annotations.NullMarked;
