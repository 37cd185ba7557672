/** The pool of device memory, and the buffers that it lends. */
@NullMarked
package io.dotcompute.memory;

import org.jspecify.annotations.NullMarked;
