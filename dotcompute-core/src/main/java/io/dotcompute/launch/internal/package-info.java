/**
 * The life cycle of a launch. Not for users.
 *
 * <p>Every launch and transfer runs on a {@code CommandStream}, which holds a queue, the locks on its device arrays and
 * its last event. Commands are enqueued on it, and someone waits once:
 *
 * <ol>
 *   <li>{@code Launcher}, {@code Engine} and {@code Launch} pick the device, tell the listeners and start the deadline.
 *   <li>{@code ArrayAccess} locks the device arrays: shared to read, exclusive to write.
 *   <li>{@code JavaCall}, {@code KernelBuilds} and {@code WorkGroups} plan the launch, build the program once for each
 *       context, and choose the work-group. The plan says whether items provably conflict, which variant runs, which
 *       parts of the arrays move, whether updates must be atomic, and how much work an item may do. The last 16 are
 *       kept, so a repeated size costs a comparison.
 *   <li>{@code RequestMerger} asks for a slot. If none is free, the call queues, and a {@code MergedLaunch} later runs
 *       it with others.
 *   <li>{@code DeviceLaunch} takes all device buffers, then staging, then a queue. The fixed order prevents deadlocks.
 *       What cannot fit the budget goes to {@code ChunkedLaunch}.
 *   <li>Small arrays are uploaded in one buffer, and large ones through four pinned slots of up to 16 MiB. Pinned
 *       arrays need no staging, and from 64 MiB on go in chunks if they can, so that both directions overlap.
 *   <li>{@code ArgumentBinder} gives the driver the arguments that have changed, and the kernel is enqueued.
 *   <li>{@code DeviceEvent} polls the last event. A checked kernel's 256 bytes of status come back first, and its first
 *       fault becomes the exception.
 *   <li>Written arrays are copied back. A buffer or queue returns to its pool when the device is done with it, which
 *       after a time-out is later than the caller's return.
 * </ol>
 *
 * <p>A {@code ResidentLaunch} goes from the lock straight to the queue. A stream that ends without waiting for its
 * kernels sets their word in the {@code StopTable}, and {@code StuckKernels} follows what runs on all the same. A
 * scope's launches share one {@code ScopeStream}, and end at its next wait.
 */
@NullMarked
package io.dotcompute.launch.internal;

import org.jspecify.annotations.NullMarked;
