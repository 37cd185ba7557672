/** How the end of a command is noticed and recorded. Not for use by applications. */
@NullMarked
package io.dotcompute.event.internal;

import org.jspecify.annotations.NullMarked;
