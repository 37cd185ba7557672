/** A translated kernel, and its meeting with the values of one launch. */
@NullMarked
package io.dotcompute.translate.internal.call;

import org.jspecify.annotations.NullMarked;
