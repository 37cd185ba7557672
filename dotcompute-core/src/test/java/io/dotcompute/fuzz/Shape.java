package io.dotcompute.fuzz;

import io.dotcompute.translate.internal.Grid;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The kinds of kernel, each a rule of the grammar, with the grids that they run on. */
enum Shape {
    LINE(12),
    PLANE(3),
    GROUPS(2),
    SQUARE_GROUPS(1),
    SUB_GROUPS(1),
    STAGES(1);

    private final int share;

    Shape(int share) {
        this.share = share;
    }

    static Shape random(Random random) {
        List<Shape> lots = Stream.of(values())
                .flatMap(shape -> Collections.nCopies(shape.share, shape).stream())
                .toList();
        return lots.get(random.nextInt(lots.size()));
    }

    boolean hasBarriers() {
        return this != LINE && this != PLANE;
    }

    Grid grid(Random random) {
        int local = 4 << random.nextInt(2);
        return switch (this) {
            case LINE -> new Grid(1, 1 + random.nextInt(20), 1, 1, local, 1, 1, 0);
            case PLANE -> new Grid(2, 1 + random.nextInt(6), 1 + random.nextInt(4), 1, 4, 2, 1, 0);
            case GROUPS, STAGES -> new Grid(1, 2 * local, 1, 1, local, 1, 1, 8 * Integer.BYTES);
            case SQUARE_GROUPS -> new Grid(2, 4, 4, 1, 4, 2, 1, 8 * Integer.BYTES);
            case SUB_GROUPS -> new Grid(1, 32, 1, 1, 32, 1, 1, 32 * Integer.BYTES);
        };
    }
}
