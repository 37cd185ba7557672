package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variables and operand stack at one point of a method. A long or double is one entry on the stack. */
final class Frame {
    final @Nullable Value[] locals;
    final List<Value> stack;

    Frame(int slots) {
        this(new Value[slots], new ArrayList<>());
    }

    private Frame(@Nullable Value[] locals, List<Value> stack) {
        this.locals = locals;
        this.stack = stack;
    }

    Frame copy() {
        return new Frame(locals.clone(), new ArrayList<>(stack));
    }

    Value local(int slot) {
        return requireNonNull(locals[slot]);
    }

    void push(Value value) {
        stack.add(value);
    }

    void push(Node node) {
        stack.add(new Value.Scalar(node));
    }

    Value pop() {
        return stack.remove(stack.size() - 1);
    }

    /** The deepest comes first. */
    List<Value> pop(int count) {
        List<Value> top = stack.subList(stack.size() - count, stack.size());
        List<Value> values = new ArrayList<>(top);
        top.clear();
        return values;
    }

    List<Value> popSlots(int slots) {
        int count = 0;
        for (int taken = 0; taken < slots; count++) {
            taken += stack.get(stack.size() - 1 - count).isWide() ? 2 : 1;
        }
        return pop(count);
    }

    /**
     * Inserts a copy of the top {@code slots} below the next {@code skipped} slots, as the {@code dup} instructions do.
     */
    void duplicate(int slots, int skipped) {
        List<Value> top = popSlots(slots);
        List<Value> under = popSlots(skipped);
        stack.addAll(top);
        stack.addAll(under);
        stack.addAll(top);
    }

    /** Updates every reference to an object under construction. */
    void update(Object identity, Value object) {
        stack.replaceAll(value -> has(value, identity) ? object : value);
        for (int slot = 0; slot < locals.length; slot++) {
            if (has(locals[slot], identity)) {
                locals[slot] = object;
            }
        }
    }

    private static boolean has(@Nullable Value value, Object identity) {
        return (value instanceof Value.Struct struct && struct.identity() == identity)
                || (value instanceof Value.Thrown thrown && thrown.identity() == identity);
    }
}
