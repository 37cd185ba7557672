package io.dotcompute.device.internal.selftest;

import io.dotcompute.translate.internal.JavaKernel.Feature;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import java.util.List;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;

/** Atomic updates of the same few elements by many groups. */
final class AtomicChecks {
    private static final int GROUPS = 16;
    private static final int GROUP_SIZE = 32;

    /** An int is the low half of its element. Exactly one item finds the last element still zero, and counts itself. */
    private static final String SOURCE = """
            kernel void update(global const long *in, global long *out) {
              $T value = ($T) in[get_global_id(0)];
              $A_add((global $T *) (out + 0), value);
              $A_min((global $T *) (out + 1), value);
              $A_max((global $T *) (out + 2), value);
              $A_xor((global $T *) (out + 3), value);
              $A_or((global $T *) (out + 4), value & 0x5555);
              if ($A_cmpxchg((global $T *) (out + 6), ($T) 0, value | 1) == 0) $A_add((global $T *) (out + 5), ($T) 1);
            }
            """;

    private record Update(String name, LongBinaryOperator step) {}

    private static final List<Update> UPDATES = List.of(
            new Update("add", Long::sum),
            new Update("min", Math::min),
            new Update("max", Math::max),
            new Update("xor", (all, value) -> all ^ value),
            new Update("or", (all, value) -> all | (value & 0x5555)),
            new Update("compare-and-exchange", (all, value) -> 1));

    private AtomicChecks() {}

    static void run(KernelRunner runner, boolean wide, String options) {
        String type = wide ? "long" : "int";
        String source = OpenClSource.program(
                SOURCE.replace("$T", type).replace("$A", wide ? "atom" : "atomic"),
                wide ? Set.of(Feature.LONG_ATOMICS) : Set.of());
        long kernel = runner.kernel(source, options, "update");
        int groupSize = runner.groupSize(kernel, GROUP_SIZE);
        // Of both signs, and too small for their sum to overflow.
        long[] in = LongStream.rangeClosed(1, (long) GROUPS * groupSize)
                .map(i -> (i * 0x9E37_79B9_7F4A_7C15L) >> (wide ? 12 : 44))
                .toArray();
        long[] out = runner.run(kernel, GROUPS, groupSize, in, UPDATES.size() + 1);
        for (int i = 0; i < UPDATES.size(); i++) {
            WrongAnswer.unlessEqual(
                    "an atomic " + UPDATES.get(i).name + " of " + type + "s",
                    new long[] {wide ? out[i] : (int) out[i]},
                    new long[] {LongStream.of(in).reduce(0, UPDATES.get(i).step)});
        }
    }
}
