package io.dotcompute.driver.internal;

import org.jocl.CL;

/** Names for OpenCL's error codes. */
final class ErrorNames {
    private ErrorNames() {}

    static String of(int code) {
        // JOCL's table lies in a class that cannot be initialised without an OpenCL loader.
        return OpenClLibrary.isLoaded() ? CL.stringFor_errorCode(code) + " (" + code + ")" : "error " + code;
    }
}
