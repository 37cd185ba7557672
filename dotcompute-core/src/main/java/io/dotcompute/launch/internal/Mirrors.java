package io.dotcompute.launch.internal;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.memory.internal.Claim;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.DeviceLink;
import io.dotcompute.transfer.internal.HostData;
import io.dotcompute.transfer.internal.Operation;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;

/** The copies on an OpenCL device of a scope's Java arrays. */
final class Mirrors implements AutoCloseable {
    private static final class Mirror {
        final Allocation allocation;
        ArrayArgument array;
        boolean current;
        boolean written;

        Mirror(Allocation allocation, ArrayArgument array) {
            this.allocation = allocation;
            this.array = array;
        }
    }

    private final DeviceLink link;
    private final Operation operation;
    private final Claim claim = new Claim();
    private final IdentityHashMap<Object, Mirror> bySource = new IdentityHashMap<>();

    Mirrors(DeviceLink link, Operation operation) {
        this.link = link;
        this.operation = operation;
    }

    /** All the device memory of the scope is taken under this. */
    Claim claim() {
        return claim;
    }

    static Object sourceOf(ArrayArgument array) {
        return array.data() instanceof PackedArray packed ? packed.source() : array.data();
    }

    Allocation allocate(ArrayArgument array) {
        long bytes = array.length() * array.type().bytes();
        Mirror mirror = bySource.get(sourceOf(array));
        if (mirror != null && mirror.allocation.bytes() != bytes) {
            if (mirror.current) {
                throw new IllegalArgumentException("The array " + array.name()
                        + " has changed its shape during the scope: call update after such a change");
            }
            drop(sourceOf(array));
            mirror = null;
        }
        if (mirror == null) {
            try {
                mirror = new Mirror(link.allocate(bytes, false, operation, claim), array);
            } catch (RequestTooLargeException e) {
                throw new RequestTooLargeException(
                        "The array " + array.name() + " cannot stay on the device for its scope. " + e.getMessage());
            }
            bySource.put(sourceOf(array), mirror);
        }
        mirror.array = array;
        mirror.allocation.checkIntact();
        return mirror.allocation;
    }

    /** Uploads what a launch needs and the device lacks. */
    void refresh(Operands operands, Operation launch) {
        for (Operand operand : operands.distinct()) {
            Mirror mirror = bySource.get(sourceOf(operand.first));
            if (mirror != null && !mirror.current && !operand.overwritten) {
                mirror.allocation.write(launch, null, 0, operand.host());
                mirror.current = true;
            }
        }
    }

    void launched(Operands operands) {
        for (Operand operand : operands.distinct()) {
            Mirror mirror = bySource.get(sourceOf(operand.first));
            if (mirror != null) {
                mirror.current = true;
                mirror.written |= operand.written;
            }
        }
    }

    void drop(Object array) {
        Mirror mirror = bySource.remove(array);
        if (mirror != null) {
            mirror.allocation.close();
        }
    }

    void outdate(Object array) {
        Mirror mirror = bySource.get(array);
        if (mirror != null) {
            mirror.current = false;
            mirror.written = false;
        }
    }

    void read(Object array) {
        Mirror mirror = bySource.get(array);
        if (mirror == null || !mirror.written) {
            return;
        }
        mirror.allocation.checkIntact();
        if (mirror.array.data() instanceof PackedArray packed) {
            Object flat = Array.newInstance(mirror.array.type().primitive(), (int) mirror.array.length());
            mirror.allocation.read(operation, null, 0, HostData.ofArray(flat));
            operation.write(() -> packed.unpack(flat));
        } else {
            mirror.allocation.read(operation, null, 0, HostData.ofArray(array));
        }
        mirror.written = false;
    }

    void readAll() {
        bySource.keySet().forEach(this::read);
    }

    @Override
    public void close() {
        bySource.values().forEach(mirror -> mirror.allocation.close());
        bySource.clear();
    }
}
