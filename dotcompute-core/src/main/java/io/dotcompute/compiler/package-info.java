/** Compiling kernels, finding them by name, and calling them through typed proxies. */
@NullMarked
package io.dotcompute.compiler;

import org.jspecify.annotations.NullMarked;
