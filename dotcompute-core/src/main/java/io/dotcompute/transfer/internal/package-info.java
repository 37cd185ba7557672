/** Device arrays, and moving data through pinned memory. Not for users. */
@NullMarked
package io.dotcompute.transfer.internal;

import org.jspecify.annotations.NullMarked;
