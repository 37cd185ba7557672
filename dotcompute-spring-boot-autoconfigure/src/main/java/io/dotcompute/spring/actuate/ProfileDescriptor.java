package io.dotcompute.spring.actuate;

import io.dotcompute.event.CommandKind;
import io.dotcompute.event.CommandSummary;
import io.dotcompute.event.ProfileSummary;
import java.util.List;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;

/** The profiler's summary, as the endpoint shows it. */
record ProfileDescriptor(
        boolean enabled,
        long spanNanos,
        long busyNanos,
        long overlapNanos,
        long droppedRecords,
        List<Command> commands,
        List<Overlap> overlaps)
        implements OperationResponseBody {
    static ProfileDescriptor of(ProfileSummary summary) {
        return new ProfileDescriptor(
                true,
                summary.spanNanos(),
                summary.busyNanos(),
                summary.overlapNanos(),
                summary.droppedRecords(),
                summary.commands().stream().map(Command::of).toList(),
                summary.overlaps().stream()
                        .map(pair -> new Overlap(pair.first(), pair.second(), pair.nanos()))
                        .toList());
    }

    record Command(
            String name,
            CommandKind kind,
            long count,
            long totalNanos,
            double share,
            long medianNanos,
            long p95Nanos,
            long p99Nanos,
            long waitNanos,
            long bytes,
            double bytesPerSecond) {
        static Command of(CommandSummary command) {
            return new Command(
                    command.name(),
                    command.kind(),
                    command.count(),
                    command.totalNanos(),
                    command.share(),
                    command.medianNanos(),
                    command.p95Nanos(),
                    command.p99Nanos(),
                    command.waitNanos(),
                    command.bytes(),
                    command.bytesPerSecond());
        }
    }

    record Overlap(String first, String second, long nanos) {}
}
