package io.dotcompute.driver.internal;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the LLVM of each installed PoCL before the OpenCL loader starts it. */
final class PoclLibraries {
    private static final Logger LOG = LoggerFactory.getLogger(PoclLibraries.class);

    /** {@code llvm::sys::SetInterruptFunction}. Given null, all that it does is to install LLVM's handlers, once. */
    private static final String INSTALLER = "_ZN4llvm3sys20SetInterruptFunctionEPFvvE";

    /** Without {@code RTLD_GLOBAL}, as the loader opens it. */
    private static final int RTLD_LAZY = 1;

    private PoclLibraries() {}

    /** The libraries stay loaded while the functions are reachable. */
    static List<Function> handlerInstallers() {
        List<Function> installers = new ArrayList<>();
        for (String library : drivers()) {
            try {
                if (library.contains("pocl")) {
                    installers.add(NativeLibrary.getInstance(library, Map.of(Library.OPTION_OPEN_FLAGS, RTLD_LAZY))
                            .getFunction(INSTALLER));
                }
            } catch (UnsatisfiedLinkError e) {
                LOG.debug("The LLVM of {} cannot be reached", library, e);
            }
        }
        return installers;
    }

    private static List<String> drivers() {
        List<String> libraries = new ArrayList<>(
                List.of(System.getenv().getOrDefault("OCL_ICD_FILENAMES", "").split(":", -1)));
        String vendors = System.getenv().getOrDefault("OCL_ICD_VENDORS", "");
        try {
            Path place = Path.of(vendors.isEmpty() ? "/etc/OpenCL/vendors" : vendors);
            try (Stream<Path> files = Files.isDirectory(place) ? Files.list(place) : Stream.of(place)) {
                for (Path file : files.toList()) {
                    if (file.toString().endsWith(".icd")) {
                        libraries.add(Files.readString(file).strip());
                    }
                }
            }
        } catch (IOException | InvalidPathException e) {
            LOG.debug("The list of OpenCL drivers cannot be read", e);
        }
        return libraries;
    }
}
