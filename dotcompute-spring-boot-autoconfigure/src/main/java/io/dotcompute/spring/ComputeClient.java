package io.dotcompute.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an interface in the application's packages a bean whose methods launch the kernels of the same names. A method
 * returns {@code void} or {@code CompletableFuture<Void>}, and takes the kernel's arguments and, optionally, an {@link
 * io.dotcompute.launch.ExecutionConfiguration}. Signatures are checked at start-up against the kernels of {@link
 * ComputeKernels @ComputeKernels} classes and {@code .cl} files, and a mismatch stops the start.
 *
 * <p>The bean is safe from many threads. A blocking method throws what the launch throws; the other kind reports it
 * through the future. A bean of the application's that implements the interface takes its place.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ComputeClient {
    /** A name under {@code dotcompute.devices} or {@code dotcompute.groups}, or the top-level runtime's. */
    String runtime() default "default";
}
