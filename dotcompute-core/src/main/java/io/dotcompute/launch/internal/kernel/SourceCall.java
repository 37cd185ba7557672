package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.driver.internal.KernelInfo;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.stats.KernelStats;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.program.internal.ValueType;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.FlatArray;
import io.dotcompute.translate.internal.host.RawBits;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jocl.CL;

/** A call of OpenCL C. Nothing is known of the code, other than that it does not write through {@code const}. */
public final class SourceCall extends Call {
    private final SourceKernel kernel;
    private final List<KernelInfo.Argument> declared;
    private final Signature signature;
    private final Object[] arguments;

    /** For each argument that is a vector or a struct, its bytes at the time of the call. */
    private final byte[][] encoded;

    private final List<ArrayArgument> arrays = new ArrayList<>(4);
    private int localPointers;
    private long largestConstant;

    SourceCall(SourceKernel kernel, Signature signature, List<KernelInfo.Argument> declared, Object[] arguments) {
        this.kernel = kernel;
        this.declared = declared;
        this.signature = signature;
        this.arguments = arguments;
        this.encoded = new byte[arguments.length][];
        int next = 0;
        for (int i = 0; i < declared.size(); i++) {
            KernelInfo.Argument parameter = declared.get(i);
            int space = parameter.addressQualifier();
            if (space == CL.CL_KERNEL_ARG_ADDRESS_LOCAL) {
                localPointers++;
            } else if (space == CL.CL_KERNEL_ARG_ADDRESS_PRIVATE) {
                encode(next++);
            } else {
                boolean constant = space == CL.CL_KERNEL_ARG_ADDRESS_CONSTANT;
                ArrayArgument array = array(next++, !constant && !parameter.constant());
                arrays.add(array);
                largestConstant = Math.max(largestConstant, constant ? array.bytes() : 0);
            }
        }
    }

    private void encode(int index) {
        ValueType type = signature.parameters().get(index).valueType();
        if (type != null) {
            try {
                encoded[index] = type.encode(arguments[index]);
            } catch (BadArgumentException e) {
                throw signature.refusal(index, requireNonNull(e.getMessage()));
            }
        }
    }

    /** Another member of a group has its own build of the program. */
    private void checkLayoutsIn(BuiltProgram program) {
        for (int i = 0; i < arguments.length; i++) {
            ValueType type = signature.parameters().get(i).valueType();
            if (type != null && !type.program().equals(program)) {
                try {
                    type.checkSameIn(program, arguments[i].getClass());
                } catch (BadArgumentException e) {
                    throw signature.refusal(i, requireNonNull(e.getMessage()));
                }
            }
        }
    }

    private ArrayArgument array(int index, boolean written) {
        String name = signature.parameters().get(index).name();
        Object argument = arguments[index] instanceof PooledBufferHandle lease ? lease.buffer() : arguments[index];
        if (argument instanceof DeviceBuffer raw) {
            Buffer buffer = Buffer.of(raw);
            return new ArrayArgument(name, buffer, ElementType.BYTE, buffer.size(), true, written);
        }
        if (argument instanceof Object[] rows) {
            try {
                FlatArray flat = FlatArray.of(rows, name);
                return new ArrayArgument(
                        name, flat, requireNonNull(Parameter.elementOf(rows.getClass())), flat.length(), true, written);
            } catch (BadArgumentException e) {
                throw signature.refusal(index, "cannot be passed: " + e.getMessage());
            }
        }
        if (argument instanceof DeviceArray) {
            ArrayView view = ArrayView.of(argument);
            return new ArrayArgument(name, view, view.type(), view.length(), true, written);
        }
        return new ArrayArgument(
                name,
                argument,
                requireNonNull(Parameter.flatElementOf(argument.getClass())),
                Array.getLength(argument),
                true,
                written);
    }

    @Override
    public String name() {
        return kernel.name();
    }

    @Override
    public List<ArrayArgument> arrays() {
        return arrays;
    }

    @Override
    public PlannedLaunch onDevice(
            DeviceContext context, ExecutionConfiguration configuration, boolean fastMath, KernelStats record) {
        Device device = context.device();
        BuiltProgram program = kernel.programOn(context);
        checkLayoutsIn(program);
        record.use(kernel.report());
        int sharedBytes = configuration.sharedMemoryBytes();
        if (localPointers > 0 && sharedBytes == 0) {
            throw new IllegalArgumentException(
                    "Kernel " + name()
                            + " has a local pointer, but sharedMemoryBytes is 0: launch it with configuration.withSharedMemoryBytes(bytes)");
        }
        if (largestConstant > device.limits().constantMemoryBytes()) {
            throw new IllegalArgumentException("Kernel " + name() + " got " + largestConstant
                    + " bytes for a constant pointer, but " + device.name() + " allows "
                    + device.limits().constantMemoryBytes() + ": declare it global const");
        }
        KernelInfo info = program.kernel(name()).info();
        WorkGroups groups = new WorkGroups(name(), device, (int) info.maxWorkGroupSize(), configuration)
                .withLocalMemory(info.localMemoryBytes() + (long) localPointers * sharedBytes);
        List<Long> required = info.requiredWorkGroupSize();
        Grid grid = (required.get(0) == 0 ? groups.dividing() : groups.required(required)).grid();
        return new PlannedLaunch(this, program, new Plan(sharedBytes), grid, false, false);
    }

    private final class Plan implements LaunchPlan {
        private final int sharedBytes;

        Plan(int sharedBytes) {
            this.sharedBytes = sharedBytes;
        }

        @Override
        public String entryPoint(int stage) {
            return name();
        }

        @Override
        public void bind(ArgumentSink sink) {
            int next = 0;
            int slot = 0;
            for (int i = 0; i < declared.size(); i++) {
                int space = declared.get(i).addressQualifier();
                if (space == CL.CL_KERNEL_ARG_ADDRESS_LOCAL) {
                    sink.localMemory(sharedBytes);
                } else if (space == CL.CL_KERNEL_ARG_ADDRESS_PRIVATE) {
                    byValue(sink, next++);
                } else {
                    sink.array(slot++);
                    next++;
                }
            }
        }

        private void byValue(ArgumentSink sink, int index) {
            if (encoded[index] != null) {
                sink.value(encoded[index]);
                return;
            }
            Object value = arguments[index];
            ElementType type = requireNonNull(ElementType.ofPrimitive(Parameter.unboxed(value.getClass())));
            sink.scalar(type.bytes(), RawBits.of(value));
        }
    }
}
