package io.dotcompute.translate.internal.jdk;

/** The two steps that are native in the JDK, a bit at a time. */
final class Crc32Model {
    private static final int REVERSED_POLYNOMIAL = 0xEDB88320;

    private Crc32Model() {}

    static int update(int crc, int octet) {
        int state = ~crc ^ (octet & 0xFF);
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            state = (state >>> 1) ^ (-(state & 1) & REVERSED_POLYNOMIAL);
        }
        return ~state;
    }

    static int updateBytes(int crc, byte[] bytes, int from, int length) {
        int result = crc;
        for (int at = 0; at < length; at++) {
            result = update(result, bytes[from + at]);
        }
        return result;
    }
}
