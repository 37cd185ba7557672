package io.dotcompute.queue.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.program.internal.DriverQuirks;
import io.dotcompute.queue.QueueProperties;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jocl.CL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes the queue properties that a context's device lacks, and warns once for each such set. */
final class PropertySupport {
    private static final Logger LOG = LoggerFactory.getLogger(PropertySupport.class);
    private static final long OUT_OF_ORDER = CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    private static final long HOST_FLAGS = OUT_OF_ORDER | CL.CL_QUEUE_PROFILING_ENABLE;
    private static final Map<Long, String> EXTENSIONS =
            Map.of(0x1096L, "cl_khr_priority_hints", 0x1097L, "cl_khr_throttle_hints");
    private static final int MAX_WARNINGS = 64;

    private final DriverDevice device;
    private final DriverQuirks quirks;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    private PropertySupport(DeviceContext context) {
        this.device = context.device();
        this.quirks = new DriverQuirks(context);
    }

    static PropertySupport of(DeviceContext context) {
        return context.part(PropertySupport.class, PropertySupport::new);
    }

    /**
     * Keeps vendor-specific keys only if {@code vendorKeys} is set. Only an attempt to create the queue shows whether
     * the driver knows them.
     */
    QueueProperties reduce(QueueProperties asked, boolean vendorKeys) {
        long[] list = asked.toArray();
        LongStream.Builder kept = LongStream.builder();
        for (int i = 0; i < list.length; i += 2) {
            if (list[i] == CL.CL_QUEUE_PROPERTIES) {
                long flags = list[i + 1] & HOST_FLAGS & device.facts().queueFlags();
                boolean untrusted = (flags & OUT_OF_ORDER) != 0 && !quirks.canRunOutOfOrder();
                kept.add(list[i]).add(untrusted ? flags & ~OUT_OF_ORDER : flags);
            } else if (takes(list[i], vendorKeys)) {
                kept.add(list[i]).add(list[i + 1]);
            }
        }
        return QueueProperties.of(kept.build().toArray());
    }

    private boolean takes(long key, boolean vendorKeys) {
        // A size is for queues on the device, to which the host can give no command.
        if (device.type() == DeviceType.JVM || device.version().startsWith("OpenCL 1.") || key == CL.CL_QUEUE_SIZE) {
            return false;
        }
        String extension = EXTENSIONS.get(key);
        return extension == null ? vendorKeys : device.extensions().contains(extension);
    }

    void report(QueueProperties asked, QueueProperties given) {
        if (!asked.equals(given) && warned.size() < MAX_WARNINGS && warned.add(Arrays.toString(asked.toArray()))) {
            LOG.warn("{} lacks some of the queue properties [{}]; such queues are [{}]", device, asked, given);
        }
    }
}
