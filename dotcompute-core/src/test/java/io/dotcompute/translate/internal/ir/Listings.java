package io.dotcompute.translate.internal.ir;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads what {@link Listing} prints, for kernels on integers. A leaf's name says what it is: {@code globalIdX} is an id,
 * {@code a_length} a length and any other number an int argument; {@code private8} and {@code local8} are arrays of that
 * space and size, and any other array is an {@code int[]} argument.
 */
public final class Listings {
    private static final Position POSITION = new Position("Listed", "kernel", "Listed.java", 1, null, null);
    private static final Pattern LINE = Pattern.compile(" *(?:(\\w+) (v\\d+) = )?(\\w+) ?([^\\[]*?) ?(\\[.*])?");
    private static final Pattern ALLOCATED = Pattern.compile("(private|local)(\\d+)");

    private final Graph graph = new Graph();
    private final Map<String, Block> blocks = new HashMap<>(Map.of("b0", graph.entry()));
    private final Map<String, Node> values = new HashMap<>();
    private final Map<Node, List<String>> operands = new LinkedHashMap<>();

    private Listings() {}

    public static Graph parse(String listing) {
        Listings parser = new Listings();
        Block block = null;
        for (String line : listing.lines().toList()) {
            if (line.endsWith(":")) {
                block = parser.block(line.replace(":", ""));
            } else {
                parser.read(line, block);
            }
        }
        parser.operands.forEach(parser::connect);
        Verifier.verify(parser.graph);
        return parser.graph;
    }

    /** Listing in, listing out. */
    public static String after(Consumer<Graph> pass, String listing) {
        Graph graph = parse(listing);
        pass.accept(graph);
        Verifier.verify(graph);
        return Listing.of(graph);
    }

    private Block block(String label) {
        return blocks.computeIfAbsent(label, unused -> new Block());
    }

    private void read(String text, Block block) {
        Matcher line = LINE.matcher(text);
        assertThat(line.matches()).as(text).isTrue();
        Op op = named(Op.class, line.group(3));
        Deque<String> words = Stream.of(line.group(4).split(" "))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Type type = line.group(1) == null ? Type.VOID : named(Type.class, line.group(1));
        Node node = block.add(new Node(op, type, detail(op, words), List.of()).at(POSITION));
        node.prove(
                line.group(5) == null ? Proof.NONE : line.group(5).contains("launch") ? Proof.AT_LAUNCH : Proof.ALWAYS);
        values.put(line.group(2), node);
        Map<Boolean, List<String>> isLabel =
                words.stream().collect(Collectors.partitioningBy(word -> word.matches("b\\d+")));
        isLabel.get(true).forEach(label -> block.linkTo(block(label)));
        operands.put(node, isLabel.get(false));
    }

    private static Object detail(Op op, Deque<String> words) {
        return switch (op) {
            case COMPARE -> {
                String symbol = words.remove();
                yield Stream.of(Relation.values())
                        .filter(relation -> relation.toString().equals(symbol))
                        .findFirst()
                        .orElseThrow();
            }
            case CHECK_INDEX, CHECK_NOT_ZERO, THROW, BARRIER, GRID_BARRIER ->
                new Fault(named(Fault.Kind.class, words.remove()), POSITION);
            case ATOMIC -> named(AtomicUpdate.class, words.remove());
            default -> null;
        };
    }

    private void connect(Node node, List<String> words) {
        // A constant or a length is a long if it stands beside one.
        boolean wide = !node.is(Op.CONVERT)
                && !node.op().accessesMemory()
                && words.stream().map(values::get).anyMatch(value -> value != null && value.type() == Type.LONG);
        for (String word : words) {
            boolean isArray = node.op().accessesMemory() && node.inputs().isEmpty();
            node.inputs()
                    .add(
                            values.containsKey(word)
                                    ? values.get(word)
                                    : isArray ? array(word) : number(word, wide ? Type.LONG : Type.INT));
        }
    }

    private Node array(String name) {
        Matcher allocated = ALLOCATED.matcher(name);
        values.put(
                name,
                graph.array(
                        allocated.matches()
                                ? Memory.allocated(
                                        name,
                                        named(Memory.Space.class, allocated.group(1)),
                                        ElementType.INT,
                                        Integer.parseInt(allocated.group(2)))
                                : Memory.argument(path(name), ElementType.INT, false)));
        return values.get(name);
    }

    private Node number(String word, Type type) {
        for (ItemQuery.Kind kind : ItemQuery.Kind.values()) {
            if (word.startsWith(kind.javaName())) {
                return graph.item(kind, word.charAt(word.length() - 1) - 'X');
            }
        }
        if (word.matches("-?\\d+")) {
            return graph.constant(type, Long.parseLong(word));
        }
        return graph.input(
                type,
                word.contains("_length")
                        ? new Input.Length(path(word.replaceAll("_.*", "")), word.endsWith("1") ? 1 : 0)
                        : new Input.Scalar(path(word)));
    }

    private static HostPath path(String name) {
        return new HostPath.Argument(0, name);
    }

    private static <E extends Enum<E>> E named(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }
}
