package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.frontend.ClassFiles;
import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.Proxies;
import io.dotcompute.translate.internal.jdk.Views;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * What could change in a graph of objects, as it was at one moment. Which fields a kernel will use is not known then, so it
 * keeps them all. Safe from many threads.
 */
final class FrozenGraph {
    private static final Object UNCHANGEABLE = new Object();
    private static final int BYTES_PER_OBJECT = 48;
    private static final int NAMED_STEPS = 12;

    /** What is no part of a model, and may lead to a whole application. */
    private static final List<Class<?>> NOT_DATA =
            List.of(AutoCloseable.class, ClassLoader.class, Logger.class, Thread.class);

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.<Class<?>>iterate(type, each -> each != null && !ClassFiles.isJdk(each), Class::getSuperclass)
                    .flatMap(each -> Stream.of(each.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
                    .toList();
        }
    };

    /** @param step a field's name, an index, or null */
    private record Visit(
            Object object, @Nullable Visit from, @Nullable Object step) {
        String path() {
            List<String> steps = Stream.iterate(this, Objects::nonNull, Visit::from)
                    .filter(visit -> visit.step != null)
                    .limit(NAMED_STEPS + 1)
                    .map(visit -> visit.step instanceof Integer ? "[" + visit.step + "]" : "." + visit.step)
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.reverse(steps);
            return (steps.size() > NAMED_STEPS ? "root.." : "root") + String.join("", steps);
        }
    }

    /** Stands for a view or a target that could not be had. That matters only to a kernel that uses it. */
    private record Failure(RuntimeException cause) {}

    final Object root;
    /** For an array its copy, and for an object the values of its {@link #FIELDS}. */
    private final IdentityHashMap<Object, Object> contents = new IdentityHashMap<>();

    /** For a collection its view, and for a proxy its target, or else a {@link Failure}. */
    private final IdentityHashMap<Object, Object> views = new IdentityHashMap<>();

    FrozenGraph(Object root) {
        this.root = root;
        HeapBudget budget = new HeapBudget();
        Deque<Visit> waiting = new ArrayDeque<>();
        List<Object> numbers = new ArrayList<>();
        offer(root, null, null, waiting);
        while (!waiting.isEmpty()) {
            Visit visit = waiting.pop();
            budget.reserve(BYTES_PER_OBJECT, visit::path);
            if (visit.object.getClass().isArray()) {
                freezeArray(visit, waiting, budget, numbers);
            } else {
                freezeObject(visit, waiting);
            }
        }
        // Last, since originals that take half of the heap leave no room to copy until the budget is reached.
        numbers.forEach(array -> contents.put(array, PackedColumn.resized(array, Array.getLength(array))));
    }

    private void offer(@Nullable Object object, @Nullable Visit from, @Nullable Object step, Deque<Visit> waiting) {
        if (object != null && isData(object, from == null) && contents.putIfAbsent(object, UNCHANGEABLE) == null) {
            waiting.push(new Visit(object, from, step));
        }
    }

    private static boolean isData(Object object, boolean isRoot) {
        Class<?> type = object.getClass();
        return type != String.class
                && (type.isArray()
                        || type == Optional.class
                        || Views.modelOf(type) != null
                        || !(ClassFiles.isJdk(type)
                                || (!isRoot && NOT_DATA.stream().anyMatch(other -> other.isInstance(object)))));
    }

    private void freezeArray(Visit visit, Deque<Visit> waiting, HeapBudget budget, List<Object> numbers) {
        int length = Array.getLength(visit.object);
        budget.reserve(
                (long) length * HeapBudget.bytesOf(visit.object.getClass().getComponentType()), visit::path);
        if (!(visit.object instanceof Object[] original)) {
            numbers.add(visit.object);
            return;
        }
        Object[] elements = original.clone();
        contents.put(original, elements);
        for (int index = 0; index < length; index++) {
            offer(elements[index], visit, index, waiting);
        }
    }

    private void freezeObject(Visit visit, Deque<Visit> waiting) {
        Object object = visit.object;
        if (Proxies.isProxy(object.getClass())) {
            freezeView(visit, Proxies::targetOf, waiting);
            return;
        }
        if (object instanceof Optional<?> optional) {
            offer(optional.orElse(null), visit, null, waiting);
        } else if (Views.modelOf(object.getClass()) != null) {
            freezeView(visit, Views::of, waiting);
        }
        List<Field> fields = FIELDS.get(object.getClass());
        @Nullable Object[] values = new Object[fields.size()];
        for (int at = 0; at < values.length; at++) {
            Step step = new Step.Read(fields.get(at));
            values[at] = step.take(object, visit::path);
            offer(values[at], visit, step.name().isEmpty() ? null : step.name(), waiting);
        }
        if (fields.stream().anyMatch(field -> !Modifier.isFinal(field.getModifiers()))) {
            contents.put(object, values);
        }
    }

    private void freezeView(Visit visit, UnaryOperator<Object> viewOf, Deque<Visit> waiting) {
        Object view;
        try {
            view = viewOf.apply(visit.object);
        } catch (RuntimeException e) {
            views.put(visit.object, new Failure(e));
            return;
        }
        views.put(visit.object, view);
        offer(view, visit, null, waiting);
    }

    @Nullable
    Object elementsOf(@Nullable Object sequence) {
        return sequence != null && sequence.getClass().isArray() ? contents.getOrDefault(sequence, sequence) : sequence;
    }

    @Nullable
    Object take(Step step, Object object, Supplier<String> path) {
        if (step instanceof Step.Read read && contents.get(object) instanceof Object[] values) {
            int at = FIELDS.get(object.getClass()).indexOf(read.field());
            if (at >= 0) {
                return values[at];
            }
        }
        Object view = step instanceof Step.View || step instanceof Step.Target ? views.get(object) : null;
        if (view instanceof Failure failure) {
            throw BadArgumentException.at(path.get(), failure.cause);
        }
        if (view != null && step instanceof Step.Target target && target.called() != null) {
            // Only to refuse a proxy with advice. Its target may be another by now.
            step.take(object, path);
        }
        return view != null ? view : step.take(object, path);
    }

    Gather gather(Packer.Node member) {
        if (!(member.step() instanceof Step.Read read)
                || Modifier.isFinal(read.field().getModifiers())) {
            return requireNonNull(member.gather);
        }
        return (objects, column, at) -> {
            for (int i = 0; i < objects.length; i++) {
                Object object = objects[i];
                if (object != null && read.owner().isInstance(object)) {
                    Array.set(column, at + i, take(read, object, member.place::name));
                } else if (column instanceof Object[] references) {
                    references[at + i] = Gather.ABSENT;
                }
            }
        };
    }
}
