package io.dotcompute.launch.internal.stats;

import io.dotcompute.launch.TransferStatistics;
import io.dotcompute.transfer.internal.DeviceResources;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** The transfers of one or several devices. */
public record TransferTotals(List<DeviceResources> devices) implements TransferStatistics {
    private long sum(Function<DeviceResources, LongAdder> count) {
        return devices.stream().map(count).mapToLong(LongAdder::sum).sum();
    }

    @Override
    public long uploadedBytes() {
        return sum(device -> device.uploads().bytes());
    }

    @Override
    public long downloadedBytes() {
        return sum(device -> device.downloads().bytes());
    }

    @Override
    public long uploads() {
        return sum(device -> device.uploads().commands());
    }

    @Override
    public long downloads() {
        return sum(device -> device.downloads().commands());
    }
}
