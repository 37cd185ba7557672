/** Runs a launch on the JVM, and chooses when to. */
@NullMarked
package io.dotcompute.launch.internal.jvm;

import org.jspecify.annotations.NullMarked;
