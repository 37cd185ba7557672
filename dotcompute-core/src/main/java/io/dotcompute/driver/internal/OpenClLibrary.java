package io.dotcompute.driver.internal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.ArrayList;
import java.util.List;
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

    /** A platform with its devices' handles. */
    public record Listing(long platform, List<Long> devices) {}

    /** What was found, and the first thing that went wrong while looking. */
    public record Probe(List<Listing> platforms, @Nullable Throwable failure) {}

    private static final class Once {
        static final Probe PROBE = load();
    }

    public static Probe probe() {
        return Once.PROBE;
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
            return SignalGuard.around(OpenClLibrary::list);
        } catch (RuntimeException | LinkageError e) {
            return new Probe(List.of(), e);
        } finally {
            if (loaded && drivers != null && !Platform.isWindows()) {
                // Khronos's loader cuts the list at its first colon, in place, and child processes would lose the rest.
                NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                        .getFunction("setenv")
                        .invokeInt(new Object[] {DRIVER_LIST, drivers, 1});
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
                found.add(new Listing(platform, JoclQueries.devices(platform)));
            } catch (DriverException e) {
                // One broken driver must not hide the others.
                LOG.debug("An OpenCL platform lists no device", e);
                failure = failure == null ? e : failure;
                found.add(new Listing(platform, List.of()));
            }
        }
        return new Probe(List.copyOf(found), failure);
    }
}
