package io.dotcompute.launch.internal.device;

import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.Launch;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.launch.internal.stats.KernelStats;
import io.dotcompute.program.internal.KernelArguments;
import io.dotcompute.queue.internal.PreparedLaunch;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.StopWords;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A launch that cannot fault, on arrays that are ready on the device. It has nothing to lease, lay out or move, so it is
 * kept, and a call with the same values only enqueues it again.
 *
 * @param stopWordAt the argument to set for each launch, or -1 if it is not stoppable
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ResidentLaunch(
        ExecutionConfiguration configuration,
        boolean fastMath,
        long[] inputs,
        ArrayView[] arrays,
        KernelStats.Build build,
        PreparedLaunch prepared,
        int stopWordAt) {

    /** Null if the launch is not of this kind. */
    public static @Nullable ResidentLaunch of(
            PlannedLaunch planned, ExecutionConfiguration configuration, KernelStats.Build build) {
        if (!(planned.call() instanceof JavaCall call) || planned.plan().needsStatus() || planned.hasStages()) {
            return null;
        }
        ArrayView[] arrays = new ArrayView[call.arrays().size()];
        ArgumentBinder binder = new ArgumentBinder(planned);
        for (int slot = 0; slot < arrays.length; slot++) {
            if (!(call.arrays().get(slot).data() instanceof ArrayView view)
                    || view.owner().isPinned()
                    || view.owner().awaitsZeros()) {
                return null;
            }
            arrays[slot] = view;
            binder.place(slot, view.owner().buffer(), view.byteOffset());
        }
        return new ResidentLaunch(
                configuration,
                planned.fastMath(),
                call.inputs(),
                arrays,
                build,
                binder.prepare(0, 0, planned.extent()),
                binder.stopWordAt());
    }

    public boolean fits(JavaCall call, ExecutionConfiguration sizes, boolean fast) {
        for (int slot = 0; slot < arrays.length; slot++) {
            if (!arrays[slot].equals(call.arrays().get(slot).data())
                    || arrays[slot].owner().awaitsZeros()) {
                return false;
            }
        }
        return fastMath == fast && Arrays.equals(inputs, call.inputs()) && configuration.equals(sizes);
    }

    private PreparedLaunch with(StopWords.Ticket ticket) {
        KernelArguments arguments = prepared.arguments().copy();
        ArgumentBinder.setStopWord(arguments, stopWordAt, ticket);
        return new PreparedLaunch(prepared.kernel(), arguments, prepared.offset(), prepared.global(), prepared.local());
    }

    public void run(Launch launch) {
        CommandStream stream = launch.stream();
        stream.open(launch.queue());
        launch.starting();
        PreparedLaunch ready = stopWordAt < 0 ? prepared : with(stream.stopTicket());
        if (launch.mayDefer(false)) {
            ready.enqueue(stream.commands(), launch.name());
            launch.defer(() -> {});
        } else {
            ready.enqueue(stream.beforeWait(), launch.name());
            stream.finish();
        }
    }
}
