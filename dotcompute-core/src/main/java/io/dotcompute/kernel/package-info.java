/** What the code of a kernel sees. */
@NullMarked
package io.dotcompute.kernel;

import org.jspecify.annotations.NullMarked;
