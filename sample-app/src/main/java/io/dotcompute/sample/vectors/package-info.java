/** An exact search by cosine over embeddings that stay on the device. */
@NullMarked
package io.dotcompute.sample.vectors;

import org.jspecify.annotations.NullMarked;
