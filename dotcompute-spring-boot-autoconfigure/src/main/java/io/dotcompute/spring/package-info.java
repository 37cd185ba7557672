/** What an application uses to declare kernels and to adjust the auto-configured beans. */
@NullMarked
package io.dotcompute.spring;

import org.jspecify.annotations.NullMarked;
