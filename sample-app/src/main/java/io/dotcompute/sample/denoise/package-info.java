/** A photo denoiser: the kernel, the image handling around it and its HTTP interface. */
@NullMarked
package io.dotcompute.sample.denoise;

import org.jspecify.annotations.NullMarked;
