/** The course of one launch. Not for users. */
@NullMarked
package io.dotcompute.launch.internal;

import org.jspecify.annotations.NullMarked;
