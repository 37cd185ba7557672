package io.dotcompute.event;

import io.dotcompute.device.Context;
import io.dotcompute.event.internal.ProfileRecorder;
import java.io.IOException;
import java.util.List;

/**
 * The record of the commands that a context's profiling queues ran. It keeps the latest 16,384 commands, and totals for
 * 256 names, with any further ones under {@code (other)}. Safe from many threads. Only DotCompute implements this
 * interface.
 */
public interface Profiler {
    /** The context's one profiler. It needs no closing. */
    static Profiler of(Context context) {
        return ProfileRecorder.of(context);
    }

    /** Whether the context has had a profiling queue, or a pool of them. */
    boolean enabled();

    ProfileSummary summary();

    /** The latest commands, by start. */
    List<CommandRecord> records();

    /**
     * Writes a row of queue, start, end and name for each record, separated by tabs, as cf4ocl's plotter reads them.
     * In names, control characters become spaces, and an apostrophe goes before a start that spreadsheets would take
     * for a formula. The name of a merged launch is followed by its requests and their longest wait.
     */
    void writeTabSeparated(Appendable out) throws IOException;

    /**
     * Writes the records as Chrome trace JSON, which Perfetto opens. Each queue is a track, with further ones where its
     * commands overlap. Times start at the first record.
     */
    void writeChromeTrace(Appendable out) throws IOException;

    /** Forgets all records and totals. */
    void reset();
}
