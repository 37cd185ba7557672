package io.dotcompute.kernel.internal;

import io.dotcompute.kernel.Int4;
import io.dotcompute.kernel.SubGroup;

/**
 * NVIDIA's {@code mma.sync} on 16 rows, 8 columns and 32 bytes of terms, with its layout. Lane {@code 4 * g + t} gives word
 * t of rows g and g + 8 as a0 and a1, and their word t + 4 as a2 and a3; words t and t + 4 of column g as b0 and b1; and
 * the bits of the sums in columns 2t and 2t + 1 of row g as c0 and c1, and of row g + 8 as c2 and c3.
 */
public final class TensorCore {
    /** The formats, as helpers.cl numbers them. */
    public static final int HALF = 0;

    public static final int BFLOAT16 = 1;
    public static final int BYTE = 2;

    public static final int OPERANDS = 11;
    public static final int SUMS = 4;

    /** Where a0, b0 and c0 lie among the operands. */
    private static final int A = 1;

    private static final int B = 5;
    private static final int C = 7;

    private TensorCore() {}

    /** The compiler replaces each call. */
    @SuppressWarnings("DoNotCallSuggester")
    public static Int4 multiplyAdd(
            int format, int a0, int a1, int a2, int a3, int b0, int b1, int c0, int c1, int c2, int c3) {
        throw CurrentItem.outsideKernel("MatrixTile");
    }

    /**
     * The bits of one of the sums that an item gets.
     *
     * @param operands for each item of a work-group, the arguments of its call
     */
    public static int emulate(int[][] operands, int item, int sum) {
        int format = operands[item][0];
        int rowLanes = item & -4;
        int columnLanes = (item & -SubGroup.SIZE) + 4 * (item % 4 * 2 + sum % 2);
        int bits = operands[item][C + sum];
        for (int word = 0; word < 8; word++) {
            int a = operands[rowLanes + word % 4][A + word / 4 * 2 + sum / 2];
            int b = operands[columnLanes + word % 4][B + word / 4];
            bits = format == BYTE ? addBytes(a, b, bits) : addFloats(format, a, b, bits);
        }
        return bits;
    }

    private static int addBytes(int a, int b, int before) {
        int sum = before;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            sum += (byte) (a >> shift) * (byte) (b >> shift);
        }
        return sum;
    }

    private static int addFloats(int format, int a, int b, int before) {
        ElementType type = format == HALF ? ElementType.HALF : ElementType.BFLOAT16;
        float sum = Float.intBitsToFloat(before);
        for (int shift = 0; shift < Integer.SIZE; shift += Short.SIZE) {
            sum += SmallFloats.fromBits(type, (short) (a >> shift)) * SmallFloats.fromBits(type, (short) (b >> shift));
        }
        return Float.floatToRawIntBits(sum);
    }
}
