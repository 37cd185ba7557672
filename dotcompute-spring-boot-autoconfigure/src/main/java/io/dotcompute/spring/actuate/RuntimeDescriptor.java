package io.dotcompute.spring.actuate;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.launch.TransferStatistics;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.queue.QueueStatistics;
import io.dotcompute.spring.internal.NamedRuntime;
import java.util.List;
import java.util.Locale;

/** One runtime, as the endpoint shows it. */
record RuntimeDescriptor(
        InUse device,
        String placement,
        Queues queues,
        Memory memory,
        Transfers transfers,
        List<KernelDescriptor> kernels,
        List<BatchDescriptor> batches) {
    static RuntimeDescriptor of(NamedRuntime named) {
        ComputeRuntime runtime = named.runtime();
        TransferStatistics transfers = runtime.transferStatistics();
        return new RuntimeDescriptor(
                InUse.of(named),
                runtime.placement().name().toLowerCase(Locale.ROOT),
                Queues.of(runtime.streamPool().statistics()),
                Memory.of(runtime.memoryPool().statistics()),
                new Transfers(
                        transfers.uploads(),
                        transfers.uploadedBytes(),
                        transfers.downloads(),
                        transfers.downloadedBytes()),
                KernelDescriptor.Detail.allOf(runtime).stream()
                        .map(KernelDescriptor::of)
                        .toList(),
                runtime.batchStatistics().stream().map(BatchDescriptor::of).toList());
    }

    record InUse(
            String name,
            DeviceType type,
            String vendor,
            String platform,
            String reason,
            boolean fallback,
            Context.State state,
            long losses,
            PlatformDescriptor.Limits limits) {
        static InUse of(NamedRuntime named) {
            Context context = named.runtime().context();
            Device device = context.device();
            return new InUse(
                    device.name(),
                    device.type(),
                    device.vendor(),
                    device.platform().name(),
                    named.reason(),
                    named.fallback(),
                    context.state(),
                    context.losses(),
                    PlatformDescriptor.Limits.of(device.limits()));
        }
    }

    record Queues(
            int activeQueues,
            int pooledQueues,
            int minQueues,
            int maxQueues,
            long totalQueuesCreated,
            long queueRecycles,
            long poolHits,
            long poolMisses,
            double poolHitRate,
            int pendingAcquires,
            long timeouts) {
        static Queues of(QueueStatistics queues) {
            return new Queues(
                    queues.activeQueues(),
                    queues.pooledQueues(),
                    queues.minQueues(),
                    queues.maxQueues(),
                    queues.totalQueuesCreated(),
                    queues.queueRecycles(),
                    queues.poolHits(),
                    queues.poolMisses(),
                    queues.poolHitRate(),
                    queues.pendingAcquires(),
                    queues.timeouts());
        }
    }

    record Memory(
            long liveBytes,
            long idleBytes,
            long maxBytes,
            long peakLiveBytes,
            long poolHits,
            long poolMisses,
            double poolHitRate,
            int pendingAcquires,
            long timeouts,
            long pinnedLiveBytes,
            long pinnedIdleBytes,
            long maxPinnedBytes,
            List<Tier> tiers) {
        static Memory of(MemoryStatistics memory) {
            return new Memory(
                    memory.liveBytes(),
                    memory.idleBytes(),
                    memory.maxBytes(),
                    memory.peakLiveBytes(),
                    memory.poolHits(),
                    memory.poolMisses(),
                    memory.poolHitRate(),
                    memory.pendingAcquires(),
                    memory.timeouts(),
                    memory.pinnedLiveBytes(),
                    memory.pinnedIdleBytes(),
                    memory.maxPinnedBytes(),
                    memory.tiers().stream().map(Tier::of).toList());
        }
    }

    record Tier(String name, long liveBytes, long idleBytes, int liveBuffers, int idleBuffers) {
        static Tier of(MemoryStatistics.Tier tier) {
            return new Tier(tier.name(), tier.liveBytes(), tier.idleBytes(), tier.liveBuffers(), tier.idleBuffers());
        }
    }

    record Transfers(long uploads, long uploadedBytes, long downloads, long downloadedBytes) {}
}
