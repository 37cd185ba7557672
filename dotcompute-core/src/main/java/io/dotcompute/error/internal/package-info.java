/** Helpers for exceptions. Not for users. */
@NullMarked
package io.dotcompute.error.internal;

import org.jspecify.annotations.NullMarked;
