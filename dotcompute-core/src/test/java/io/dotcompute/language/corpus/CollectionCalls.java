package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableRangeMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.Table;
import com.google.common.math.Stats;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.tuple.Pair;

/** Calls on captured collections of the JDK, Guava and Commons Lang. */
final class CollectionCalls {
    private record Item(String code, double price, int stock) {}

    private record Cell(int row, int column) {}

    private static final String[] CODES = {"EUR", "USD", "JPY", "CHF", "Aa", "BB", "€"};

    private CollectionCalls() {}

    private static String code(Sample s) {
        return CODES[s.n() % CODES.length];
    }

    static List<Entry> entries() {
        List<Item> items = List.of(new Item("EUR", 2.5, 30), new Item("USD", -1, 4), new Item("Aa", 7.25, 18));
        List<Integer> sorted = List.of(1, 3, 4, 9, 16, 25, 36);
        Map<String, Double> rates = new ConcurrentHashMap<>(Map.of("EUR", 1.1, "JPY", 0.007, "Aa", 3.0));
        Map<Cell, Long> cells = new HashMap<>(Map.of(new Cell(0, 1), 5L, new Cell(2, 2), 6L, new Cell(3, 0), 7L));
        Map<DayOfWeek, Integer> hours = new EnumMap<>(Map.of(DayOfWeek.MONDAY, 8, DayOfWeek.FRIDAY, 6));
        Set<DayOfWeek> weekend = EnumSet.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
        Set<LocalDate> holidays = Set.of(LocalDate.of(2024, 1, 1), LocalDate.of(2024, 1, 6), LocalDate.of(2024, 2, 2));
        NavigableMap<Integer, Double> tiers = new TreeMap<>(Map.of(0, 0.1, 10, 0.2, 30, 0.45));
        BitSet flags = BitSet.valueOf(new long[] {0x8040_2010_0804_0201L, 5});
        ImmutableList<Item> guavaList = ImmutableList.copyOf(items);
        ImmutableMap<String, Double> guavaMap = ImmutableMap.copyOf(rates);
        ImmutableSet<String> guavaSet = ImmutableSet.of("USD", "BB", "€");
        ImmutableMultiset<String> counts = ImmutableMultiset.of("USD", "EUR", "USD");
        ImmutableListMultimap<String, Integer> lots = ImmutableListMultimap.of("EUR", 1, "EUR", 5, "CHF", 9);
        ImmutableRangeMap<Integer, Double> bands = ImmutableRangeMap.<Integer, Double>builder()
                .put(Range.closedOpen(0, 10), 0.1)
                .put(Range.atLeast(10), 0.3)
                .build();
        Table<String, Integer, Double> table = HashBasedTable.create();
        table.put("EUR", 0, 1.5);
        table.put("USD", 1, 2.5);
        List<Pair<String, Integer>> pairs = List.of(Pair.of("EUR", 2), Pair.of("CHF", 3));
        return List.of(
                real(
                        "List.stream",
                        s -> items.stream()
                                .filter(item -> item.stock > s.n())
                                .mapToDouble(Item::price)
                                .sum()),
                whole("List.subList", s -> sorted.subList(s.n() % 3, 6).indexOf(s.n())),
                whole("Collections.binarySearch", s -> Collections.binarySearch(sorted, s.n())),
                whole(
                        "Collections.max",
                        s -> Collections.max(items, Comparator.comparingDouble(item -> item.price * s.x())).stock),
                real("ConcurrentHashMap.getOrDefault", s -> s.x() * rates.getOrDefault(code(s), 1.0)),
                whole(
                        "Map.get with a record key",
                        s -> Optional.ofNullable(cells.get(new Cell(s.a() & 3, s.b() & 3)))
                                .orElse(-1L)),
                real("Map.entrySet", s -> {
                    double sum = 0;
                    for (Map.Entry<String, Double> rate : rates.entrySet()) {
                        sum += rate.getKey().compareTo(code(s)) * rate.getValue();
                    }
                    return sum;
                }),
                whole("EnumMap and EnumSet", s -> {
                    DayOfWeek day = DayOfWeek.of(1 + s.n() % 7);
                    return weekend.contains(day) ? 0 : hours.getOrDefault(day, 7);
                }),
                whole(
                        "Set.contains of a date",
                        s -> bit(holidays.contains(LocalDate.of(2024, 1, 1).plusDays(s.n())))),
                real("TreeMap.floorEntry", s -> tiers.floorEntry(s.n()).getValue()),
                whole("BitSet.nextSetBit", s -> flags.nextSetBit(2 * s.n())),
                whole("ImmutableList.reverse", s -> guavaList.reverse().get(s.n() % 3).stock),
                real("ImmutableMap.getOrDefault", s -> guavaMap.getOrDefault(code(s), 0.0)),
                whole("ImmutableSet.contains", s -> bit(guavaSet.contains(code(s)))),
                whole("ImmutableMultiset.count", s -> counts.count(code(s))),
                whole("ImmutableListMultimap.get", s -> lots.get(code(s)).size()),
                real("ImmutableRangeMap.get", s -> bands.get(s.n())),
                whole("Table.contains", s -> bit(table.contains(code(s), s.a() & 1))),
                whole("Iterables.indexOf", s -> Iterables.indexOf(items, item -> item.code.equals(code(s)))),
                real("Stats.meanOf a list", s -> Stats.meanOf(sorted) * s.x()),
                whole("ArrayUtils.indexOf", s -> ArrayUtils.indexOf(CODES, items.get(s.n() % 3).code)),
                whole("Pair in a list", s -> pairs.indexOf(Pair.of(code(s), s.a() & 3))));
    }
}
