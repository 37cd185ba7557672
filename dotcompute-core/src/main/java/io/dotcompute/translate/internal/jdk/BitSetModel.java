package io.dotcompute.translate.internal.jdk;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The view of a captured {@link BitSet}. Its last word is not zero. */
final class BitSetModel {
    private final long[] words;
    private final int hash;

    BitSetModel(BitSet bits) {
        words = bits.toLongArray();
        hash = bits.hashCode();
    }

    public boolean get(int bit) {
        if (bit < 0) {
            throw new IndexOutOfBoundsException("bitIndex < 0: " + bit);
        }
        return bit >> 6 < words.length && ((words[bit >> 6] >>> bit) & 1) != 0;
    }

    public boolean isEmpty() {
        return words.length == 0;
    }

    public int length() {
        return isEmpty() ? 0 : Long.SIZE * words.length - Long.numberOfLeadingZeros(words[words.length - 1]);
    }

    public int cardinality() {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    public int nextSetBit(int from) {
        return next(from, 0);
    }

    public int nextClearBit(int from) {
        int found = next(from, -1);
        return found >= 0 ? found : Math.max(from, Long.SIZE * words.length);
    }

    /** The first bit in the words, from this one on, that differs from the bits of {@code other}; or -1. */
    private int next(int from, long other) {
        if (from < 0) {
            throw new IndexOutOfBoundsException("fromIndex < 0: " + from);
        }
        long wanted = -1L << from;
        for (int at = from >> 6; at < words.length; at++, wanted = -1) {
            long found = (words[at] ^ other) & wanted;
            if (found != 0) {
                return Long.SIZE * at + Long.numberOfTrailingZeros(found);
            }
        }
        return -1;
    }

    public int previousSetBit(int from) {
        if (from < -1) {
            throw new IndexOutOfBoundsException("fromIndex < -1: " + from);
        }
        int bit = Math.min(from, length() - 1);
        while (bit >= 0 && !get(bit)) {
            bit--;
        }
        return bit;
    }

    public boolean intersects(BitSet other) {
        int bit = nextSetBit(0);
        while (bit >= 0 && !other.get(bit)) {
            bit = nextSetBit(bit + 1);
        }
        return bit >= 0;
    }

    @Override
    @SuppressWarnings("EqualsWrongThing") // It stands for a BitSet.
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof BitSet bits) || bits.cardinality() != cardinality()) {
            return false;
        }
        int bit = nextSetBit(0);
        while (bit >= 0 && bits.get(bit)) {
            bit = nextSetBit(bit + 1);
        }
        return bit < 0;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    public void set(int bit) {
        throw Captured.change();
    }

    public void clear(int bit) {
        throw Captured.change();
    }
}
