/** A translated kernel, and its binding to the values of one launch. */
@NullMarked
package io.dotcompute.translate.internal.call;

import org.jspecify.annotations.NullMarked;
