/** The life cycle of a launch. Not for users. */
@NullMarked
package io.dotcompute.launch.internal;

import org.jspecify.annotations.NullMarked;
