package io.dotcompute.driver.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads OpenCL and lists its devices, once for the process. */
public final class OpenClLibrary {
    private static final Logger LOG = LoggerFactory.getLogger(OpenClLibrary.class);
    private static final String DRIVER_LIST = "OCL_ICD_FILENAMES";

    private static volatile boolean loaded;

    private OpenClLibrary() {}

    /** A platform with its devices' handles, or with the reason that it lists none. */
    public record Listing(
            long platform, List<Long> devices, @Nullable Throwable failure) {}

    /** What was found, and the first thing that went wrong while looking. */
    public record Probe(List<Listing> platforms, @Nullable Throwable failure) {}

    private static final class Once {
        static final Probe PROBE = load();
    }

    public static Probe probe() {
        return Once.PROBE;
    }

    /** JNA names the library on one line and the cause on the next, and then lists the class path. */
    public static String summary(Throwable loadFailure) {
        return String.valueOf(loadFailure.getMessage()).lines().limit(2).collect(Collectors.joining(" "));
    }

    static boolean isLoaded() {
        return loaded;
    }

    private static Probe load() {
        // Otherwise JOCL trusts any file of its library's name in the temp folder, and a second class loader fails.
        System.getProperties().putIfAbsent("uniqueLibraryNames", "true");
        String drivers = System.getenv(DRIVER_LIST);
        try {
            NativeCommands.load();
            return SignalGuard.aroundDiscovery(OpenClLibrary::list);
        } catch (RuntimeException | LinkageError e) {
            return new Probe(List.of(), e);
        } finally {
            if (loaded && drivers != null) {
                // Khronos's loader cuts the list at its first colon, in place, and child processes would lose the rest.
                Environment.set(DRIVER_LIST, drivers);
            }
        }
    }

    private static Probe list() {
        CL.stringFor_errorCode(CL.CL_SUCCESS);
        loaded = true;
        List<Listing> found = new ArrayList<>();
        Throwable failure = null;
        for (long platform : JoclQueries.platforms()) {
            try {
                found.add(new Listing(platform, JoclQueries.devices(platform), null));
            } catch (DriverException e) {
                // One broken driver must not hide the others.
                LOG.debug("An OpenCL platform lists no device", e);
                failure = failure == null ? e : failure;
                found.add(new Listing(platform, List.of(), e));
            }
        }
        return new Probe(List.copyOf(found), failure);
    }
}
