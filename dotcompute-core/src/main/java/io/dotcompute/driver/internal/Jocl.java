package io.dotcompute.driver.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.NativePointerObject;

/**
 * Converts between JOCL's objects and plain handles, and turns both its exceptions and its error codes into
 * {@link DriverException}.
 */
public final class Jocl {
    private static final VarHandle POINTER = pointerField();

    private Jocl() {}

    // JOCL has a getter for the handle, but no way to make an object from one.
    private static VarHandle pointerField() {
        try {
            return MethodHandles.privateLookupIn(NativePointerObject.class, MethodHandles.lookup())
                    .findVarHandle(NativePointerObject.class, "nativePointer", long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of JOCL is not supported", e);
        }
    }

    /** Points a new JOCL object at a handle. */
    public static <T extends NativePointerObject> T wrap(T blank, long handle) {
        POINTER.set(blank, handle);
        return blank;
    }

    /** Whether JOCL throws or returns a code is a process-wide setting that belongs to the application. */
    static void call(String name, IntSupplier call) {
        try {
            DriverException.check(name, call.getAsInt());
        } catch (CLException e) {
            throw new DriverException(name, e.getStatus());
        }
    }

    static long create(String name, Function<int[], NativePointerObject> call) {
        long[] handle = new long[1];
        call(name, () -> {
            int[] error = new int[1];
            NativePointerObject created = call.apply(error);
            if (error[0] == CL.CL_SUCCESS) {
                handle[0] = created.getNativePointer();
            }
            return error[0];
        });
        return handle[0];
    }
}
