package io.dotcompute.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.rig.ChildJvm;
import io.dotcompute.rig.Rig;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PoCL 3.1 aborts the process if launches of one kernel overlap on different entries of its work-group cache. */
class ConcurrentLaunchesTest {
    private static final String SOURCE = """
            kernel void count(volatile global int *counts, int rounds) {
                if (get_global_id(0) == get_global_offset(0)) {
                    for (int i = 0; i < rounds; i++) counts[1]++;
                    atomic_inc(counts);
                }
            }
            """;
    private static final long[] LOCAL = {1};
    private static final int QUEUES = 5;

    @Test
    void overlappingLaunchesOfChangingShapeAllRun(@TempDir Path folder) throws Exception {
        try (ChildJvm child = new ChildJvm(
                folder,
                Map.of("POCL_MAX_PTHREAD_COUNT", "8"),
                List.of("-XX:TieredStopAtLevel=1"),
                Overlaps.class,
                "growing",
                "offsets",
                "unspecified",
                "contexts")) {
            assertThat(child.exitCode()).as(child::output).isZero();
        }
    }

    @Test
    void aLaunchBehindAUserEventHoldsUpNoOtherQueue() {
        try (Counter counter = new Counter()) {
            long gate = counter.driver.createUserEvent(counter.handle);
            try {
                counter.launch(0, 0, 8, LOCAL, 0, gate);
                for (int items : new int[] {4, 16}) {
                    counter.launch(1, 0, items, LOCAL, 0);
                    counter.finish(1);
                }
            } finally {
                counter.driver.setUserEventStatus(gate, Driver.COMPLETE);
                counter.driver.releaseEvent(gate);
            }
            counter.check();
        }
    }

    @Test
    void launchesThatShareAnEntryDoNotWaitForEachOther() {
        try (Counter counter = new Counter()) {
            counter.launch(0, 0, 16, LOCAL, 0);
            counter.check();
            // Made behind the runtime's back, so that the first launch counts as an ordinary one in flight.
            cl_event gate = CL.clCreateUserEvent(counter.context.unwrap(), null);
            try {
                counter.launch(0, 0, 8, LOCAL, 0, gate.getNativePointer());
                counter.launch(1, 0, 12, LOCAL, 0);
                counter.finish(1);
            } finally {
                CL.clSetUserEventStatus(gate, CL.CL_COMPLETE);
                CL.clReleaseEvent(gate);
            }
            counter.check();
        }
    }

    static final class Overlaps {
        /** Long enough for the other launches to start meanwhile. */
        private static final int SLOW = 15_000_000;

        /** Each round is wider than all before it, so that its entries are new. */
        private static long items = 8;

        private Overlaps() {}

        public static void main(String[] cases) {
            try (Counter counter = new Counter();
                    Counter copy = new Counter()) {
                for (String name : cases) {
                    System.out.println(name);
                    for (int round = 0; round < 3; round++) {
                        items += 2;
                        switch (name) {
                            case "growing" -> overlap(counter, items, LOCAL, counter, 0, items + 1);
                            case "offsets" -> overlap(counter, items, LOCAL, counter, 1, items);
                            // For one item the driver can only choose groups of one.
                            case "unspecified" -> overlap(counter, 1, null, counter, 0, items);
                            case "contexts" -> overlap(counter, items, LOCAL, copy, 0, items + 1);
                            default -> throw new IllegalArgumentException(name);
                        }
                    }
                }
            }
        }

        /** PoCL 3.1 counts each launch twice on its entry, so it takes several wrong releases to abort. */
        private static void overlap(
                Counter slow, long slowItems, long[] slowLocal, Counter quick, long quickOffset, long quickItems) {
            for (int q = 1; q < QUEUES; q++) {
                slow.launch(q, 0, slowItems, slowLocal, SLOW);
            }
            quick.launch(0, quickOffset, quickItems, LOCAL, 0);
            slow.check();
            quick.check();
        }
    }

    /** A kernel that counts its launches, with a context and queues of its own. */
    private static final class Counter implements AutoCloseable {
        private final Context context = Context.builder(Rig.openCl()).build();
        private final Driver driver = DeviceContext.of(context).session().driver();
        private final long handle = DeviceContext.of(context).session().handle();
        private final long program = driver.createProgram(handle, SOURCE);
        private final long kernel;
        private final long[] queues = new long[QUEUES];
        private final long[] buffers = new long[QUEUES];
        private final int[] launches = new int[QUEUES];

        Counter() {
            long device = DeviceContext.of(context).device().handle();
            driver.buildProgram(program, device, "");
            kernel = driver.createKernel(program, "count");
            for (int q = 0; q < QUEUES; q++) {
                queues[q] = driver.createQueue(handle, device, new long[] {CL.CL_QUEUE_PROPERTIES, 0});
                buffers[q] = driver.createBuffer(handle, 8, false);
                driver.fill(queues[q], buffers[q], 0, 8, 4, 0, null, false);
            }
        }

        void launch(int q, long offset, long items, long[] local, int rounds, long... waits) {
            driver.setArgument(kernel, 0, Long.BYTES, buffers[q]);
            driver.setArgument(kernel, 1, Integer.BYTES, rounds);
            driver.launch(
                    queues[q],
                    kernel,
                    1,
                    new long[] {offset},
                    new long[] {items},
                    local,
                    waits.length == 0 ? null : waits,
                    false);
            driver.flush(queues[q]);
            launches[q]++;
        }

        void finish(int q) {
            ByteBuffer count = ByteBuffer.allocateDirect(4).order(ByteOrder.nativeOrder());
            long read = driver.read(queues[q], buffers[q], 0, 4, HostMemory.addressOf(count), null, true);
            driver.flush(queues[q]);
            Rig.eventually(() -> assertThat(driver.eventStatus(read)).isEqualTo(Driver.COMPLETE));
            driver.releaseEvent(read);
            assertThat(count.getInt(0)).isEqualTo(launches[q]);
        }

        void check() {
            for (int q = 0; q < QUEUES; q++) {
                finish(q);
            }
        }

        @Override
        public void close() {
            for (int q = 0; q < QUEUES; q++) {
                driver.releaseQueue(queues[q]);
                driver.releaseBuffer(buffers[q]);
            }
            driver.releaseKernel(kernel);
            driver.releaseProgram(program);
            context.close();
        }
    }
}
