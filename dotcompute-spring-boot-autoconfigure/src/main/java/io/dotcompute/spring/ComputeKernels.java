package io.dotcompute.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the {@link io.dotcompute.kernel.Kernel @Kernel} methods and kernel lambdas of a class built at start-up, on every
 * runtime, so that a mistake stops the start and the first request is not slow. The class must lie in the application's
 * packages or be a bean; the annotation does not make it one.
 *
 * <p>Further builds of a kernel wait for the first launch that needs them: those for fast math, for a new
 * {@code Constant} value, and on a CPU device for large launches and some barriers.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ComputeKernels {}
