package io.dotcompute.translate.internal.jdk;

import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A property of every code point, as the running JDK has it. Blocks of code points that are alike share their values. */
final class CodePointTable {
    private static final int BLOCK = 128;

    /** It stands for every int that is not a code point. */
    private static final int INVALID = Character.MAX_CODE_POINT + 1;

    private final char[] blocks = new char[INVALID / BLOCK + 1];
    private final int[] values;

    CodePointTable(IntUnaryOperator property) {
        Map<IntBuffer, Integer> distinct = new LinkedHashMap<>();
        for (int block = 0; block < blocks.length; block++) {
            int[] row = IntStream.range(block * BLOCK, (block + 1) * BLOCK)
                    .map(property)
                    .toArray();
            int number = distinct.computeIfAbsent(IntBuffer.wrap(row), unused -> distinct.size());
            blocks[block] = (char) number;
        }
        IntBuffer all = IntBuffer.allocate(distinct.size() * BLOCK);
        distinct.keySet().forEach(all::put);
        values = all.array();
    }

    int get(int codePoint) {
        int at = Character.isValidCodePoint(codePoint) ? codePoint : INVALID;
        return values[blocks[at / BLOCK] * BLOCK + at % BLOCK];
    }
}
