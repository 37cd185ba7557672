package io.dotcompute.algorithms;

import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.MatrixTile.Format;
import io.dotcompute.kernel.ShortArray;
import io.dotcompute.kernel.SmallFloatArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import io.dotcompute.transfer.internal.ArrayView;
import org.jspecify.annotations.Nullable;

/** An operand as tensor cores read it: line by line, with its terms packed in ints, and each line padded to four of those. */
record PackedOperand(Operand operand, IntArray words) {
    static final int ALIGNMENT_BYTES = 16;

    /** While transposing, this many neighbouring items fill one line, so that they write whole sectors of the cache. */
    private static final int RUN_QUADS = 4;

    private static final PrivateKernel PACK =
            PrivateKernel.of(PackedOperand.class, "pack").overwriting("words");

    /** Null if tensor cores cannot multiply the array's elements. */
    static @Nullable Format formatOf(Object array) {
        if (array instanceof SmallFloatArray) {
            return array instanceof HalfArray ? Format.HALF : Format.BFLOAT16;
        }
        return array instanceof ByteArray || array instanceof byte[] ? Format.BYTE : null;
    }

    /** Whether the array already has this layout. */
    static boolean isInPlace(Operand operand, Object array) {
        return operand.termsAdjacent() == 1
                && array instanceof ArrayView view
                && view.byteOffset() % ALIGNMENT_BYTES == 0
                && (long) operand.terms() * view.type().bytes() % ALIGNMENT_BYTES == 0;
    }

    /** A view of the array, or else a copy that belongs to the job's scope. */
    static PackedOperand of(Job job, Operand given, Object array, int products) {
        int termBytes = array instanceof SmallFloatArray ? Short.BYTES : Byte.BYTES;
        int quads = (int) Job.divideUp((long) given.terms() * termBytes, ALIGNMENT_BYTES);
        Operand packed = Operand.of(given.lines(), 4 * quads, true, given.stride() > 0);
        if (isInPlace(given, array)) {
            return new PackedOperand(packed, (IntArray) ArrayView.of(array).viewAs(ElementType.INT));
        }
        long lines = (long) (given.stride() > 0 ? products : 1) * given.lines();
        IntArray words = job.scope().ints(4 * lines * quads);
        int run = given.termsAdjacent() == 1 ? quads : Math.min(RUN_QUADS, quads);
        int runs = (int) Job.divideUp(quads, Math.max(1, run));
        Object bits = array instanceof SmallFloatArray floats ? floats.bits() : array;
        PACK.execute(
                job.scope(), ExecutionConfiguration.create1D(lines * runs * run), given, quads, run, runs, bits, words);
        return new PackedOperand(packed, words);
    }

    /** Each item fills four words. A run of items takes neighbouring words, and the next run takes the next line. */
    static void pack(Operand given, int quads, int run, int runs, DeviceArray bits, IntArray words) {
        int item = WorkItem.globalId(0);
        int line = item / run % given.lines();
        int quad = item / run / given.lines() % runs * run + item % run;
        int product = item / run / given.lines() / runs;
        if (quad >= quads) {
            return;
        }
        int width = bits instanceof ShortArray ? Short.SIZE : Byte.SIZE;
        NumberType.INT.setQuad(words, 4 * (((long) product * given.lines() + line) * quads + quad), Quad.of(word -> {
            int packed = 0;
            for (int part = 0; part < Integer.SIZE / width; part++) {
                int term = (4 * quad + word) * (Integer.SIZE / width) + part;
                if (term < given.terms()) {
                    long at = given.indexOf(product, line, term);
                    int value = bits instanceof ShortArray shorts ? shorts.get(at) : ((ByteArray) bits).get(at);
                    packed |= (value & ((1 << width) - 1)) << (part * width);
                }
            }
            return packed;
        }));
    }
}
