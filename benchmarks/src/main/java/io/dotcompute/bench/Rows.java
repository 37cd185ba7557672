package io.dotcompute.bench;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every row, in the order of the table. */
final class Rows {
    private Rows() {}

    private static List<Row> all(Pace pace) {
        return Stream.of(
                        KernelRows.rows(),
                        ObjectRows.rows(),
                        GraphRows.rows(),
                        LaunchRows.rows(),
                        RequestRows.rows(),
                        CallerRows.rows(pace),
                        FilterRow.rows(),
                        MemoryRows.rows(),
                        PlacementRows.rows(pace),
                        AlgorithmRows.rows(),
                        MatrixRows.rows(),
                        AccumulationRows.rows(),
                        StoreRows.rows(),
                        StopRows.rows(),
                        SparkRows.rows())
                .flatMap(List::stream)
                .toList();
    }

    /** The rows with these names or in these groups; all of them for no names. */
    static List<Row> select(List<String> names, Pace pace) {
        // A row that is in no pace's list runs only when it is named.
        List<Row> every = Stream.concat(all(Pace.FULL).stream(), Stream.of(StoreRows.tenMillion()))
                .toList();
        for (String name : names) {
            if (every.stream()
                    .noneMatch(row -> row.name().equals(name) || row.group().equals(name))) {
                throw new IllegalArgumentException("No group or row is called " + name);
            }
        }
        Set<String> usual = all(pace).stream().map(Row::name).collect(Collectors.toSet());
        return every.stream()
                .filter(row -> names.contains(row.name())
                        || (usual.contains(row.name()) && (names.isEmpty() || names.contains(row.group()))))
                .toList();
    }

    static Collection<List<Row>> byGroup(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(Row::group, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
