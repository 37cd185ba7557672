package io.dotcompute.bench;

import io.dotcompute.kernel.FloatArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Gradient-boosted trees of uneven depth, as node objects and as the arrays that one would flatten them to by hand. */
final class Forest {
    static final int FEATURES = 32;
    private static final int DEEPEST = 10;

    sealed interface Node {
        float predict(FloatArray rows, int start);
    }

    record Leaf(float value) implements Node {
        @Override
        public float predict(FloatArray rows, int start) {
            return value;
        }
    }

    record Split(int feature, float threshold, Node left, Node right) implements Node {
        @Override
        public float predict(FloatArray rows, int start) {
            return (rows.get(start + feature) <= threshold ? left : right).predict(rows, start);
        }
    }

    final List<Node> trees = new ArrayList<>();
    final int[] roots;
    /** Negative for a leaf. */
    final int[] features;
    /** A split's threshold, or a leaf's value. */
    final float[] values;

    final int[] lefts;
    final int[] rights;
    private int flattened;

    Forest(int count) {
        Random random = new Random(1);
        roots = new int[count];
        features = new int[count << (DEEPEST + 1)];
        values = new float[features.length];
        lefts = new int[features.length];
        rights = new int[features.length];
        for (int tree = 0; tree < count; tree++) {
            trees.add(grow(random, 0));
            roots[tree] = flatten(trees.get(tree));
        }
    }

    private static Node grow(Random random, int depth) {
        return depth == DEEPEST || (depth > 3 && random.nextInt(5) == 0)
                ? new Leaf(random.nextFloat(-1, 1))
                : new Split(
                        random.nextInt(FEATURES), random.nextFloat(), grow(random, depth + 1), grow(random, depth + 1));
    }

    private int flatten(Node node) {
        int at = flattened++;
        if (node instanceof Split split) {
            features[at] = split.feature;
            values[at] = split.threshold;
            lefts[at] = flatten(split.left);
            rights[at] = flatten(split.right);
        } else if (node instanceof Leaf leaf) {
            features[at] = -1;
            values[at] = leaf.value;
        }
        return at;
    }
}
