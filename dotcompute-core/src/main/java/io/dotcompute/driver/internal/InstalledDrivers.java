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
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The driver libraries that are registered with the OpenCL loader, reached without it. */
public final class InstalledDrivers {
    private static final Logger LOG = LoggerFactory.getLogger(InstalledDrivers.class);

    /** {@code llvm::sys::SetInterruptFunction}. Given null, all that it does is to install LLVM's handlers, once. */
    private static final String INSTALLER = "_ZN4llvm3sys20SetInterruptFunctionEPFvvE";

    /** Without {@code RTLD_GLOBAL}, as the loader opens it. */
    private static final int RTLD_LAZY = 1;

    private InstalledDrivers() {}

    /** The LLVM of each PoCL. The libraries stay loaded while the functions are reachable. */
    static List<Function> poclHandlerInstallers() {
        List<Function> installers = new ArrayList<>();
        for (String library : libraries()) {
            try {
                if (library.contains("pocl")) {
                    installers.add(open(library).getFunction(INSTALLER));
                }
            } catch (UnsatisfiedLinkError e) {
                LOG.debug("The LLVM of {} cannot be reached", library, e);
            }
        }
        return installers;
    }

    /** What keeps the loader from using a library, which the loader itself does not tell. */
    public static Optional<String> loadFailure(String library) {
        try {
            open(library).getFunction("clGetExtensionFunctionAddress");
            return Optional.empty();
        } catch (LinkageError e) {
            return Optional.of(OpenClLibrary.summary(e));
        }
    }

    private static NativeLibrary open(String library) {
        return NativeLibrary.getInstance(library, Map.of(Library.OPTION_OPEN_FLAGS, RTLD_LAZY));
    }

    /** As named by the vendors folder and the environment. Windows and macOS register theirs elsewhere. */
    public static List<String> libraries() {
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
        libraries.removeIf(String::isBlank);
        return libraries;
    }
}
