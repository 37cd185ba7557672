/** The interface to OpenCL, and its implementation in plain Java for the JVM device. Not for use by applications. */
@NullMarked
package io.dotcompute.driver.internal;

import org.jspecify.annotations.NullMarked;
