package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.util.LinkedCaseInsensitiveMap;

/** Look-ups in captured maps and sets, and loops over them. */
@ParameterizedClass
@EnumSource
record CollectionsTest(Backend backend) {
    record Key(TimeUnit unit, long amount, String label) {}

    private void assertRefused(String problem, Class<? extends RuntimeException> type, ItemKernel kernel) {
        assertThatExceptionOfType(type)
                .isThrownBy(() -> backend.forEach(1, kernel))
                .withMessageContaining(problem);
    }

    @Test
    void eachKindOfMapIsLookedUpByString() {
        Map<String, Integer> some = Map.of("Aa", 1, "BB", 2, "", 3, "\ud83d\ude00", 4);
        String[] keys = {"Aa", "BB", "C#", "", "\ud83d\ude00", "x"};
        for (Map<String, Integer> map : List.<Map<String, Integer>>of(
                some,
                new HashMap<>(some),
                Collections.unmodifiableMap(new TreeMap<>(some)),
                new ConcurrentHashMap<>())) {
            backend.checkEach(keys.length, i -> map.getOrDefault(keys[i], -1) * 10L + map.size());
        }
    }

    @Test
    void keysAreBoxesEnumsAndRecords() {
        HashMap<Long, double[]> byNumber = new HashMap<>();
        Map<TimeUnit, Integer> byUnit = new EnumMap<>(Map.of(TimeUnit.DAYS, 7, TimeUnit.SECONDS, 9));
        Set<Key> known = new HashSet<>();
        List<TimeUnit> units = List.of(TimeUnit.values());
        for (long k = 0; k < 500; k += 3) {
            byNumber.put(k << 31, k % 2 == 0 ? null : new double[] {k});
            known.add(new Key(units.get((int) k % 7), k, k % 2 == 0 ? "even" : null));
        }
        backend.checkLongs(600, i -> {
            double[] found = byNumber.get((long) i << 31);
            TimeUnit unit = units.get(i % 7);
            return new long[] {
                found == null ? -1 : (long) found[0],
                byNumber.containsKey((long) i << 31) ? 1 : 0,
                byUnit.containsKey(unit) ? byUnit.get(unit) : byUnit.get(TimeUnit.DAYS) + 1,
                known.contains(new Key(unit, i, i % 4 == 0 ? "even" : null)) ? 1 : 0
            };
        });
    }

    @Test
    void loopsKeepTheCollectionsOrder() {
        Map<Integer, List<Short>> map = new LinkedHashMap<>();
        IntStream.of(9, 2, 5).forEach(key -> map.put(key, Collections.nCopies(key, (short) -key)));
        Set<Character> set = new TreeSet<>(List.of('z', 'a'));
        Deque<Float> queue = new ArrayDeque<>(List.of(2f, 1f));
        backend.checkEach(3, i -> {
            long hash = map.values().stream().mapToInt(List::size).sum()
                    + set.stream().filter(letter -> letter > 97 + i).count()
                    + map.get(9).subList(i, 4).size()
                    + map.get(5).indexOf((short) (-4 - i));
            for (Map.Entry<Integer, List<Short>> entry : map.entrySet()) {
                hash = hash * 31 + entry.getKey() + entry.getValue().get(i % 2);
            }
            for (List<Short> values : map.values()) {
                hash = hash * 31 + values.hashCode();
            }
            for (char letter : set) {
                hash = hash * 31 + letter + (map.keySet().contains(i) ? 1 : 0);
            }
            for (float value : queue) {
                hash = hash * 31 + (long) value;
            }
            return hash;
        });
    }

    @Test
    void aBitSetIsRead() {
        BitSet bits = BitSet.valueOf(new long[] {5, -1, 0, 1L << 63});
        backend.checkLongs(300, i -> new long[] {
            bits.get(i) ? 1 : 0,
            bits.nextSetBit(i),
            bits.nextClearBit(i),
            bits.previousSetBit(i - 1),
            bits.cardinality(),
            bits.length()
        });
    }

    @Test
    void aNullKeyIsRejectedAsTheMapRejectsIt() {
        for (Map<String, Integer> map : List.of(Map.of("a", 1), Collections.<String, Integer>singletonMap(null, 2))) {
            long[] out = new long[2];
            Throwable thrown = catchThrowable(() ->
                    backend.forEach(2, i -> out[i] = map.containsKey(i == 0 ? "a" : null) ? 1 : 2));
            if (map.containsValue(1)) {
                assertThat(thrown).isInstanceOf(NullPointerException.class);
            } else {
                assertThat(out).containsExactly(2, 1);
            }
        }
    }

    @Test
    void aSortedMapIsSearchedByOrder() {
        NavigableMap<String, Integer> map = new TreeMap<>(Map.of("b", 1, "d", 2, "dd", 3));
        String[] keys = {"", "b", "c", "d", "dd", "e"};
        backend.checkLongs(keys.length, i -> new long[] {
            Objects.hashCode(map.lowerKey(keys[i])),
            Objects.hashCode(map.floorKey(keys[i])),
            Objects.hashCode(map.ceilingKey(keys[i])),
            Objects.hashCode(map.higherKey(keys[i])),
            Objects.hashCode(map.lowerEntry(keys[i])),
            Objects.hashCode(map.floorEntry(keys[i])),
            Objects.hashCode(map.ceilingEntry(keys[i])),
            Objects.hashCode(map.higherEntry(keys[i])),
            map.firstEntry().getValue() * 10L + map.lastEntry().getValue()
        });
    }

    @Test
    void capturedEntriesAreRead() {
        List<Map.Entry<String, Integer>> entries = new ArrayList<>(new HashMap<>(Map.of("a", 1)).entrySet());
        entries.add(Map.entry("bb", 2));
        entries.add(new AbstractMap.SimpleImmutableEntry<>("ccc", 3) {
            @Override
            public Integer getValue() {
                return super.getValue() + 100;
            }
        });
        backend.checkEach(
                3,
                i -> entries.get(i).getKey().length() * 1000L + entries.get(i).getValue());
    }

    /** A list that takes numbers of either sign to be equal. */
    private static final class Magnitudes extends AbstractList<Integer> {
        @Override
        public Integer get(int index) {
            return 2 * index;
        }

        @Override
        public int size() {
            return 3;
        }

        @Override
        public boolean contains(Object wanted) {
            return indexOf(Math.abs((Integer) wanted)) >= 0;
        }
    }

    @Test
    @SuppressWarnings("UndefinedEquals")
    void equalityIsTheCollectionsOwn() {
        List<Integer> magnitudes = new Magnitudes();
        Map<Integer, Integer> map = Map.of(1, 2);
        List<Integer> two = List.of(2);
        BitSet[] bits = Stream.of(5L, 5L, 6L, 7L, 0L)
                .map(word -> BitSet.valueOf(new long[] {word}))
                .toArray(BitSet[]::new);
        backend.checkLongs(bits.length, i -> new long[] {
            magnitudes.contains(-i) ? 1 : 0,
            map.values().equals(two) ? 1 : 0,
            bits[0].equals(bits[i]) ? 1 : 0,
            bits[i].hashCode()
        });
    }

    @Test
    void lookUpsThatACopyWouldAnswerOtherwiseAreRefused() {
        int[] out = new int[1];
        TreeMap<String, Integer> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, Integer> descending = anyCase.descendingMap();
        Map<String, Integer> wrapped =
                Collections.synchronizedMap(Collections.unmodifiableMap(new LinkedCaseInsensitiveMap<>()));
        Collection<String> keys = Collections.unmodifiableCollection(anyCase.keySet());
        List<Integer> shifted = new ArrayList<>(List.of(1)) {
            @Override
            public Integer get(int index) {
                return super.get(index) + 1;
            }
        };
        assertRefused("with a comparator", IllegalArgumentException.class, i -> out[i] = descending.get("a"));
        assertRefused("of LinkedCaseInsensitiveMap", IllegalArgumentException.class, i -> out[i] = wrapped.get("a"));
        assertRefused(
                "Collection.contains", KernelTranslationException.class, i -> out[i] = keys.contains("a") ? 1 : 0);
        assertRefused("ArrayList.get", KernelTranslationException.class, i -> out[i] = shifted.get(i));
    }

    @Test
    void whatCannotBeKeptIsRefusedByName() {
        int[] out = new int[1];
        Map<String, Integer> anyCase = Collections.unmodifiableMap(new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
        IdentityHashMap<String, Integer> identities = new IdentityHashMap<>();
        List<Integer> list = new ArrayList<>(List.of(1));
        Map<Integer, Integer> map = new HashMap<>(Map.of(1, 2));
        assertRefused(
                "'anyCase' is a UnmodifiableMap with a comparator",
                IllegalArgumentException.class,
                i -> out[i] = anyCase.get("a"));
        assertRefused(
                "'identities' is a IdentityHashMap", IllegalArgumentException.class, i -> out[i] = identities.size());
        assertRefused("change a collection", KernelTranslationException.class, i -> list.add(i));
        assertRefused("change a collection", KernelTranslationException.class, i -> list.set(i, 2));
        assertRefused("change a collection", KernelTranslationException.class, i -> map.merge(i, 1, Integer::sum));
        assertRefused("change a collection", KernelTranslationException.class, i -> map.remove(i));
    }
}
