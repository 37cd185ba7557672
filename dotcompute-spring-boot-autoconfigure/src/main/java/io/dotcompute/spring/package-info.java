/**
 * What an application uses to declare kernels and to adjust the auto-configured beans.
 *
 * <h2>Proxies in kernels</h2>
 *
 * <p>A kernel uses the bean behind a CGLIB or JDK proxy, also a nested, opaque or frozen one. Each launch checks the
 * target and the advice again. For another framework's proxies, implement {@link io.dotcompute.kernel.ProxyResolver}.
 *
 * <ul>
 *   <li>A field or a final method gives the bean's value, where plain Java would read the proxy's own empty field.
 *   <li>A method to which no advice applies runs on the bean. As in Spring, its calls on {@code this} pass no proxy.
 *   <li>A method with advice is refused, as are a proxy's {@code equals} and {@code hashCode} and calls of
 *       {@code @Bean} methods. A pointcut that tests arguments at run time counts as applying, and {@code @Validated}
 *       on a class applies to all its methods. For a proxy in a captured list or object, the refusal is an
 *       {@link java.lang.IllegalArgumentException} that names the element.
 *   <li>A lazy or scoped proxy gives the bean that the launching thread sees at the launch.
 *   <li>The proxy of a prototype, or of a pooled or thread-local target source, throws
 *       {@link java.lang.IllegalArgumentException}. Copy its values to local variables.
 * </ul>
 *
 * <p>Hibernate's lazy associations are loaded on the caller's thread, before even an asynchronous launch returns. One
 * that the kernel uses is loaded even where no item would reach it, and even for its identifier alone. A lazy
 * collection counts as the one that Hibernate wraps. A proxy's {@code equals} and {@code hashCode} are the entity's if
 * it overrides {@code equals}, and are otherwise refused.
 *
 * <h2>Beans of your own</h2>
 *
 * <p>The {@code Context} is built on the {@code Device}, the pools on the context, the compiler on the pools, and the
 * runtime on all of these. The parts that your bean would have been built on still follow the properties, and are
 * created only if something injects them. Your own {@code ComputeRuntime} still gets the application's kernels, health,
 * meters and an entry in the endpoint. A {@link io.dotcompute.spring.ComputeRuntimeCustomizer} that sets a pool's size
 * stops the start. At shutdown the beans that use a runtime close first, then the runtime and the pools wait for work
 * in flight, and the context closes last.
 */
@NullMarked
package io.dotcompute.spring;

import org.jspecify.annotations.NullMarked;
