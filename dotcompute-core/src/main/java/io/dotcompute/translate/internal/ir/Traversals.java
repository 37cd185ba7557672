package io.dotcompute.translate.internal.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Walks of a directed graph. */
public final class Traversals {
    private Traversals() {}

    /** Where several orders are valid, a node's first successor comes first. */
    public static <T> List<T> reversePostOrder(T root, Function<T, List<T>> successors) {
        record Visit<T>(T node, Deque<T> remaining) {}
        List<T> order = new ArrayList<>();
        Set<T> seen = new HashSet<>(List.of(root));
        Deque<Visit<T>> path = new ArrayDeque<>();
        path.push(new Visit<>(root, new ArrayDeque<>(successors.apply(root))));
        while (!path.isEmpty()) {
            T next = path.element().remaining().pollLast();
            if (next == null) {
                order.add(path.pop().node());
            } else if (seen.add(next)) {
                path.push(new Visit<>(next, new ArrayDeque<>(successors.apply(next))));
            }
        }
        Collections.reverse(order);
        return order;
    }

    /** The roots and all that they lead to, without entering a node that is not allowed. */
    public static <T> Set<T> reachable(Collection<T> roots, Function<T, List<T>> successors, Predicate<T> allowed) {
        Set<T> seen = new LinkedHashSet<>();
        Deque<T> work = new ArrayDeque<>(roots);
        while (!work.isEmpty()) {
            T node = work.remove();
            if (allowed.test(node) && seen.add(node)) {
                work.addAll(successors.apply(node));
            }
        }
        return seen;
    }
}
