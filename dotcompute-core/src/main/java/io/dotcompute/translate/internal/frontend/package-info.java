/** Turns bytecode into SSA form by abstract interpretation, inlining every call. */
@NullMarked
package io.dotcompute.translate.internal.frontend;

import org.jspecify.annotations.NullMarked;
