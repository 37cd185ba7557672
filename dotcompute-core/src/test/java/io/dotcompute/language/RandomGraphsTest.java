package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.Snapshot;
import io.dotcompute.language.RandomGraph.Code;
import io.dotcompute.language.RandomGraph.Colour;
import io.dotcompute.language.RandomGraph.Heavy;
import io.dotcompute.language.RandomGraph.Node;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A few kernels on many random graphs, each compared with the plain loop. {@code -Dgraphs=N} sets how many. */
@Tag("slow")
@ParameterizedClass
@EnumSource
record RandomGraphsTest(Backend backend) {
    private static final int SEEDS = Integer.getInteger("graphs", 40);

    interface Reader extends Serializable {
        long read(RandomGraph graph, Node node);
    }

    interface Writer extends Serializable {
        void write(RandomGraph graph, Node node);
    }

    private static long mix(long hash, long value) {
        return hash * 1_000_003 + value;
    }

    private static long mix(long hash, boolean value) {
        return mix(hash, value ? 1 : 2);
    }

    private void checkReads(Reader reader) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomGraph graph = new RandomGraph(seed);
            long[] expected = graph.nodes.stream()
                    .mapToLong(node -> reader.read(graph, node))
                    .toArray();
            long[] live = new long[expected.length];
            backend.forEach(live.length, i -> live[i] = reader.read(graph, graph.nodes.get(i)));
            assertThat(live).as("seed %d", seed).isEqualTo(expected);

            long[] frozen = new long[expected.length];
            try (Snapshot<RandomGraph> snapshot = backend.runtime().snapshot(graph)) {
                spoil(graph);
                backend.forEach(
                        frozen.length,
                        i -> frozen[i] =
                                reader.read(snapshot.get(), snapshot.get().nodes.get(i)));
            }
            assertThat(frozen).as("a snapshot of seed %d", seed).isEqualTo(expected);
        }
    }

    private static void spoil(RandomGraph graph) {
        for (Node node : graph.nodes) {
            writeOwn(graph, node);
            node.next = node;
            node.text = "spoiled";
            node.index.clear();
        }
        graph.chosen = null;
        graph.nodes.clear();
    }

    private void checkWrites(Writer writer) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomGraph expected = new RandomGraph(seed);
            expected.nodes.forEach(node -> writer.write(expected, node));
            RandomGraph actual = new RandomGraph(seed);
            backend.forEach(actual.nodes.size(), i -> writer.write(actual, actual.nodes.get(i)));
            assertThat(actual.nodes.stream().map(Node::state).toList())
                    .as("seed %d", seed)
                    .isEqualTo(expected.nodes.stream().map(Node::state).toList());
        }
    }

    @Test
    void fieldsAndArrays() {
        checkReads((graph, node) -> {
            long hash = mix(mix(node.weight(), node.flag), node.letter);
            hash = mix(mix(hash, Float.floatToIntBits(node.ratio)), node.box == null ? 0 : node.box);
            hash = mix(mix(hash, node.colour == null ? -1 : node.colour.shade()), node.colour == Colour.GREEN);
            hash = mix(hash, node.any instanceof Number number ? number.intValue() : Objects.hashCode(node.any));
            hash = mix(hash, node.own == null ? -1 : IntStream.of(node.own).sum());
            for (int row = 0; node.grid != null && row < node.grid.length; row++) {
                short[] cells = node.grid[row];
                hash = mix(hash, cells == null ? -1 : cells.length == 0 ? 0 : 1 + cells[cells.length - 1]);
            }
            return mix(hash, node.next == null ? 0 : node.next.total);
        });
    }

    @Test
    void identityCyclesAndRecursion() {
        checkReads((graph, node) -> {
            long hash = node.term.value(node.id);
            Node at = node;
            for (int step = 0; step < 9 && at != null; step++, at = at.next) {
                hash = mix(mix(hash, at == graph.chosen), at.shared == node.shared);
                for (Node link : at.links) {
                    hash = mix(hash, link == null ? 0 : link == node ? 1 : link.weight());
                }
            }
            return mix(hash, node.links.indexOf(graph.chosen));
        });
    }

    @Test
    void mapsAndSets() {
        checkReads((graph, node) -> {
            Node found = node.index.get(graph.chosen.any);
            long hash = mix(found == null ? -1 : found.id, node.index.containsKey(new Code(node.id & 1, "BB")));
            hash = mix(mix(hash, node.tags.contains(node.id % 3)), node.tags.isEmpty());
            for (Map.Entry<Object, Node> entry : node.index.entrySet()) {
                hash = mix(mix(hash, node.tags.contains(entry.getKey())), entry.getValue() == null);
            }
            return hash;
        });
    }

    @Test
    void strings() {
        checkReads((graph, node) -> {
            String a = node.text == null ? "none" : node.text;
            String b = node.next == null || node.next.text == null ? a : node.next.text;
            String part = b.substring(b.length() / 2).strip();
            long hash = mix(mix(a.hashCode(), a.compareTo(part)), a.equals(b));
            hash = mix(mix(hash, a.indexOf(part)), a.lastIndexOf(part.isEmpty() ? 'a' : part.codePointAt(0)));
            hash = mix(mix(hash, a.regionMatches(true, 0, b, 0, 2)), a.endsWith(part));
            hash = mix(hash, a.compareToIgnoreCase(b));
            return mix(mix(hash, a.codePoints().sum()), part.codePointCount(0, part.length()));
        });
    }

    private static void writeOwn(RandomGraph graph, Node node) {
        node.flag = !node.flag;
        node.small = (byte) (node.small * 3);
        node.letter = (char) (node.letter - graph.chosen.id);
        node.ratio = -node.ratio;
        if (node instanceof Heavy heavy) {
            heavy.mass /= node.links.size();
        }
        for (int k = 0; node.own != null && k < node.own.length; k++) {
            node.own[k] ^= node.next == null ? k : node.next.id;
        }
        for (int row = 0; node.grid != null && row < node.grid.length; row++) {
            if (node.grid[row] != null && node.grid[row].length > 0) {
                node.grid[row][0] = (short) (node.small - row);
            }
        }
    }

    @Test
    void eachItemWritesItsOwnFieldsAndArrays() {
        checkWrites(RandomGraphsTest::writeOwn);
    }

    @Test
    void itemsAccumulateIntoSharedObjectsAndArrays() {
        checkWrites((graph, node) -> {
            graph.chosen.add(node.id);
            for (Node link : node.index.values()) {
                if (link != null) {
                    link.add(node.small);
                }
            }
            if (node.shared != null && node.shared.length > 0) {
                node.shared[node.id % node.shared.length] += node.letter;
            }
        });
    }
}
