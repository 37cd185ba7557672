package io.dotcompute.launch.internal.stats;

import io.dotcompute.launch.TransferStatistics;
import io.dotcompute.transfer.internal.TransferCounters;
import java.util.List;
import java.util.function.ToLongFunction;

/** The transfers of one or several devices. */
public record TransferTotals(List<TransferCounters> devices) implements TransferStatistics {
    private long sum(ToLongFunction<TransferCounters> count) {
        return devices.stream().mapToLong(count).sum();
    }

    @Override
    public long uploadedBytes() {
        return sum(TransferCounters::uploadedBytes);
    }

    @Override
    public long downloadedBytes() {
        return sum(TransferCounters::downloadedBytes);
    }

    @Override
    public long uploads() {
        return sum(TransferCounters::uploads);
    }

    @Override
    public long downloads() {
        return sum(TransferCounters::downloads);
    }
}
