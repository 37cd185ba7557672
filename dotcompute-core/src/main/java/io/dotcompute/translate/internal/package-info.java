/** What the runtime sees of the compiler: kernels, their arguments and the plan of one launch. */
@NullMarked
package io.dotcompute.translate.internal;

import org.jspecify.annotations.NullMarked;
