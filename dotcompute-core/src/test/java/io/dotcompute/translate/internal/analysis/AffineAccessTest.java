package io.dotcompute.translate.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Listings;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the analyses say of a loop with random affine indices, against running it. */
class AffineAccessTest {
    private static final int TRIALS = 3000;
    private static final String LOOP = """
            b0:
              bool v0 = compare < globalIdX limit
              branch v0 b1 b5
            b1:
              jump b2
            b2:
              int v1 = phi first v8
              bool v2 = compare < v1 bound
              branch v2 b3 b4
            b3:
              int v3 = mul globalIdX p
              int v4 = mul v1 q
              int v5 = add v3 v4
              int v6 = add v5 r
              check_index index v6 a_length
              store a v6 globalIdX
              int v8 = add v1 step
              jump b2
            b4:
              return
            b5:
              return
            """;

    private final Graph graph = Listings.parse(LOOP);
    private final GraphAnalyses analyses = new GraphAnalyses(graph);
    private final Memory array = graph.memories().get(0);

    /** The values of the arguments, and the items that write each element. */
    private record Launch(Grid grid, Map<String, Integer> arguments, NavigableMap<Integer, Set<Integer>> writers) {
        static Launch random(Random random) {
            int items = 1 + random.nextInt(5);
            Map<String, Integer> values = new HashMap<>(Map.of(
                    "limit",
                    random.nextInt(4) == 0 ? items - 1 : items,
                    "first",
                    random.nextInt(3) / 2,
                    "bound",
                    random.nextInt(5),
                    "step",
                    1 + random.nextInt(3) / 2,
                    "p",
                    random.nextInt(6) - 1,
                    "q",
                    random.nextBoolean() ? 1 : random.nextInt(7) - 2,
                    "r",
                    random.nextBoolean() ? 0 : random.nextInt(7) - 2,
                    "a_length",
                    random.nextInt(16)));
            NavigableMap<Integer, Set<Integer>> writers = new TreeMap<>();
            for (int item = 0; item < values.get("limit"); item++) {
                for (int k = values.get("first"); k < values.get("bound"); k += values.get("step")) {
                    writers.computeIfAbsent(
                                    item * values.get("p") + k * values.get("q") + values.get("r"),
                                    unused -> new HashSet<>())
                            .add(item);
                }
            }
            return new Launch(new Grid(1, items, 1, 1, 1, 1, 1, 0), values, writers);
        }

        Range input(Node leaf) {
            return Range.exactly(arguments.get(leaf.detail(Input.class).name()));
        }
    }

    @Test
    void checkIsProvenExactlyWhenEveryIndexFitsIfTheStepIsOne() {
        Node check = graph.nodes().stream()
                .filter(node -> node.op().isCheck())
                .findFirst()
                .orElseThrow();

        assertThat(launches()).allSatisfy(launch -> {
            boolean fits = launch.writers.keySet().stream()
                    .allMatch(index -> index >= 0 && index < launch.arguments.get("a_length"));
            boolean proven = ranges(launch).proves(check);
            assertThat(launch.arguments.get("step") == 1 ? proven == fits : fits || !proven)
                    .isTrue();
        });
    }

    @Test
    void everyIndexLiesInTheComputedRange() {
        assertThat(launches()).allSatisfy(launch -> {
            Range indices = new MemoryEffects(analyses).indices(array, ranges(launch));
            assertThat(launch.writers.keySet()).allMatch(indices::contains);
        });
    }

    @Test
    void elementsReportedAsOverwrittenAreAllWritten() {
        List<Launch> covering =
                launches().filter(launch -> overwritten(launch) > 0).toList();

        assertThat(covering)
                .hasSizeGreaterThan(TRIALS / 50)
                .allSatisfy(launch -> assertThat(launch.writers.subMap(0, overwritten(launch)))
                        .hasSize(overwritten(launch)));
    }

    @Test
    void reportedWritesLieBetweenWhatIsSureAndWhatIsPossible() {
        assertThat(launches().map(this::writes))
                .anyMatch(writes -> !writes.isEmpty() && writes.isDense() && writes.from() > 0)
                .anyMatch(writes -> writes.step() > 1);
        assertThat(launches()).allSatisfy(launch -> {
            Writes writes = writes(launch);
            assertThat(launch.writers.tailMap(0).keySet())
                    .allMatch(
                            at -> at >= writes.from() && at < writes.to() && (at - writes.from()) % writes.step() == 0);
            assertThat(launch.writers.subMap((int) writes.sureFrom(), (int) writes.sureTo()))
                    .hasSize((int) (writes.sureTo() - writes.sureFrom()));
        });
    }

    private Writes writes(Launch launch) {
        return FullOverwriteAnalysis.writes(array, analyses, ranges(launch));
    }

    @Test
    void launchIsOnlyRefusedIfTwoItemsWriteOneElement() {
        DataRaceDetector conflicts = new DataRaceDetector(analyses);
        List<Launch> refused = launches()
                .filter(launch -> refuses(conflicts, launch.grid, launch::input))
                .toList();

        assertThat(refused)
                .hasSizeGreaterThan(TRIALS / 50)
                .allSatisfy(launch -> assertThat(launch.writers.values()).anyMatch(items -> items.size() > 1));
    }

    @Test
    void itemsMayRaiseOneFlagInTwoPlacesButNotGiveItTwoValues() {
        Function<String, DataRaceDetector> storing =
                value -> new DataRaceDetector(new GraphAnalyses(Listings.parse("""
                b0:
                  store flag 0 1
                  store flag 0 VALUE
                  return
                """.replace("VALUE", value))));
        Grid grid = new Grid(1, 8, 1, 1, 1, 1, 1, 0);

        assertThat(refuses(storing.apply("1"), grid, InputRanges.ANY_LAUNCH::of))
                .isFalse();
        assertThat(refuses(storing.apply("2"), grid, InputRanges.ANY_LAUNCH::of))
                .isTrue();
    }

    private static boolean refuses(DataRaceDetector conflicts, Grid grid, Function<Node, Range> inputs) {
        try {
            conflicts.refuseRaces(grid, inputs, memory -> new DataRaceDetector.Region(memory, 0, 100));
            return false;
        } catch (KernelTranslationException refusal) {
            return true;
        }
    }

    private int overwritten(Launch launch) {
        return (int) new MemoryEffects(analyses).overwritten(array, ranges(launch));
    }

    private RangeAnalysis ranges(Launch launch) {
        return new RangeAnalysis(analyses, InputRanges.of(launch.grid, launch::input));
    }

    private static Stream<Launch> launches() {
        Random random = new Random(1);
        return Stream.generate(() -> Launch.random(random)).limit(TRIALS);
    }
}
