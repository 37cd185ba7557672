package io.dotcompute.driver.internal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;

/** The process's environment as drivers read it. Java's own copy does not change. It does nothing on Windows. */
public final class Environment {
    private Environment() {}

    static void set(String name, String value) {
        setenv(name, value, 1);
    }

    /** Leaves a value that the user has set. */
    public static void setIfAbsent(String name, String value) {
        setenv(name, value, 0);
    }

    private static void setenv(String name, String value, int overwrite) {
        if (!Platform.isWindows()) {
            NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                    .getFunction("setenv")
                    .invokeInt(new Object[] {name, value, overwrite});
        }
    }
}
