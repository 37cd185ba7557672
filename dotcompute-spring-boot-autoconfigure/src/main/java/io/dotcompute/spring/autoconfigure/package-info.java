/** The auto-configuration of the runtime and its parts. */
@NullMarked
package io.dotcompute.spring.autoconfigure;

import org.jspecify.annotations.NullMarked;
