/** Native queues, their pool, and the way in which commands reach them. Not for use by applications. */
@NullMarked
package io.dotcompute.queue.internal;

import org.jspecify.annotations.NullMarked;
