package io.dotcompute.launch.internal.device;

import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.launch.internal.Launch;
import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.Staging;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link ChunkPlan}. The kernels run one after another, while the lanes' transfers overlap them. */
final class ChunkedLaunch {
    private final Launch launch;
    private final ChunkPlan plan;
    private final PlannedLaunch planned;
    private final ArrayBindings bindings;
    private final Iterator<Buffer> buffers;
    private final List<BufferRegion> whole = new ArrayList<>();
    private @Nullable DeviceEvent latestKernel;

    ChunkedLaunch(Launch launch, ChunkPlan plan, ArrayBindings bindings, Buffer[] buffers) {
        this.launch = launch;
        this.plan = plan;
        this.planned = plan.planned();
        this.bindings = bindings;
        this.buffers = List.of(buffers).iterator();
    }

    void run() {
        long streamed = 0;
        for (int i = 0; i < bindings.distinct().size(); i++) {
            ArrayBinding binding = bindings.distinct().get(i);
            streamed = Math.max(
                    streamed, binding.route == Route.STAGED ? plan.bufferBytes().get(i) : 0);
            if (!plan.moving().get(i)) {
                BufferRegion region = BufferRegion.whole(binding, planned);
                if (binding.route != Route.RESIDENT) {
                    region.place(buffers.next(), region.padding());
                }
                whole.add(region);
            }
        }
        launch.stream().drain();
        try (CommandStream other = launch.stream().fork();
                Staging first = new Staging(launch.stream(), StatusBuffers.BYTES, streamed);
                Staging second = new Staging(other, StatusBuffers.BYTES, streamed)) {
            first.open(launch.queue());
            boolean both = plan.lanes() == 2 && launch.queue() == null && second.tryOpen();
            List<Lane> lanes = both ? List.of(new Lane(first), new Lane(second)) : List.of(new Lane(first));
            launch.starting();
            whole.forEach(region -> region.upload(first));
            int chunk = 0;
            for (long from = 0; from < planned.extent(); from += plan.step()) {
                Lane lane = lanes.get(chunk++ % lanes.size());
                lane.collect();
                lane.start((int) from, (int) Math.min(planned.extent(), from + plan.step()));
            }
            for (int i = 0; i < lanes.size(); i++) {
                lanes.get(chunk++ % lanes.size()).collect();
            }
            whole.forEach(region -> region.requestDownload(first));
            whole.forEach(region -> region.collect(first));
            launch.stream().finish();
        }
    }

    private final class Lane {
        private final Staging staging;
        private final CommandStream stream;
        private final List<Buffer> own = new ArrayList<>();
        private final Buffer status;
        private final List<BufferRegion> moving = new ArrayList<>();
        private boolean started;

        Lane(Staging staging) {
            this.staging = staging;
            this.stream = staging.stream;
            for (int count = Collections.frequency(plan.moving(), true); count > 0; count--) {
                own.add(buffers.next());
            }
            this.status = buffers.next();
        }

        void start(int from, int to) {
            BufferRegion[] regions = new BufferRegion[bindings.distinct().size()];
            for (int i = 0; i < regions.length; i++) {
                if (plan.moving().get(i)) {
                    ArrayBinding binding = bindings.distinct().get(i);
                    regions[i] = new BufferRegion(
                            binding,
                            binding.touched(planned.plan(), from, to),
                            !(binding.overwritten && plan.disjoint()));
                    regions[i].place(own.get(moving.size()), regions[i].padding());
                    regions[i].upload(staging);
                    moving.add(regions[i]);
                } else {
                    regions[i] = whole.get(i - moving.size());
                }
            }
            boolean checked = planned.plan().needsStatus();
            if (checked) {
                StatusBuffers.clear(staging.pack(), 0);
                staging.uploadPack(status, 0, 0, StatusBuffers.BYTES, 0);
            }
            if (latestKernel != null) {
                stream.after(latestKernel);
            }
            ArgumentBinder binder = bindings.binder(planned, regions);
            binder.useStatus(status, 0);
            binder.useTicket(stream::stopTicket);
            binder.prepare(0, from, to).enqueue(stream.commands().last(), launch.name());
            latestKernel = stream.submit();
            if (checked) {
                stream.commands().last();
                staging.downloadPack(status, 0, 0, StatusBuffers.BYTES, 0);
            } else {
                moving.forEach(region -> region.requestDownload(staging));
            }
            stream.flush();
            started = true;
        }

        void collect() {
            if (!started) {
                return;
            }
            if (planned.plan().needsStatus()) {
                stream.finish();
                planned.plan().nextStage(StatusBuffers.read(staging.pack(), 0));
                moving.forEach(region -> region.requestDownload(staging));
            }
            moving.forEach(region -> region.collect(staging));
            stream.finish();
            moving.clear();
            started = false;
        }
    }
}
