/** Discovery, the rebuildable driver context, and what the pools share. Not for use by applications. */
@NullMarked
package io.dotcompute.device.internal;

import org.jspecify.annotations.NullMarked;
