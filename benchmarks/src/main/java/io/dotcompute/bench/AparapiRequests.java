package io.dotcompute.bench;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import java.util.LinkedHashSet;
import java.util.List;

/** Saxpy requests in Aparapi, with one kernel object that is built once. For one thread at a time. */
final class AparapiRequests implements Requests.Handler, AutoCloseable {
    /** Aparapi lets the driver fuse the multiply with the add. */
    private static final double TOLERANCE = 1e-6;

    private final OpenCLDevice device;
    private final SaxpyKernel kernel = new SaxpyKernel();
    private final Range range;

    AparapiRequests(RawOpenCl openCl, int length) {
        long id = openCl.deviceId.getNativePointer();
        this.device = OpenCLDevice.listDevices(null).stream()
                .filter(listed -> listed.getDeviceId() == id)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Aparapi does not list the device"));
        KernelManager.instance().setPreferredDevices(kernel, new LinkedHashSet<>(List.of(device)));
        this.range = Range.create(device, length, 256);
    }

    void enter(Contest contest, String side, Requests requests) {
        contest.add(side, () -> requests.serve(this), () -> {
            requests.check(this, Saxpy::expected, TOLERANCE);
            // After any failure Aparapi goes on quietly, in Java threads.
            var used = KernelManager.instance().getProfile(SaxpyKernel.class).getDevices();
            WrongResult.unless(used.stream().allMatch(device::equals) && !used.isEmpty(), "it ran on " + used);
        });
    }

    @Override
    public void handle(float[] x, float[] y) {
        kernel.x = x;
        kernel.y = y;
        kernel.execute(range);
    }

    @Override
    public void close() {
        kernel.dispose();
    }

    static final class SaxpyKernel extends Kernel {
        float a = Saxpy.A;
        float[] x = {};
        float[] y = {};

        @Override
        public void run() {
            int i = getGlobalId();
            y[i] = a * x[i] + y[i];
        }
    }
}
