/** Command queues, and the pool that lends them. */
@NullMarked
package io.dotcompute.queue;

import org.jspecify.annotations.NullMarked;
