/** Asynchronous launches and scopes. */
@NullMarked
package io.dotcompute.launch.internal.async;

import org.jspecify.annotations.NullMarked;
