package io.dotcompute.device.internal.selftest;

import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.kernel.internal.SmallFloats;
import io.dotcompute.kernel.internal.TensorCore;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The instruction behind matrix tiles, in each format, against its emulation. */
final class TensorCoreCheck {
    private static final int[] FORMATS = {TensorCore.HALF, TensorCore.BFLOAT16, TensorCore.BYTE};
    private static final String KERNEL = """
            kernel void multiply(global const long *in, global long *out) {
              local int words[DC_TILE_WORDS];
              global const long *own = in + 11 * get_global_id(0);
              int4 sums = dc_tile_product((int) own[0], (int) own[1], (int) own[2], (int) own[3], (int) own[4], (int) own[5],
                  (int) own[6], (int) own[7], (int) own[8], (int) own[9], (int) own[10], words);
              vstore4(convert_long4(sums), get_global_id(0), out);
            }
            """;

    private TensorCoreCheck() {}

    /** @param options without the one for tensor cores, it checks the emulation in OpenCL C */
    static void run(KernelRunner runner, String options) {
        String source = OpenClSource.program(KERNEL, Set.of(JavaKernel.Feature.MATRIX_TILES));
        long kernel = runner.kernel(source, options, "multiply");
        SplittableRandom random = new SplittableRandom(1);
        int[][] operands = new int[FORMATS.length * SubGroup.SIZE][];
        Arrays.setAll(operands, item -> operands(FORMATS[item / SubGroup.SIZE], random));
        long[] expected = IntStream.range(0, operands.length * TensorCore.SUMS)
                .mapToLong(at -> TensorCore.emulate(operands, at / TensorCore.SUMS, at % TensorCore.SUMS))
                .toArray();
        long[] in =
                Stream.of(operands).flatMapToInt(IntStream::of).asLongStream().toArray();
        WrongAnswer.unlessEqual(
                "a product of matrix tiles",
                runner.run(kernel, FORMATS.length, SubGroup.SIZE, in, expected.length),
                expected);
    }

    /** Small integers as terms, and sums that stay positive, so that every way of rounding gives the same bits. */
    private static int[] operands(int format, SplittableRandom random) {
        int[] operands = random.ints(TensorCore.OPERANDS).toArray();
        operands[0] = format;
        ElementType type = format == TensorCore.HALF ? ElementType.HALF : ElementType.BFLOAT16;
        IntSupplier term = () -> Short.toUnsignedInt(SmallFloats.toBits(type, random.nextInt(-8, 9)));
        for (int i = 1; format != TensorCore.BYTE && i < operands.length; i++) {
            operands[i] = i < operands.length - TensorCore.SUMS
                    ? term.getAsInt() | (term.getAsInt() << Short.SIZE)
                    : Float.floatToRawIntBits(random.nextInt(2000, 3000));
        }
        return operands;
    }
}
