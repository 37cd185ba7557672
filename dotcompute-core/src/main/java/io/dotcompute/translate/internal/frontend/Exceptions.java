package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.HostExpression;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Makes exceptions and throws them: to a handler in the kernel if one catches them, and else to the launch's caller. */
final class Exceptions {
    private static final Value.Unusable HOST_ONLY = new Value.Unusable(
            "read a field of this exception, which only the host makes", "Keep the value in a local variable");

    private final Translation translation;
    private @Nullable Node itemIndex;

    Exceptions(Translation translation) {
        this.translation = translation;
    }

    /** Translates code whose faults name this index as their item. */
    Value atIndex(Node index, Supplier<Value> code) {
        Node outer = itemIndex;
        itemIndex = index;
        try {
            return code.get();
        } finally {
            itemIndex = outer;
        }
    }

    boolean hasHandlers() {
        return translation.stack.stream().anyMatch(Exceptions::hasHandlers);
    }

    boolean callersHaveHandlers() {
        return translation.stack.stream().skip(1).anyMatch(Exceptions::hasHandlers);
    }

    private static boolean hasHandlers(MethodInliner method) {
        Recursion recursion = method.recursion();
        return !method.handlers().isEmpty() || (recursion != null && recursion.catches());
    }

    private boolean mayBeCaught(Fault.Kind kind) {
        return kind.canBeCaught()
                && translation.stack.stream().anyMatch(method -> {
                    Recursion recursion = method.recursion();
                    return (recursion != null && recursion.catches())
                            || method.handlers().stream()
                                    .anyMatch(
                                            handler -> caughtBy(handler, method).isAssignableFrom(kind.type()));
                });
    }

    private static Class<?> caughtBy(TryCatchBlockNode handler, MethodInliner method) {
        return handler.type == null ? Throwable.class : ClassFiles.resolve(handler.type, method.code.owner);
    }

    void checkIndex(Fault.Kind kind, Node index, Node length) {
        Builder builder = translation.builder;
        if (mayBeCaught(kind)) {
            Node outside = builder.binary(
                    Op.OR, builder.compare(index, Relation.LT, 0), builder.compare(index, Relation.GE, length));
            failIf(outside, kind, "", index, length);
        } else {
            emit(Op.CHECK_INDEX, new Fault(kind, translation.position(), ""), List.of(index, length));
        }
    }

    void checkNotZero(Fault.Kind kind, String text, Node value) {
        if (value.isConstant() || mayBeCaught(kind)) {
            failIf(translation.builder.compare(value, Relation.EQ, 0), kind, text);
        } else {
            emit(Op.CHECK_NOT_ZERO, new Fault(kind, translation.position(), text), List.of(value));
        }
    }

    /** @param details none, or the two numbers that the fault's message may show */
    void failIf(Node test, Fault.Kind kind, String text, Node... details) {
        Fault fault = new Fault(kind, translation.position(), text);
        translation.branches.leaveIf(test, () -> {
            List<Node> longs = Stream.of(details)
                    .map(detail -> translation.builder.convert(detail, Type.LONG))
                    .toList();
            if (!mayBeCaught(kind)) {
                emit(Op.THROW, fault, longs);
                return;
            }
            Value.Instance exception =
                    translation.instances.create(kind.type(), List.of(translation.deferrals.ofFault(fault, longs)));
            raise(exception, false);
        });
    }

    private void emit(Op op, Fault fault, List<Node> inputs) {
        translation.builder.effect(
                op,
                itemIndex == null ? fault : fault.withItem(),
                Stream.concat(inputs.stream(), Stream.ofNullable(itemIndex)).toArray(Node[]::new));
    }

    /**
     * Stands in for a new exception's constructor, which the host runs. It is inlined too if the kernel may see what it
     * does: the fields that it sets or, for the user's own class, its other writes and what it throws.
     */
    void construct(Value.Instance exception, MethodCode constructor, List<Value> arguments) {
        boolean isOutermost = exception.parts().get(Instances.RECIPE) == Value.Null.NULL;
        Node always = translation.references.truth(true);
        List<Value> all = new ArrayList<>(arguments);
        if (isOutermost) {
            Value recipe = translation.deferrals.construction(constructor, arguments.subList(1, arguments.size()));
            all.set(
                    0,
                    translation.instances.whileHolding(
                            exception,
                            () -> translation.instances.write(
                                    exception, Map.of(Instances.RECIPE, always), part -> recipe)));
        }
        boolean hasFields = !Instances.fieldsOf(constructor.owner).isEmpty();
        if (hasFields && !isOutermost) {
            translation.inline(constructor, all);
            return;
        }
        boolean isSeen = translation.problems.isUsers(constructor.owner)
                ? hasHandlers() || !translation.stack.element().isAboutToThrow()
                : hasFields && hasHandlers();
        boolean isInlined = isSeen && translation.attempt(() -> translation.inline(constructor, all)) != null;
        if (hasFields && !isInlined) {
            Map<Integer, Node> fields = new HashMap<>();
            IntStream.range(Instances.RECIPE + 1, exception.parts().size()).forEach(part -> fields.put(part, always));
            translation.instances.write(exception, fields, part -> HOST_ONLY);
        }
    }

    /** Translates {@code athrow}. */
    void throwFromCode(Value thrown) {
        Value calls = translation.frame.deferredCalls;
        Value exception = translation.references.nonNull(thrown);
        raise(
                calls == Value.Null.NULL
                        ? exception
                        : translation.references.select(
                                exception, reference -> translation.deferrals.after(calls, reference)),
                false);
    }

    /** @param fromCaller whether the innermost method has returned, so that the present frame is its caller's */
    void raise(Value thrown, boolean fromCaller) {
        translation.references.forEachCase(thrown, exception -> {
            unwind(exception, fromCaller);
            throw PathEnd.INSTANCE;
        });
    }

    private void unwind(Value.Reference exception, boolean fromCaller) {
        Frame frame = translation.frame;
        for (MethodInliner method :
                translation.stack.stream().skip(fromCaller ? 1 : 0).toList()) {
            for (TryCatchBlockNode handler : method.handlers()) {
                if (translation.references.hasType(exception, caughtBy(handler, method))) {
                    method.catchAt(handler, frame, exception);
                    return;
                }
            }
            frame = requireNonNull(frame.caller);
            Recursion recursion = method.recursion();
            if (recursion != null) {
                if (recursion.catches()) {
                    recursion.exit(frame, Value.Absent.ABSENT, exception);
                    return;
                }
                break;
            }
        }
        Value recipe =
                exception instanceof Value.Instance object ? object.parts().get(Instances.RECIPE) : exception;
        Class<?> type = exception instanceof Value.Instance object ? object.type() : null;
        translation.references.forEachCase(recipe, one -> {
            toHost(one, type);
            throw PathEnd.INSTANCE;
        });
    }

    private void toHost(Value.Reference recipe, @Nullable Class<?> type) {
        if (recipe instanceof Value.Deferred deferred && deferred.operation().fault != null) {
            emit(
                    Op.THROW,
                    deferred.operation().fault,
                    deferred.parts().stream().map(translation::number).toList());
            return;
        }
        RecipeWriter writer = new RecipeWriter(translation);
        HostExpression expression = writer.write(recipe, Throwable.class);
        emit(Op.THROW, Fault.thrown(translation.position(), expression, type), writer.recorded());
    }
}
