package io.dotcompute.launch.internal.device;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.program.internal.KernelArguments;
import io.dotcompute.queue.internal.PreparedLaunch;
import io.dotcompute.transfer.internal.StopWords;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a plan and the places of its arrays into a kernel's arguments. */
final class ArgumentBinder implements LaunchPlan.ArgumentSink {
    private final PlannedLaunch planned;
    private final Buffer[] buffers;

    /** For each slot, where element 0 lies in its buffer. */
    private final long[] origins;

    private @Nullable Buffer status;
    private long statusAt;
    private StopWords.@Nullable Ticket ticket;
    private BuiltProgram program;
    private int siteBase = -1;
    private Buffer[] scratch = {};
    private int firstScratch;
    private @Nullable KernelArguments arguments;
    private int next;
    private int nextScratch;
    private int stopWordAt = -1;

    ArgumentBinder(PlannedLaunch planned) {
        this.planned = planned;
        this.program = planned.program();
        this.buffers = new Buffer[planned.call().arrays().size()];
        this.origins = new long[buffers.length];
    }

    void place(int slot, Buffer buffer, long origin) {
        buffers[slot] = buffer;
        origins[slot] = origin;
    }

    void useStatus(@Nullable Buffer buffer, long offset) {
        status = buffer;
        statusAt = offset;
    }

    /** Takes a ticket only if the kernel is stoppable. */
    void useTicket(Supplier<StopWords.Ticket> source) {
        ticket = planned.plan().isStoppable() ? source.get() : null;
    }

    void useScratch(Buffer[] leased, int first) {
        scratch = leased;
        firstScratch = first;
    }

    /** Runs a program with the guarded prologue in place of the planned one. */
    void guard(BuiltProgram guarded, int siteBase) {
        this.program = guarded;
        this.siteBase = siteBase;
    }

    /** Prepares the items from {@code from} (inclusive) to {@code to} (exclusive) along the last dimension. */
    PreparedLaunch prepare(int stage, int from, int to) {
        Grid grid = planned.grid();
        int last = grid.dimensions() - 1;
        long[] global = new long[last + 1];
        long[] local = new long[last + 1];
        for (int d = 0; d <= last; d++) {
            local[d] = grid.local(d);
            global[d] = ((d == last ? to - from : grid.size(d)) + local[d] - 1) / local[d] * local[d];
        }
        long[] offset = null;
        if (from > 0) {
            offset = new long[last + 1];
            offset[last] = from;
        }
        BuiltKernel built = program.kernel(planned.plan().entryPoint(stage));
        arguments = new KernelArguments(built);
        next = 0;
        nextScratch = firstScratch;
        planned.plan().bind(this);
        LaunchPlan.Coarsening coarsening = planned.plan().coarsening();
        if (coarsening != null) {
            long itemsPerStep = grid.items() / grid.size(last);
            scalar(Integer.BYTES, from * itemsPerStep);
            scalar(Integer.BYTES, to * itemsPerStep);
            long groups =
                    Math.min(((to - from) * itemsPerStep - 1) / coarsening.groupSize() + 1, coarsening.maxGroups());
            local = new long[] {coarsening.groupSize()};
            global = new long[] {groups * coarsening.groupSize()};
            offset = null;
        }
        if (siteBase >= 0) {
            arguments.setBuffer(next++, requireNonNull(status));
            scalar(Integer.BYTES, siteBase);
        }
        return new PreparedLaunch(built, arguments, offset, global, local);
    }

    @Override
    public void scalar(int bytes, long bits) {
        requireNonNull(arguments).setScalar(next++, bytes, bits);
    }

    @Override
    public void value(byte[] bytes) {
        requireNonNull(arguments).setValue(next++, bytes);
    }

    @Override
    public void array(int slot) {
        buffer(buffers[slot], origins[slot]);
    }

    @Override
    public void status() {
        buffer(requireNonNull(status), statusAt);
    }

    @Override
    public void stopWord() {
        stopWordAt = next;
        next += 2;
        if (ticket != null) {
            setStopWord(requireNonNull(arguments), stopWordAt, ticket);
        }
    }

    /** Where the prepared launch takes its stop word, which is left unset if there was no ticket, or -1. */
    int stopWordAt() {
        return stopWordAt;
    }

    static void setStopWord(KernelArguments arguments, int at, StopWords.Ticket ticket) {
        arguments.setBuffer(at, ticket.words());
        arguments.setScalar(at + 1, Long.BYTES, ticket.number());
    }

    @Override
    public void scratch() {
        buffer(scratch[nextScratch++], 0);
    }

    @Override
    public void localMemory(long bytes) {
        requireNonNull(arguments).setLocal(next++, bytes);
    }

    private void buffer(Buffer buffer, long byteOffset) {
        requireNonNull(arguments).setBuffer(next++, buffer);
        if (planned.takesOffsets()) {
            scalar(Long.BYTES, byteOffset);
        }
    }
}
