/** Scopes. */
@NullMarked
package io.dotcompute.launch.internal.scope;

import org.jspecify.annotations.NullMarked;
