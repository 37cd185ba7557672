/** The machine's devices, the choice among them, and the context in which one is used. */
@NullMarked
package io.dotcompute.device;

import org.jspecify.annotations.NullMarked;
