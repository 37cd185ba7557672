package io.dotcompute.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The live rows that one filter accepts, in one version of an index. Immutable. */
final class Selection<T> {
    /** From this many words of a mask on, the entries are tested on all cores. */
    private static final int PARALLEL_WORDS = 1024;

    /** It holds no segment, so that a cached selection keeps no deleted entry alive. */
    private record Mask(Object numbering, int count, int liveCount, BitSet rows) {}

    final Predicate<? super T> filter;
    final long version;
    private final List<Mask> masks;

    Selection(Predicate<? super T> filter) {
        this(filter, -1, List.of());
    }

    private Selection(Predicate<? super T> filter, long version, List<Mask> masks) {
        this.filter = filter;
        this.version = version;
        this.masks = masks;
    }

    BitSet mask(int segment) {
        return masks.get(segment).rows;
    }

    long bytes() {
        return masks.stream().mapToLong(mask -> mask.rows.size() / Byte.SIZE).sum();
    }

    /** The selection in a later version. The filter sees only the rows that are new or have been moved. */
    Selection<T> advanceTo(Version<T> later) {
        if (later.number() <= version) {
            return this;
        }
        List<Mask> advanced = new ArrayList<>();
        for (Segment<T> segment : later.segments()) {
            Mask known = masks.stream()
                    .filter(mask -> mask.numbering.equals(segment.numbering()))
                    .findFirst()
                    .orElseGet(() -> new Mask(segment.numbering(), 0, 0, new BitSet()));
            boolean same = known.count == segment.count() && known.liveCount == segment.liveCount();
            advanced.add(same ? known : advance(known, segment));
        }
        return new Selection<>(filter, later.number(), advanced);
    }

    private Mask advance(Mask known, Segment<T> segment) {
        long[] words = new long[(segment.count() + Long.SIZE - 1) / Long.SIZE];
        int firstWord = known.count / Long.SIZE;
        IntStream fresh = IntStream.range(firstWord, words.length);
        (words.length - firstWord < PARALLEL_WORDS ? fresh : fresh.parallel()).forEach(word -> {
            int end = Math.min(segment.count(), (word + 1) * Long.SIZE);
            for (int row = Math.max(known.count, word * Long.SIZE); row < end; row++) {
                if (segment.isLive(row) && filter.test(segment.entry(row))) {
                    words[word] |= 1L << row;
                }
            }
        });
        BitSet rows = BitSet.valueOf(words);
        rows.or(known.rows);
        if (segment.live() != null) {
            rows.and(segment.live());
        }
        return new Mask(segment.numbering(), segment.count(), segment.liveCount(), rows);
    }
}
