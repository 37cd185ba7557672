/** The pools of device and pinned memory. Not for use by applications. */
@NullMarked
package io.dotcompute.memory.internal;

import org.jspecify.annotations.NullMarked;
