/** Writes a graph as OpenCL C that people can read. */
@NullMarked
package io.dotcompute.translate.internal.opencl;

import org.jspecify.annotations.NullMarked;
