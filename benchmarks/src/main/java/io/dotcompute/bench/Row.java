package io.dotcompute.bench;

import java.util.function.Function;

/** One line of the table. Its name is its group's, a dot, and its own. */
record Row(String name, Function<Bench, Outcome> measurement) {
    String group() {
        return name.substring(0, name.indexOf('.'));
    }
}
