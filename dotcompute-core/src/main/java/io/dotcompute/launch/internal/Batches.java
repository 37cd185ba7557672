package io.dotcompute.launch.internal;

import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.launch.internal.Operand.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.Course;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link BatchPlan}. The kernels run one after another, while the lanes' transfers overlap them. */
final class Batches {
    private final Launch launch;
    private final BatchPlan plan;
    private final DeviceWork work;
    private final Operands operands;
    private final Iterator<Buffer> buffers;
    private final List<Window> whole = new ArrayList<>();
    private @Nullable DeviceEvent latestKernel;

    Batches(Launch launch, BatchPlan plan, Operands operands, Buffer[] buffers) {
        this.launch = launch;
        this.plan = plan;
        this.work = plan.work();
        this.operands = operands;
        this.buffers = List.of(buffers).iterator();
    }

    void run() {
        long streamed = 0;
        for (int i = 0; i < operands.distinct().size(); i++) {
            Operand operand = operands.distinct().get(i);
            streamed = Math.max(
                    streamed, operand.route == Route.STAGED ? plan.bufferBytes().get(i) : 0);
            if (!plan.moving().get(i)) {
                Window window = new Window(operand, operand.touched(work), !operand.overwritten);
                if (operand.route != Route.RESIDENT) {
                    window.place(buffers.next(), window.padding());
                }
                whole.add(window);
            }
        }
        try (Course first = launch.newCourse(Status.BYTES, streamed);
                Course second = launch.newCourse(Status.BYTES, streamed)) {
            first.open(launch.queue());
            boolean both = plan.lanes() == 2 && launch.queue() == null && second.tryOpen();
            List<Lane> lanes = both ? List.of(new Lane(first), new Lane(second)) : List.of(new Lane(first));
            launch.starting();
            whole.forEach(window -> window.upload(first));
            int batch = 0;
            for (long from = 0; from < work.extent(); from += plan.step()) {
                Lane lane = lanes.get(batch++ % lanes.size());
                lane.collect();
                lane.start((int) from, (int) Math.min(work.extent(), from + plan.step()));
            }
            for (int i = 0; i < lanes.size(); i++) {
                lanes.get(batch++ % lanes.size()).collect();
            }
            whole.forEach(window -> window.requestDownload(first));
            whole.forEach(window -> window.collect(first));
            first.finish();
        }
    }

    private final class Lane {
        private final Course course;
        private final List<Buffer> own = new ArrayList<>();
        private final Buffer status;
        private final List<Window> moving = new ArrayList<>();
        private boolean started;

        Lane(Course course) {
            this.course = course;
            for (int count = Collections.frequency(plan.moving(), true); count > 0; count--) {
                own.add(buffers.next());
            }
            this.status = buffers.next();
        }

        void start(int from, int to) {
            Window[] windows = new Window[operands.distinct().size()];
            for (int i = 0; i < windows.length; i++) {
                if (plan.moving().get(i)) {
                    Operand operand = operands.distinct().get(i);
                    windows[i] = new Window(
                            operand, operand.touched(work.plan(), from, to), !(operand.overwritten && plan.disjoint()));
                    windows[i].place(own.get(moving.size()), windows[i].padding());
                    windows[i].upload(course);
                    moving.add(windows[i]);
                } else {
                    windows[i] = whole.get(i - moving.size());
                }
            }
            boolean checked = work.plan().needsStatus();
            if (checked) {
                Status.clear(course, 0);
                course.uploadPack(status, 0, 0, Status.BYTES, 0);
            }
            if (latestKernel != null) {
                course.after(latestKernel);
            }
            new Binder(work, operands, windows, List.of(), status, 0)
                    .launch(course.commands().last(), launch.name(), 0, from, to);
            latestKernel = course.submit();
            if (checked) {
                course.commands().last();
                course.downloadPack(status, 0, 0, Status.BYTES, 0);
            } else {
                moving.forEach(window -> window.requestDownload(course));
            }
            course.flush();
            started = true;
        }

        void collect() {
            if (!started) {
                return;
            }
            if (work.plan().needsStatus()) {
                Status.await(course, 0, work.plan());
                moving.forEach(window -> window.requestDownload(course));
            }
            moving.forEach(window -> window.collect(course));
            course.finish();
            moving.clear();
            started = false;
        }
    }
}
