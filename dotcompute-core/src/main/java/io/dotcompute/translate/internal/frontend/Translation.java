package io.dotcompute.translate.internal.frontend;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Position;
import io.dotcompute.translate.internal.ir.Refusal;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The state of one pass over a kernel, and the parts that work on it. */
final class Translation {
    private static final int MAX_INSTRUCTIONS = 200_000;
    private static final int MAX_DEPTH = 150;
    private static final int DEFAULT_STACK_DEPTH = 64;

    /** Calls of one method within each other, each with other kinds of argument, as in a tree of captured objects. */
    private static final int MAX_NESTED_CALLS = 32;

    /** A driver's compiler recurses once for each loop, in part on threads whose stack is not ours to size. */
    private static final int MAX_LOOPS = 512;

    final Hints hints;
    final Sharing sharing;
    final Graph graph;
    final Builder builder;
    final SpecializationGuards guards;
    final ClassInitialization classes;
    final Problems problems = new Problems();
    final Branches branches;
    final References references;
    final ReferenceEquality equality;
    final Rows rows;
    final HostValues hostValues = new HostValues(this);
    final Instances instances = new Instances(this);
    final Allocations allocations = new Allocations(this);
    final GroupArrays groupArrays = new GroupArrays(this);
    final ElementAccess elements = new ElementAccess(this);
    final ObjectArrays objectArrays = new ObjectArrays(this);
    final SplitUpdates splitUpdates = new SplitUpdates(this);
    final Records records = new Records(this);
    final Exceptions exceptions = new Exceptions(this);
    final Deferrals deferrals = new Deferrals(this);
    final ProxyCalls proxies = new ProxyCalls(this);
    final CallResolver calls = new CallResolver(this);

    /** The innermost comes first. */
    final Deque<MethodInliner> stack = new ArrayDeque<>();

    Frame frame = new Frame(0, null);
    boolean usesWorkItem;
    int stackDepth = DEFAULT_STACK_DEPTH;

    private final Map<Site, Integer> activations = new HashMap<>();
    private Position position;
    private int instructions;
    private int loops;
    private int trials;

    Translation(
            SpecializationGuards guards, ClassInitialization classes, Hints hints, Sharing sharing, Position start) {
        this.sharing = sharing;
        this.classes = classes;
        this.guards = guards;
        this.hints = hints;
        graph = hints.graph;
        builder = new Builder(graph, new Block());
        branches = new Branches(this);
        references = new References(this);
        equality = new ReferenceEquality(this);
        rows = new Rows(this);
        position = start;
    }

    Position position() {
        return position;
    }

    /** The instruction that is being translated. */
    Site site() {
        return stack.isEmpty() ? hints.root : stack.element().currentSite();
    }

    void moveTo(Position next) {
        position = next;
        builder.setPosition(next);
        if (++instructions > MAX_INSTRUCTIONS) {
            throw tooLarge(
                    "be longer than " + MAX_INSTRUCTIONS + " instructions with its helpers inlined",
                    "Call the large helpers from a loop, or split the kernel");
        }
    }

    void countLoop() {
        if (++loops > MAX_LOOPS) {
            throw tooLarge(
                    "have more than " + MAX_LOOPS + " loops with its helpers inlined",
                    "Call the helpers from a loop, or split the kernel");
        }
    }

    /** Ends the translation at once. */
    private KernelTranslationException tooLarge(String problem, String remedy) {
        return new KernelTranslationException(Refusal.describe(usersLine(), position, problem, remedy));
    }

    private Position usersLine() {
        return stack.stream()
                .filter(MethodInliner::isUsers)
                .findFirst()
                .map(MethodInliner::currentPosition)
                .orElse(position.inUserCode());
    }

    /** Inlines a method, and gives its result, which is {@link Value.Null} for void. */
    Value inline(MethodCode code, List<Value> arguments) {
        List<MethodInliner> active =
                stack.stream().filter(method -> method.code == code).toList();
        for (MethodInliner earlier : active) {
            if (earlier.takesAllOf(arguments)) {
                return earlier.callAgain(arguments);
            }
        }
        if (active.size() >= MAX_NESTED_CALLS) {
            throw tooLarge(
                    "recurse more than " + MAX_NESTED_CALLS + " deep through objects, or build a growing structure, as "
                            + code.owner.getSimpleName() + "." + code.method.name + " does",
                    "Keep the nodes in arrays, and pass their indices");
        }
        if (stack.size() >= MAX_DEPTH) {
            throw tooLarge("make calls more than " + MAX_DEPTH + " deep", "Shorten the chain of calls");
        }
        if (code.has(Opcodes.ACC_STATIC)) {
            classes.ensure(code.owner);
        }
        Site call = site().child(code);
        Site activation = call.child(activations.merge(call, 1, Integer::sum));
        Position caller = position;
        MethodInliner method = new MethodInliner(this, code, activation, stack.isEmpty() ? null : caller);
        stack.push(method);
        try {
            return method.run(arguments);
        } finally {
            stack.pop();
            position = caller;
            builder.setPosition(caller);
        }
    }

    /** The recursive methods that are under way, the innermost first. */
    List<Recursion> recursions() {
        return stack.stream()
                .flatMap(method -> Stream.ofNullable(method.recursion()))
                .toList();
    }

    /** Whether an item may pass this place more than once. */
    boolean isRepeated() {
        return stack.stream().anyMatch(method -> method.isInLoop() || method.recursion() != null);
    }

    /** Translates code, or leaves no trace of it and gives null if it has a problem. */
    @Nullable
    Value attempt(Supplier<Value> code) {
        Block before = builder.block();
        Block start = new Block();
        Frame original = frame;
        int loopsBefore = loops;
        int arraysBefore = allocations.count();
        frame = original.copy();
        builder.continueIn(start);
        trials++;
        boolean kept = true;
        try {
            return code.get();
        } catch (Problem problem) {
            kept = false;
            frame = original;
            loops = loopsBefore;
            allocations.forgetSince(arraysBefore);
            builder.continueIn(before);
            return null;
        } finally {
            trials--;
            if (kept) {
                new Builder(graph, before).jump(start);
            }
        }
    }

    /** Notes a problem at the user's own line, or passes it on to the caller whose line that is. */
    void report(Problem problem) {
        if (trials > 0 || (!stack.isEmpty() && !stack.element().isUsers())) {
            throw problem;
        }
        problems.add(problem, stack.isEmpty() ? problem.at.inUserCode() : usersLine());
    }

    /** Stands in for the result of refused code, so that the problems after it are found too. */
    Value placeholder(Class<?> type) {
        ElementType primitive = ElementType.ofPrimitive(type);
        return primitive == null
                ? Value.Unusable.REPORTED
                : new Value.Scalar(builder.get(new Variable(Type.of(primitive), null, List.of())));
    }

    Node number(Value value) {
        if (value instanceof Value.Scalar scalar) {
            return scalar.node();
        }
        throw misuse(value);
    }

    /** A test as the int that bytecode has for a boolean. */
    Value booleanOf(Node test) {
        return new Value.Scalar(builder.select(test, graph.constant(1), graph.constant(0)));
    }

    Problem refuse(String problem, String remedy) {
        return new Problem(position, problem, remedy, false);
    }

    /** For a problem whose remedy is the caller's, even if it lies in a library's code. */
    Problem refuseCaller(String problem, String remedy) {
        return new Problem(position, problem, remedy, true);
    }

    /** The refusal for a value that is not what an instruction needs. */
    RuntimeException misuse(Value value) {
        if (value == Value.Absent.ABSENT) {
            return PathEnd.INSTANCE;
        }
        if (value instanceof Value.Unusable unusable) {
            return refuseCaller(unusable.problem(), unusable.remedy());
        }
        if (value instanceof Value.Deferred) {
            return refuse(
                    "build strings, except for the message of an exception", "Build them before or after the launch");
        }
        String what = value instanceof Value.Host host
                ? "'" + host.path().name() + "', a " + host.type().getSimpleName() + ","
                : value instanceof Value.Row row
                        ? "'" + row.place().name() + "', a " + row.type().getSimpleName() + ","
                        : "this object";
        return refuse("use " + what + " in this way", "Work the value out before the launch, and capture it");
    }
}
