/** The test slice. */
@NullMarked
package io.dotcompute.spring.test;

import org.jspecify.annotations.NullMarked;
