/** Plain Java that kernels run in place of some of the JDK. See {@link io.dotcompute.translate.internal.jdk.Models}. */
@NullMarked
package io.dotcompute.translate.internal.jdk;

import org.jspecify.annotations.NullMarked;
