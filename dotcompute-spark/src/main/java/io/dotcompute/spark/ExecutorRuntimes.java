package io.dotcompute.spark;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;

/** This process's runtimes: one for each device, opened by the first task that needs it and closed with the executor. */
final class ExecutorRuntimes {
    // The settings are fixed for an application, but in local mode one process may run several in turn.
    private record Key(RuntimeSettings settings, Device device) {}

    private static final Map<DeviceChoice, Device> DEVICES = new ConcurrentHashMap<>();
    private static final Map<Key, OwnedRuntime> OPEN = new ConcurrentHashMap<>();
    private static final Set<SparkContext> WATCHED =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    static {
        // An executor ends with its process. A Spark plugin would hear of that too, but only if users configure it.
        Runtime.getRuntime().addShutdownHook(new Thread(ExecutorRuntimes::closeAll, "dotcompute-spark-shutdown"));
    }

    private ExecutorRuntimes() {}

    static ComputeRuntime forTask(RuntimeSettings settings, TaskContext task) {
        OptionalInt gpu = AssignedGpu.of(task);
        DeviceChoice choice = gpu.isPresent() ? settings.device().assigned(gpu.getAsInt()) : settings.device();
        Device device = DEVICES.computeIfAbsent(choice, DeviceChoice::select);
        return OPEN.computeIfAbsent(new Key(settings, device), key -> new OwnedRuntime(settings, device))
                .runtime();
    }

    static void logProfiles() {
        OPEN.values().forEach(OwnedRuntime::logProfile);
    }

    /** For local mode, whose executor lives in the driver's process and ends with the application. */
    static void closeWith(SparkContext application) {
        if (application.isLocal() && WATCHED.add(application)) {
            application.addSparkListener(new SparkListener() {
                @Override
                public void onApplicationEnd(SparkListenerApplicationEnd end) {
                    closeAll();
                }
            });
        }
    }

    static List<ComputeRuntime> open() {
        return OPEN.values().stream().map(OwnedRuntime::runtime).toList();
    }

    private static void closeAll() {
        for (Key key : List.copyOf(OPEN.keySet())) {
            Optional.ofNullable(OPEN.remove(key)).ifPresent(OwnedRuntime::close);
        }
    }
}
