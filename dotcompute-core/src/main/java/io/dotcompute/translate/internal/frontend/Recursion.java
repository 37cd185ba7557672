package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Subroutine;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A method that calls itself, directly or not. It is translated once, as a {@link Subroutine}. A call hands back its result,
 * what it threw, and the new state of the objects in its arguments that it may write.
 */
final class Recursion {
    private static final int RESULT = 0;
    private static final int THROWN = 1;
    private static final int FIRST_OBJECT = 2;

    private static final Value.Unusable LOCAL_ARRAY = new Value.Unusable(
            "return an array that a recursive method has made", "Make the array before the first call, and pass it in");

    /** Variables that each opening of the same hints finds again, in the same order. */
    private final class Variables implements CarriedValues.Storage {
        private final Map<List<Object>, Variable> variables;
        private final Map<Node, Variable> read = new HashMap<>();
        private final boolean setsFirst;

        Variables(Map<List<Object>, Variable> variables, boolean setsFirst) {
            this.variables = variables;
            this.setsFirst = setsFirst;
        }

        @Override
        public Node open(Node first) {
            Variable variable = variables.computeIfAbsent(
                    List.of(read.size(), first.type(), first.targets()),
                    unused -> new Variable(first.type(), null, first.targets()));
            if (setsFirst) {
                Builder.before(translation.graph, requireNonNull(entrance)).set(variable, first);
            }
            Node node = builder.get(variable);
            read.put(node, variable);
            return node;
        }

        @Override
        public void carry(Node opened, Node next) {
            builder.set(requireNonNull(read.get(opened)), next);
        }
    }

    final Site site;
    final Subroutine subroutine;

    private final Translation translation;
    private final Builder builder;
    private final MethodInliner method;
    private final Runnable onExit;
    private final Predicate<Object> madeInside;
    private final int arraysBefore;
    private final boolean catches;
    private final Frame outside;
    private final Block entry = new Block();
    private final CarriedValues parameters;
    private final Map<List<Object>, Variable> results = new HashMap<>();
    private final List<Branches.Edge> exits = new ArrayList<>();
    private List<Value> opened = List.of();
    private List<Value> objects = List.of();
    private @Nullable Node entrance;

    /** @param onExit called when the code that follows is the caller's again */
    Recursion(Translation translation, MethodInliner method, Site site, Runnable onExit) {
        this.translation = translation;
        this.method = method;
        this.site = site;
        this.onExit = onExit;
        builder = translation.builder;
        madeInside = translation.instances.madeFromNow();
        arraysBefore = translation.allocations.count();
        outside = translation.frame;
        catches = site.catches || translation.exceptions.callersHaveHandlers();
        subroutine = new Subroutine(
                translation.stackDepth,
                new Fault(Fault.Kind.STACK_LIMIT, translation.position(), Integer.toString(translation.stackDepth)));
        parameters = new CarriedValues(translation, site.carried, new Variables(new HashMap<>(), true), madeInside);
    }

    /** Whether an exception must be handed back, since some caller may catch it. */
    boolean catches() {
        return catches;
    }

    /** Translates the first call. */
    Value run(List<Value> arguments, Function<List<Value>, Value> body) {
        entrance = builder.effect(Op.ENTER, subroutine);
        builder.jump(entry);
        builder.continueIn(entry);
        opened = parameters.open(new ArrayList<@Nullable Value>(arguments), new BitSet()).stream()
                .map(Objects::requireNonNull)
                .toList();
        objects = writtenObjects(opened);
        translation.frame = new Frame(0, null);
        objects.forEach(translation.frame::push);
        try {
            Value result = body.apply(opened);
            exit(translation.frame, result, Value.Null.NULL);
        } catch (PathEnd ended) {
            // It only ever throws.
        }
        handBack();
        builder.effect(Op.LEAVE, subroutine);
        onExit.run();
        translation.frame = outside;
        return takeResult(true);
    }

    /** @param frame the one below the method's own, which holds the written objects */
    void exit(Frame frame, Value result, Value thrown) {
        translation.frame = frame.copy();
        translation.frame.stack.addAll(0, List.of(result, thrown));
        exits.add(translation.branches.here());
    }

    private void handBack() {
        translation.branches.join(exits);
        List<@Nullable Value> values = new ArrayList<>(translation.frame.stack);
        UnaryOperator<Value> withoutOwnArrays =
                Values.rewriting(reference -> ownArraysIn(reference).isEmpty() ? reference : LOCAL_ARRAY);
        values.replaceAll(value -> withoutOwnArrays.apply(requireNonNull(value)));
        CarriedValues returned =
                new CarriedValues(translation, site.returned, new Variables(results, false), madeInside);
        returned.open(Collections.nCopies(values.size(), Value.Absent.ABSENT), new BitSet());
        returned.close(values);
    }

    private List<Memory> ownArraysIn(Value.Reference reference) {
        return reference.origins().stream()
                .flatMap(origin -> origin.source() instanceof Memory memory ? Stream.of(memory) : Stream.empty())
                .filter(memory -> translation.allocations.isSince(memory, arraysBefore))
                .toList();
    }

    /** Translates a call from within. */
    Value call(List<Value> arguments) {
        List<MethodInliner> between = new ArrayList<>();
        for (MethodInliner active : translation.stack) {
            between.add(active);
            if (active == method) {
                break;
            }
        }
        List<Recursion> inner = translation.recursions().stream()
                .takeWhile(recursion -> recursion != this)
                .toList();
        boolean isTail = inner.isEmpty()
                && between.stream().allMatch(MethodInliner::isAtTailCall)
                && ownArrays(new ArrayList<>(arguments)).isEmpty()
                && writesSameObjects(arguments);
        if (!isTail) {
            learnFromCall(between, inner, arguments);
        }
        Map<Integer, Value> known = Map.copyOf(site.carried);
        parameters.close(new ArrayList<>(arguments));
        if (site.carried.entrySet().stream()
                .anyMatch(hint -> !Values.same(hint.getValue(), known.get(hint.getKey())))) {
            forgetResults();
        }
        if (isTail) {
            builder.jump(entry);
            throw PathEnd.INSTANCE;
        }
        builder.effect(Op.INVOKE, subroutine);
        return takeResult(false);
    }

    /** The written objects lie at other places once the parameters have changed. */
    private void forgetResults() {
        site.returned.keySet().removeIf(slot -> slot >= FIRST_OBJECT);
    }

    private void learnFromCall(List<MethodInliner> between, List<Recursion> inner, List<Value> arguments) {
        if (!site.catches
                && (between.stream().anyMatch(active -> !active.handlers().isEmpty())
                        || inner.stream().anyMatch(Recursion::catches))) {
            site.catches = true;
            translation.hints.learned(!catches);
        }
        List<@Nullable Value> live = translation.frame.slots();
        live.addAll(arguments);
        inner.forEach(recursion -> live.addAll(recursion.outside.slots()));
        for (Memory memory : ownArrays(live)) {
            Site owner = translation.hints.perLevel.putIfAbsent(memory, site);
            translation.hints.learned(owner == null);
            if (owner != null && owner != site) {
                throw translation.refuse(
                        "keep a local array during the calls of two recursive methods",
                        "Make the array before the first call, and pass it in");
            }
        }
    }

    private List<Memory> ownArrays(List<@Nullable Value> values) {
        return Values.arraysIn(values).stream()
                .flatMap(array -> ownArraysIn(array).stream())
                .toList();
    }

    /** A tail call may only replace this one if it hands back the same objects. */
    private boolean writesSameObjects(List<Value> arguments) {
        List<Value> passed = writtenObjects(arguments);
        return passed.size() == objects.size()
                && IntStream.range(0, passed.size())
                        .allMatch(at -> passed.get(at) instanceof Value.Instance a
                                && objects.get(at) instanceof Value.Instance b
                                && a.number(Value.Instance.ID) == b.number(Value.Instance.ID));
    }

    void noteWrite(Value.Instance target, Set<Integer> parts) {
        if (target.origins().stream().anyMatch(origin -> origin.earlier() || !madeInside.test(origin.source()))
                && site.written
                        .computeIfAbsent(target.kind(), unused -> new TreeSet<>())
                        .addAll(parts)) {
            translation.hints.learned(true);
            forgetResults();
        }
    }

    /** Each is null where the way to it leads through a case that does not hold. */
    private List<Value> writtenObjects(List<Value> values) {
        List<Value> found = new ArrayList<>();
        values.forEach(value -> findWritten(value, translation.references.truth(true), found));
        return found;
    }

    private void findWritten(Value value, Node reached, List<Value> found) {
        for (Value.Reference reference : site.written.isEmpty() ? List.<Value.Reference>of() : value.cases()) {
            if (!(reference instanceof Value.Deferred)) {
                Node holds = builder.binary(
                        Op.AND,
                        reached,
                        translation.references.is(value, other -> other.kind().equals(reference.kind())));
                if (site.written.containsKey(reference.kind())) {
                    found.add(Merger.select(translation, holds, reference, Value.Null.NULL));
                }
                reference.parts().forEach(part -> findWritten(part, holds, found));
            }
        }
    }

    private Value takeResult(boolean isFirstCall) {
        List<Value> values = new CarriedValues(translation, site.returned, new Variables(results, false), madeInside)
                .open(Collections.nCopies(FIRST_OBJECT + objects.size(), Value.Absent.ABSENT), new BitSet()).stream()
                        .map(Objects::requireNonNull)
                        .map(Values.rewriting(this::mayBeCallers))
                        .toList();
        values.subList(FIRST_OBJECT, values.size()).forEach(this::copyBack);
        Value thrown = values.get(THROWN);
        if (thrown != Value.Null.NULL && thrown != Value.Absent.ABSENT) {
            translation.branches.leaveIf(
                    builder.not(translation.references.isNull(thrown)),
                    () -> translation.exceptions.raise(
                            translation.references.only(thrown, reference -> reference != Value.Null.NULL),
                            isFirstCall));
        }
        if (values.get(RESULT) == Value.Absent.ABSENT) {
            throw PathEnd.INSTANCE;
        }
        return values.get(RESULT);
    }

    /** An object that was made at another level may be one that this level has made, and passed down. */
    private Value mayBeCallers(Value.Reference reference) {
        Set<Value.Origin> origins = new LinkedHashSet<>(reference.origins());
        reference.origins().stream()
                .filter(origin -> origin.earlier() && translation.instances.hasMadeAny(origin.source()))
                .forEach(origin -> origins.add(new Value.Origin(origin.source(), false)));
        return reference.with(reference.parts(), origins);
    }

    private void copyBack(Value value) {
        for (Value.Reference reference : value.cases()) {
            Set<Integer> written = site.written.get(reference.kind());
            if (reference instanceof Value.Instance object && written != null) {
                Node holds =
                        translation.references.is(value, other -> other.kind().equals(object.kind()));
                Map<Integer, Node> parts = new TreeMap<>();
                written.forEach(part -> parts.put(part, holds));
                translation.instances.write(object, parts, object.parts()::get);
            }
        }
    }
}
