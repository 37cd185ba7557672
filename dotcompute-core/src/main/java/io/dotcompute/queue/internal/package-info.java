/** Native queues, their pool, and the enqueueing of commands. Not for use by applications. */
@NullMarked
package io.dotcompute.queue.internal;

import org.jspecify.annotations.NullMarked;
