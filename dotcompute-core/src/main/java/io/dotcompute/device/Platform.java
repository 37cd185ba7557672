package io.dotcompute.device;

import io.dotcompute.device.internal.Discovery;
import java.util.List;

/** An OpenCL driver, or the JVM. Immutable. Only DotCompute implements this interface. */
public interface Platform {
    /**
     * Every platform, the JVM last. The first call loads OpenCL; the result holds for the life of the process.
     *
     * <p>PoCL's LLVM replaces the JVM's signal handlers, even when PoCL is only installed beside a GPU driver. So this
     * makes it do so once, and puts the JVM's back at once. No JVM flag is needed, but the handlers are LLVM's for some
     * microseconds, a gap that preloading the JDK's {@code libjsig.so} closes. Unless they are set, this also sets
     * {@code POCL_SIGFPE_HANDLER=0} in the process, and {@code CL_DISABLE_STACK_TRACE=1} for Intel's CPU runtime. Any
     * other handler that a driver installs during discovery, or with a device's first context, is taken out again.
     */
    static List<Platform> all() {
        return Discovery.platforms();
    }

    String name();

    String vendor();

    String version();

    List<Device> devices();
}
