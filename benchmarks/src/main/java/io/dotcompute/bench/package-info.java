/** The benchmarks. None of this is API. */
@NullMarked
package io.dotcompute.bench;

import org.jspecify.annotations.NullMarked;
