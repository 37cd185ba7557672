/** The exceptions that DotCompute throws. All are unchecked. */
@NullMarked
package io.dotcompute.error;

import org.jspecify.annotations.NullMarked;
