package io.dotcompute.translate.internal.frontend;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Position;
import io.dotcompute.translate.internal.ir.Refusal;
import java.lang.reflect.Constructor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The state of one attempt to translate a kernel, and the parts that work on it. */
final class Translation {
    private static final int MAX_INSTRUCTIONS = 200_000;
    private static final int MAX_DEPTH = 100;

    /** A driver's compiler recurses once for each loop, in part on threads whose stack is not ours to size. */
    private static final int MAX_LOOPS = 512;

    final Graph graph = new Graph();
    final Builder builder = new Builder(graph, new Block());
    final SpecializationGuards guards;
    final ClassInitialization classes;
    final NullHints nullHints;
    final HostValues hostValues = new HostValues(this);
    final Allocations allocations = new Allocations(this);
    final NestedLiterals literals = new NestedLiterals(this);
    final ElementAccess elements = new ElementAccess(this);
    final Records records = new Records(this);
    final PhiBuilder phiBuilder = new PhiBuilder(this);
    final CallResolver calls = new CallResolver(this);
    boolean usesWorkItem;
    private final Deque<MethodInliner> stack = new ArrayDeque<>();
    private Position position;
    private int instructions;
    private int loops;
    private @Nullable Node itemIndex;

    Translation(SpecializationGuards guards, ClassInitialization classes, NullHints nullHints, Position start) {
        this.classes = classes;
        this.guards = guards;
        this.nullHints = nullHints;
        position = start;
    }

    Position position() {
        return position;
    }

    void moveTo(Position next) {
        position = next;
        builder.setPosition(next);
        if (++instructions > MAX_INSTRUCTIONS) {
            throw refuse(
                    "be longer than " + MAX_INSTRUCTIONS + " instructions with its helpers inlined",
                    "Call the large helpers from a loop, or split the kernel");
        }
    }

    void countLoop() {
        if (++loops > MAX_LOOPS) {
            throw refuse(
                    "have more than " + MAX_LOOPS + " loops with its helpers inlined",
                    "Call the helpers from a loop, or split the kernel");
        }
    }

    /** Inlines a method. The result is null if it never returns. */
    @Nullable
    Value inline(MethodCode code, List<Value> arguments) {
        // A helper may be re-entered with other lambdas, as composed functions do, and still end.
        boolean mayEnd = arguments.stream()
                .anyMatch(argument -> argument instanceof Value.Closure || argument instanceof Value.Host);
        if (stack.stream().filter(active -> active.code() == code).count() > (mayEnd ? 8 : 0)
                || stack.size() > MAX_DEPTH) {
            throw refuse(
                    "use recursion, as " + code.owner.getSimpleName() + "." + code.method.name + " does",
                    "Write a loop, with a fixed-size local array if it needs a stack");
        }
        if (code.has(Opcodes.ACC_STATIC) || code.isConstructor()) {
            classes.ensure(code.owner);
        }
        Position caller = position;
        stack.push(new MethodInliner(this, code, stack.isEmpty() ? null : caller));
        try {
            return stack.element().run(arguments);
        } finally {
            stack.pop();
            position = caller;
            builder.setPosition(caller);
        }
    }

    boolean isInLoop() {
        return stack.stream().anyMatch(MethodInliner::isInLoop);
    }

    void check(Op op, Fault.Kind kind, Node... inputs) {
        if (op != Op.CHECK_NOT_ZERO || !inputs[0].isConstant() || inputs[0].isConstant(0)) {
            fault(op, kind, null, null, inputs);
        }
    }

    void raise(Value.Thrown thrown) {
        fault(Op.THROW, Fault.Kind.THROWN, thrown.constructor(), thrown.text());
    }

    private void fault(
            Op op, Fault.Kind kind, @Nullable Constructor<?> constructor, @Nullable String text, Node... inputs) {
        builder.effect(
                op,
                new Fault(kind, position, constructor, text, itemIndex != null),
                Stream.concat(Stream.of(inputs), Stream.ofNullable(itemIndex)).toArray(Node[]::new));
    }

    /** Inlines a method whose faults name its first argument as their item. */
    @Nullable
    Value inlineAtIndex(MethodCode code, List<Value> arguments) {
        Node outer = itemIndex;
        itemIndex = number(arguments.get(0));
        try {
            return inline(code, arguments);
        } finally {
            itemIndex = outer;
        }
    }

    Node number(Value value) {
        if (value instanceof Value.Scalar scalar) {
            return scalar.node();
        }
        throw misuse(value);
    }

    KernelTranslationException refuse(String problem, String remedy) {
        return Refusal.at(position, problem, remedy);
    }

    /** The refusal for a value that is not what an instruction needs. */
    KernelTranslationException misuse(Value value) {
        if (value instanceof Value.Unusable unusable) {
            return refuse(unusable.problem(), unusable.remedy());
        }
        if (value instanceof Value.Literal literal) {
            return allocations.cannotAllocate(literal.type());
        }
        if (value instanceof Value.Null) {
            return refuse("use null here", "Give the variable a real value on every path");
        }
        if (value instanceof Value.Text
                || (value instanceof Value.Host host && CharSequence.class.isAssignableFrom(host.type()))) {
            return refuse("use strings", "Pass the text as a char[] or byte[]");
        }
        String what = value instanceof Value.Host host
                ? "'" + host.path().name() + "', a " + host.type().getSimpleName()
                : "this object";
        return refuse("use " + what + " in this way", "Use primitives, records of them, and arrays of either");
    }
}
