package io.dotcompute.device;

import io.dotcompute.device.internal.Discovery;
import java.util.List;

/** An OpenCL driver, or the JVM. Immutable. Only DotCompute implements this interface. */
public interface Platform {
    /** Every platform, the JVM last. The first call loads OpenCL; the result holds for the life of the process. */
    static List<Platform> all() {
        return Discovery.platforms();
    }

    String name();

    String vendor();

    String version();

    List<Device> devices();
}
