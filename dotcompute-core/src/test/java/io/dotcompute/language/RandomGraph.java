package io.dotcompute.language;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Objects that a seed determines. The first two seeds have fewer classes and no nulls, so later calls bring new ones. */
final class RandomGraph {
    enum Colour {
        RED,
        GREEN {
            @Override
            int shade() {
                return 40;
            }
        },
        BLUE;

        int shade() {
            return this == RED ? 1 : 2;
        }
    }

    record Code(int number, String text) {}

    sealed interface Term {
        long value(int x);
    }

    record Literal(long number) implements Term {
        @Override
        public long value(int x) {
            return number + x;
        }
    }

    record Sum(Term left, Term right) implements Term {
        @Override
        public long value(int x) {
            return left.value(x) * 3 + (right == null ? 1 : right.value(x + 1));
        }
    }

    static class Node {
        int id;
        boolean flag;
        byte small;
        char letter;
        float ratio;
        long total;
        Long box;
        Colour colour;
        String text;
        Object any;
        Term term;
        Node next;
        int[] own;
        long[] shared;
        short[][] grid;
        List<Node> links;
        Set<Object> tags;
        Map<Object, Node> index;

        long weight() {
            return small;
        }

        void add(long amount) {
            total += amount;
        }

        /** All that a kernel may write. */
        String state() {
            return Arrays.deepToString(new Object[] {flag, small, (int) letter, ratio, total, own, shared, grid});
        }
    }

    static class Heavy extends Node {
        double mass;

        @Override
        long weight() {
            return Double.doubleToLongBits(mass);
        }

        @Override
        String state() {
            return super.state() + mass;
        }
    }

    static final class Hiding extends Heavy {
        @SuppressWarnings("HidingField")
        long total;

        @Override
        void add(long amount) {
            total -= amount;
        }

        @Override
        String state() {
            return super.state() + " " + total;
        }
    }

    final List<Node> nodes;
    Node chosen;

    private final Random random;
    private final int variety;

    RandomGraph(int seed) {
        random = new Random(seed);
        variety = seed + 1;
        // Many rows are packed on several threads.
        int size = seed == 2 ? 17_000 : seed % 7 == 6 ? 1 : 1 + random.nextInt(60);
        nodes = Stream.generate(() -> this.<Node>oneOf(Node::new, Heavy::new, Hiding::new))
                .limit(size)
                .collect(Collectors.toCollection(ArrayList::new));
        long[][] shared = {new long[0], new long[3], new long[3], new long[70]};
        for (int id = 0; id < size; id++) {
            Node node = nodes.get(id);
            node.id = id;
            node.shared = orNull(shared[random.nextInt(shared.length)]);
            fillValues(node);
            fillReferences(node);
        }
        chosen = node();
    }

    private void fillValues(Node node) {
        node.flag = random.nextBoolean();
        node.small = (byte) random.nextInt();
        node.letter = (char) random.nextInt();
        node.ratio = random.nextBoolean() ? -0f : random.nextFloat();
        node.total = random.nextLong();
        node.box = orNull(random.nextLong());
        node.colour = orNull(colour());
        node.text = orNull(text());
        node.own = orNull(random.ints(random.nextInt(4)).toArray());
        node.grid = orNull(some(() -> orNull(new short[random.nextInt(3)])).toArray(short[][]::new));
        if (node instanceof Heavy heavy) {
            heavy.mass = random.nextGaussian();
        }
    }

    private void fillReferences(Node node) {
        node.any = orNull(key());
        node.term = term(3);
        node.next = orNull(node());
        List<Node> links = some(() -> orNull(node()));
        node.links = oneOf(
                () -> links,
                () -> Collections.unmodifiableList(links),
                () -> new CopyOnWriteArrayList<>(links),
                List::of);
        List<Object> tags = some(this::key);
        node.tags = oneOf(() -> new LinkedHashSet<>(tags), () -> new HashSet<>(tags), Collections::emptySet);
        node.index = oneOf(LinkedHashMap::new, HashMap::new);
        some(() -> orNull(key())).forEach(key -> node.index.put(key, orNull(node())));
    }

    private Node node() {
        return nodes.get(random.nextInt(nodes.size()));
    }

    private Colour colour() {
        return List.of(Colour.values()).get(random.nextInt(3));
    }

    private Term term(int depth) {
        return depth == 0 || random.nextInt(3) == 0
                ? new Literal(random.nextInt())
                : new Sum(term(depth - 1), orNull(term(depth - 1)));
    }

    /** From a small range, so that look-ups both hit and miss. "Aa" and "BB" have one hash code. */
    private Object key() {
        int number = random.nextInt(3);
        String text = new String(List.of("Aa", "BB", "😀").get(number).toCharArray());
        return oneOf(() -> text, () -> number, () -> (long) number, this::colour, () -> new Code(number & 1, text));
    }

    /** Any code points, among them lone surrogates, with enough repeats for strings to match. */
    private String text() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(20) == 0 ? 70 : random.nextInt(5); left > 0; left--) {
            text.appendCodePoint(
                    switch (random.nextInt(6)) {
                        case 0 -> random.nextInt(Character.MAX_CODE_POINT + 1);
                        case 1 -> random.nextInt(0x600);
                        case 2 -> random.nextBoolean() ? 0xD801 : random.nextBoolean() ? 0xDC00 : 0xDC28;
                        default -> "aA \u2003ıİß".charAt(random.nextInt(7));
                    });
        }
        return text.toString();
    }

    private <T> List<T> some(Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(5)).collect(Collectors.toCollection(ArrayList::new));
    }

    private <T> T orNull(T value) {
        return variety > 2 && random.nextInt(5) == 0 ? null : value;
    }

    @SafeVarargs
    private <T> T oneOf(Supplier<? extends T>... choices) {
        return choices[random.nextInt(Math.min(choices.length, variety > 2 ? choices.length : variety))].get();
    }
}
