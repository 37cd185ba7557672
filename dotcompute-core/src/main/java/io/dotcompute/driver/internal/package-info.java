/** The seam to OpenCL, and its twin in plain Java. Not for use by applications. */
@NullMarked
package io.dotcompute.driver.internal;

import org.jspecify.annotations.NullMarked;
