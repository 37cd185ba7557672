package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Node;
import java.util.function.Function;

/** What is known of the inputs, ids and sizes of a launch. */
public interface InputRanges {
    /** What holds for every launch. */
    InputRanges ANY_LAUNCH = leaf -> {
        if (leaf.detail() instanceof ItemQuery query) {
            return query.kind().isId() ? Range.of(0, Integer.MAX_VALUE - 1) : Range.of(1, Integer.MAX_VALUE);
        }
        return leaf.detail() instanceof Input.Scalar
                ? Range.all(leaf.type())
                : Range.of(0, leaf.type().max());
    };

    /**
     * The values that a leaf takes over all items.
     *
     * @param leaf an integer input or item query
     */
    Range of(Node leaf);

    static InputRanges of(Grid grid, Function<Node, Range> inputs) {
        return leaf -> leaf.detail() instanceof ItemQuery query
                ? query.kind().isId() ? Range.of(0, query.extent(grid) - 1L) : Range.exactly(query.extent(grid))
                : inputs.apply(leaf);
    }
}
