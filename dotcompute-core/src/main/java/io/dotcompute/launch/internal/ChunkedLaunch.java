package io.dotcompute.launch.internal;

import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.launch.internal.ArrayBinding.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.CommandStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link ChunkPlan}. The kernels run one after another, while the lanes' transfers overlap them. */
final class ChunkedLaunch {
    private final Launch launch;
    private final ChunkPlan plan;
    private final DeviceWork work;
    private final ArrayBindings bindings;
    private final Iterator<Buffer> buffers;
    private final List<BufferRegion> whole = new ArrayList<>();
    private @Nullable DeviceEvent latestKernel;

    ChunkedLaunch(Launch launch, ChunkPlan plan, ArrayBindings bindings, Buffer[] buffers) {
        this.launch = launch;
        this.plan = plan;
        this.work = plan.work();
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
                BufferRegion region = new BufferRegion(binding, binding.touched(work), !binding.overwritten);
                if (binding.route != Route.RESIDENT) {
                    region.place(buffers.next(), region.padding());
                }
                whole.add(region);
            }
        }
        try (CommandStream first = launch.newStream(StatusBuffer.BYTES, streamed);
                CommandStream second = launch.newStream(StatusBuffer.BYTES, streamed)) {
            first.open(launch.queue());
            boolean both = plan.lanes() == 2 && launch.queue() == null && second.tryOpen();
            List<Lane> lanes = both ? List.of(new Lane(first), new Lane(second)) : List.of(new Lane(first));
            launch.starting();
            whole.forEach(region -> region.upload(first));
            int batch = 0;
            for (long from = 0; from < work.extent(); from += plan.step()) {
                Lane lane = lanes.get(batch++ % lanes.size());
                lane.collect();
                lane.start((int) from, (int) Math.min(work.extent(), from + plan.step()));
            }
            for (int i = 0; i < lanes.size(); i++) {
                lanes.get(batch++ % lanes.size()).collect();
            }
            whole.forEach(region -> region.requestDownload(first));
            whole.forEach(region -> region.collect(first));
            first.finish();
        }
    }

    private final class Lane {
        private final CommandStream stream;
        private final List<Buffer> own = new ArrayList<>();
        private final Buffer status;
        private final List<BufferRegion> moving = new ArrayList<>();
        private boolean started;

        Lane(CommandStream stream) {
            this.stream = stream;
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
                            binding, binding.touched(work.plan(), from, to), !(binding.overwritten && plan.disjoint()));
                    regions[i].place(own.get(moving.size()), regions[i].padding());
                    regions[i].upload(stream);
                    moving.add(regions[i]);
                } else {
                    regions[i] = whole.get(i - moving.size());
                }
            }
            boolean checked = work.plan().needsStatus();
            if (checked) {
                StatusBuffer.clear(stream, 0);
                stream.uploadPack(status, 0, 0, StatusBuffer.BYTES, 0);
            }
            if (latestKernel != null) {
                stream.after(latestKernel);
            }
            new ArgumentBinder(work, bindings, regions, List.of(), status, 0)
                    .launch(stream.commands().last(), launch.name(), 0, from, to);
            latestKernel = stream.submit();
            if (checked) {
                stream.commands().last();
                stream.downloadPack(status, 0, 0, StatusBuffer.BYTES, 0);
            } else {
                moving.forEach(region -> region.requestDownload(stream));
            }
            stream.flush();
            started = true;
        }

        void collect() {
            if (!started) {
                return;
            }
            if (work.plan().needsStatus()) {
                StatusBuffer.await(stream, 0, work.plan());
                moving.forEach(region -> region.requestDownload(stream));
            }
            moving.forEach(region -> region.collect(stream));
            stream.finish();
            moving.clear();
            started = false;
        }
    }
}
