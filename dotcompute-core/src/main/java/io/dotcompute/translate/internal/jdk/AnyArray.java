package io.dotcompute.translate.internal.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks a model's method whose {@code Object[]} parameters stand for arrays of any type. The compiler does not mind, as long
 * as the method only moves elements from array to array.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface AnyArray {}
