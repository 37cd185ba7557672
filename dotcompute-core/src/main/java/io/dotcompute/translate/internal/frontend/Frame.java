package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The variables and operand stack at one point of a method, with those of its callers. A long or double is one entry on
 * the stack. Only the innermost frame is ever changed in place, so paths share their callers' frames.
 */
final class Frame {
    final @Nullable Value[] locals;
    final List<Value> stack;
    final @Nullable Frame caller;

    /** The calls that the host is to make before it makes the exception that this method is about to throw. */
    Value deferredCalls = Value.Null.NULL;

    Frame(int slots, @Nullable Frame caller) {
        this(new Value[slots], new ArrayList<>(), caller);
    }

    private Frame(@Nullable Value[] locals, List<Value> stack, @Nullable Frame caller) {
        this.locals = locals;
        this.stack = stack;
        this.caller = caller;
    }

    Frame copy() {
        Frame copy = new Frame(locals.clone(), new ArrayList<>(stack), caller);
        copy.deferredCalls = deferredCalls;
        return copy;
    }

    Value local(int slot) {
        return requireNonNull(locals[slot]);
    }

    void keepOnly(BitSet live) {
        for (int slot = live.nextClearBit(0); slot < locals.length; slot = live.nextClearBit(slot + 1)) {
            locals[slot] = null;
        }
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

    /** All values, from this frame's first variable on to the outermost frame. A variable that is not live is null. */
    List<@Nullable Value> slots() {
        List<@Nullable Value> slots = new ArrayList<>();
        for (Frame frame = this; frame != null; frame = frame.caller) {
            Collections.addAll(slots, frame.locals);
            slots.addAll(frame.stack);
            slots.add(frame.deferredCalls);
        }
        return slots;
    }

    /** A new frame with these {@link #slots}. It shares the callers' frames that stay as they are. */
    Frame withSlots(List<@Nullable Value> slots) {
        Frame result = withSlots(slots, 0);
        return result == this ? copy() : result;
    }

    private Frame withSlots(List<@Nullable Value> slots, int from) {
        int stackFrom = from + locals.length;
        int end = stackFrom + stack.size();
        Frame outer = caller == null ? null : caller.withSlots(slots, end + 1);
        boolean same = outer == caller && Values.same(slots.get(end), deferredCalls);
        for (int at = from; same && at < end; at++) {
            same = Values.same(slots.get(at), at < stackFrom ? locals[at - from] : stack.get(at - stackFrom));
        }
        if (same) {
            return this;
        }
        Frame result = new Frame(locals.length, outer);
        for (int at = from; at < end; at++) {
            if (at < stackFrom) {
                result.locals[at - from] = slots.get(at);
            } else {
                result.push(requireNonNull(slots.get(at)));
            }
        }
        result.deferredCalls = requireNonNull(slots.get(end));
        return result;
    }

    Frame map(UnaryOperator<Value> change) {
        List<@Nullable Value> slots = slots();
        slots.replaceAll(value -> value == null ? null : change.apply(value));
        return withSlots(slots);
    }
}
