/** Applies Java kernels to the columns of a Spark {@code Dataset}. Start at {@link io.dotcompute.spark.SparkKernel}. */
@NullMarked
package io.dotcompute.spark;

import org.jspecify.annotations.NullMarked;
