package io.dotcompute.translate.internal.frontend;

import io.dotcompute.kernel.Snapshot;
import io.dotcompute.translate.internal.host.Lambdas;
import io.dotcompute.translate.internal.jdk.Captured;
import io.dotcompute.translate.internal.jdk.Views;
import io.dotcompute.translate.internal.table.Place;
import io.dotcompute.translate.internal.table.Step;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The calls on captured strings, collections and snapshots, whose own code cannot run in a kernel. */
final class CapturedCalls {
    private static final Step IDENTITY_HASH =
            new Step.Call("hashCode", Object.class, Members.method(System.class, "identityHashCode", Object.class));

    private final Translation translation;

    CapturedCalls(Translation translation) {
        this.translation = translation;
    }

    /** Null if the method is not an intrinsic. */
    @Nullable
    Value call(Class<?> owner, String name, List<Value> arguments) {
        References references = translation.references;
        if (owner == Captured.class) {
            if (name.equals("change")) {
                throw translation.refuseCaller(
                        "change a collection that was made before the launch",
                        "Write to an array, or to a primitive field of an element");
            }
            return translation.elements.loadUnchecked(
                    (Value.ArrayRef) references.casesOf(arguments.get(0)).get(0), translation.number(arguments.get(1)));
        }
        if (owner == Snapshot.class && name.equals("get")) {
            return references.forEachCase(references.nonNull(arguments.get(0)), each -> {
                if (!(each instanceof Value.Host host)) {
                    throw translation.refuseCaller(
                            "use a snapshot that lies in a collection or another snapshot", "Capture it directly");
                }
                return translation.rows.at(new Place.Root(host.path(), true), translation.graph.constant(0));
            });
        }
        if ((owner == String.class || owner == CharSequence.class) && name.equals("toString")) {
            Value text = references.nonNull(arguments.get(0));
            return text.cases().stream().allMatch(each -> references.hasType(each, String.class)) ? text : null;
        }
        return null;
    }

    /** What a virtual call runs on: the model of a string or a collection, the target of a proxy, or the object itself. */
    Value receiver(Value given, MethodCode code) {
        References references = translation.references;
        Rows rows = translation.rows;
        String name = code.method.name;
        Predicate<Value.Reference> hasView = each -> isCaptured(each) && Views.serves(references.classOf(each), name);
        Predicate<Value.Reference> becomesRow =
                each -> each instanceof Value.Host && (hasView.test(each) || references.classOf(each) == String.class);
        Value receiver = translation.proxies.targetOf(given, (Method) code.reflected());
        for (Value.Reference each : receiver.cases()) {
            if (each instanceof Value.Deferred deferred && deferred.operation().type() == String.class) {
                throw translation.misuse(each);
            }
        }
        if (receiver.cases().stream().anyMatch(CapturedCalls::isLambda)) {
            receiver = references.forEachCase(receiver, each -> isLambda(each) ? closure((Value.Row) each) : each);
        }
        if (receiver.cases().stream().anyMatch(becomesRow)) {
            receiver = references.select(receiver, each -> becomesRow.test(each) ? rows.asRow(each) : each);
        }
        Set<Class<?>> models = receiver.cases().stream()
                .filter(hasView)
                .map(each -> Views.modelOf(references.classOf(each)))
                .collect(Collectors.toSet());
        return models.isEmpty()
                ? receiver
                : rows.byPlace(
                        receiver,
                        hasView::test,
                        (place, row) -> references.only(
                                rows.step(place, new Step.View(), row),
                                view -> models.contains(references.classOf(view))),
                        others -> others);
    }

    private static boolean isLambda(Value.Reference reference) {
        return reference instanceof Value.Row row && Lambdas.isLambdaClass(row.type());
    }

    private Value closure(Value.Row lambda) {
        return HostValues.closure(
                Lambdas.example(lambda.type()),
                (index, name, type) -> translation.rows.step(
                        lambda.place(), new Step.Captured(name, lambda.type(), index, type), lambda.row()));
    }

    private static boolean isCaptured(Value.Reference reference) {
        return reference instanceof Value.Host || reference instanceof Value.Row;
    }

    /** The result of {@code Object.hashCode} or {@code Enum.hashCode}, which the host reads. Null for another call. */
    @Nullable
    Value identityHash(MethodCode code, Value receiver) {
        if (!code.method.name.equals("hashCode")
                || (code.owner != Object.class && code.owner != Enum.class)
                || !receiver.cases().stream().allMatch(CapturedCalls::isCaptured)) {
            return null;
        }
        Rows rows = translation.rows;
        return rows.byPlace(
                translation.references.select(receiver, rows::asRow),
                row -> true,
                (place, row) -> rows.step(place, IDENTITY_HASH, row),
                others -> others);
    }
}
