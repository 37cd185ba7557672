/** Runs kernels on the JVM: as the user's own bytecode where that can be done, and otherwise as code made from the graph. */
@NullMarked
package io.dotcompute.translate.internal.jvm;

import org.jspecify.annotations.NullMarked;
