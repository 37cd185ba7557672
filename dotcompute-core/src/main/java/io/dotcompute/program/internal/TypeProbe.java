package io.dotcompute.program.internal;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.memory.internal.ServiceCommands;
import io.dotcompute.translate.internal.host.BadArgumentException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Asks the driver's compiler about a type, by building the program again with one more kernel. OpenCL itself tells only
 * the name of a parameter's type, and drivers need not check an argument's size.
 */
final class TypeProbe {
    private static final String KERNEL = "dotcompute_probe";
    private static final String VALUE = "dotcompute_value";
    private static final int ANSWERS = 4;
    private static final Pattern WARNING_OPTIONS = Pattern.compile("(?<!\\S)-(w|Werror)(?!\\S)");
    private static final Pattern PLACE = Pattern.compile("error: |:\\d+:\\d+");
    private static final String MACROS = """
            #define dotcompute_is(e, t) __builtin_types_compatible_p(__typeof__(e), t)
            #define dotcompute_width(e, t) (dotcompute_is(e, t) + 2 * dotcompute_is(e, t##2) + 3 * dotcompute_is(e, t##3) \\
                + 4 * dotcompute_is(e, t##4) + 8 * dotcompute_is(e, t##8) + 16 * dotcompute_is(e, t##16))
            #ifdef cl_khr_fp64
            #pragma OPENCL EXTENSION cl_khr_fp64 : enable
            #define dotcompute_floating(e) (dotcompute_width(e, float) | dotcompute_width(e, double))
            #else
            #define dotcompute_floating(e) dotcompute_width(e, float)
            #endif
            #ifdef cl_khr_fp16
            #pragma OPENCL EXTENSION cl_khr_fp16 : enable
            #define dotcompute_half(e) dotcompute_width(e, half)
            #else
            #define dotcompute_half(e) 0
            #endif
            #define dotcompute_integral(e) (dotcompute_is(e, bool) | dotcompute_is(e, signed char) | dotcompute_half(e) \\
                | dotcompute_width(e, char) | dotcompute_width(e, uchar) | dotcompute_width(e, short) | dotcompute_width(e, ushort) \\
                | dotcompute_width(e, int) | dotcompute_width(e, uint) | dotcompute_width(e, long) | dotcompute_width(e, ulong))
            """;

    private final BuiltProgram program;
    private final String typeName;

    /** A part of the type. Its offset is from the start of the struct that it is a member of, or else 0. */
    record Part(TypeInfo type, int offset) {}

    TypeProbe(BuiltProgram program, String typeName) {
        this.program = program;
        this.typeName = typeName;
    }

    /** A part of the probed value, as an expression. */
    static String expression(String path) {
        return path.isEmpty() || path.startsWith("[") ? VALUE + path : VALUE + "." + path;
    }

    /** The parts at these paths, such as {@code ""}, {@code "corners"} and {@code "corners[0].x"}. */
    Map<String, Part> measure(List<String> paths) {
        StringBuilder body = new StringBuilder();
        int next = 0;
        for (String path : paths) {
            String part = expression(path);
            int dot = part.lastIndexOf('.');
            String offset = dot < 0 || part.endsWith("]")
                    ? "0"
                    : "__builtin_offsetof(__typeof__(" + part.substring(0, dot) + "), " + part.substring(dot + 1) + ")";
            body.append(lineMark(path));
            for (String answer : List.of(
                    "sizeof(" + part + ")",
                    "dotcompute_integral(" + part + ")",
                    "dotcompute_floating(" + part + ")",
                    offset)) {
                body.append("dotcompute_out[" + next++ + "] = " + answer + ";\n");
            }
        }
        IntBuffer answers = run(build(body.toString()), paths.size() * ANSWERS * Integer.BYTES);
        Map<String, Part> parts = new HashMap<>();
        for (String path : paths) {
            int bytes = answers.get();
            int integral = answers.get();
            int floating = answers.get();
            parts.put(path, new Part(TypeInfo.of(bytes, integral | floating, floating > 0), answers.get()));
        }
        return parts;
    }

    /** Refuses an initializer of the type that leaves out a member. */
    void checkComplete(String initializer) {
        build("#pragma clang diagnostic error \"-Wmissing-field-initializers\"\n" + lineMark("") + typeName
                + " dotcompute_copy = " + initializer + ";\n");
    }

    /** Has the compiler's errors name the member. */
    private String lineMark(String path) {
        return "#line 1 \"" + (path.isEmpty() ? typeName : path) + "\"\n";
    }

    private BuiltKernel build(String body) {
        String source = program.source() + "\n\n" + MACROS + lineMark("") + "kernel void " + KERNEL
                + "(global int* dotcompute_out) {\n" + typeName + " " + VALUE + ";\n" + body + "}";
        String options = WARNING_OPTIONS.matcher(program.options()).replaceAll("");
        try {
            return ProgramCache.of(program.context()).get(source, options).kernel(KERNEL);
        } catch (KernelBuildException e) {
            String reason = e.buildLog()
                    .lines()
                    .filter(line -> line.contains("error: "))
                    .findFirst()
                    .map(line -> PLACE.matcher(line).replaceAll(""))
                    .orElse(e.buildLog());
            throw new BadArgumentException("does not fit (" + reason.strip() + "): a struct takes a record with a"
                    + " component of the same name for each member, and a vector or an array takes an array");
        }
    }

    /** It leases nothing, since the caller may hold the last queue of the pool. */
    @SuppressWarnings("ReachabilityFenceUsage") // The read may outlast a time-out, so its event keeps the target alive.
    private static IntBuffer run(BuiltKernel kernel, int bytes) {
        ByteBuffer answers = ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
        try (KernelInstance instance = kernel.borrow()) {
            Session session = instance.session();
            Driver driver = session.driver();
            long buffer = session.create(() -> driver.createBuffer(session.handle(), bytes, false));
            Retainable memory = Retainable.onRelease(succeeded -> {
                session.destroy(() -> driver.releaseBuffer(buffer));
                Reference.reachabilityFence(answers);
            });
            ServiceCommands.run(session, "Measuring a type", memory, queue -> {
                        driver.setArgument(instance.handle(), 0, Long.BYTES, buffer);
                        driver.launch(queue, instance.handle(), 1, null, new long[] {1}, null, null, false);
                        return driver.read(queue, buffer, 0, bytes, HostMemory.addressOf(answers), null, true);
                    })
                    .await(ServiceCommands.TIMEOUT_NANOS);
        }
        return answers.asIntBuffer();
    }
}
