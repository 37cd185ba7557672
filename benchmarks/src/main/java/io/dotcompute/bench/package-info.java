/**
 * The benchmarks. None of this is API.
 *
 * <p>The method in detail:
 *
 * <ul>
 *   <li>JMH runs the sides of a row in turns, so that drift in clocks and heat falls on all alike. A side whose single
 *       call outlasts its share gets fewer iterations. Rows of {@code placement} have five times as many, of half the
 *       length, since work on all cores varies by a third between iterations and these rows must tell sides apart by a
 *       tenth.
 *   <li>Rows whose time is mostly Java code warm up for a second on each side (four on two cores, and half as long with
 *       {@code --quick}), and so does the launch path before each of the {@code kernels}.
 *   <li>The heap keeps its full size, and its young generation of 256 MiB is filled before any timing, so that no side
 *       pays for touching new pages.
 *   <li>Each side's result must equal plain Java's, unless the side uses {@code exp} or {@code log}, regroups a sum, or
 *       fuses a multiply with an add, as Aparapi does.
 *   <li>JOCL opens the device with DotCompute's platform and device name, and Aparapi the one with JOCL's handle. A row
 *       fails if its JVM chose another device than the heading's, or Aparapi fell back to Java threads. On the JVM
 *       device both are left out.
 *   <li>PyTorch runs in a process of its own between rows, one call and one wait at a time.
 *   <li>The {@code callers} rows sweep 1, 4, 16, 64, 256 and 1,024 callers.
 *   <li>JVM flags given to {@code benchmarks.jar} reach the JVMs that measure.
 * </ul>
 */
@NullMarked
package io.dotcompute.bench;

import org.jspecify.annotations.NullMarked;
