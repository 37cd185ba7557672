/** What lets kernel code run on the JVM. Not for use by applications. */
@NullMarked
package io.dotcompute.kernel.internal;

import org.jspecify.annotations.NullMarked;
