package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.Proxies;
import io.dotcompute.translate.internal.table.Place;
import io.dotcompute.translate.internal.table.Step;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Leads calls and field accesses through a framework's proxies to their targets. */
final class ProxyCalls {
    private final Translation translation;

    ProxyCalls(Translation translation) {
        this.translation = translation;
    }

    /** The object on which a virtual call runs. That is a proxy's target, if the proxy adds nothing to the call. */
    Value receiver(Value.Reference reference, MethodCode code) {
        if (!(reference instanceof Value.Host host) || !Proxies.isProxy(translation.hostValues.exactClass(host))) {
            return translation.hostValues.concrete(reference);
        }
        List<String> advice = translation.guards.advice(host.path(), (Method) requireNonNull(code.reflected()));
        if (!advice.isEmpty()) {
            throw translation.refuseCaller(
                    "call " + code.owner.getSimpleName() + "." + code.method.name + " through the proxy '"
                            + host.path().name() + "', which would run " + String.join(", ", advice),
                    "Call it before the launch, or call a method to which no advice applies");
        }
        translation.hostValues.noteReceiver(host.path());
        return translation.hostValues.concrete(translation.hostValues.of(new HostPath.Target(host.path()), code.owner));
    }

    /** Replaces the rows that are proxies with their targets. */
    Value targetOf(Value object, @Nullable Method called) {
        return object.cases().stream().noneMatch(each -> each instanceof Value.Row row && Proxies.isProxy(row.type()))
                ? object
                : translation.rows.byPlace(
                        object,
                        row -> Proxies.isProxy(row.type()),
                        (place, row) -> translation.rows.step(place, new Step.Target(called), row),
                        others -> others);
    }

    /** A proxy gives its caller itself, where the target has returned {@code this}. */
    Value returnedThrough(Value receiver, Value result) {
        return returnedThroughRow(receiver, returnedThroughHost(receiver, result));
    }

    private Value returnedThroughHost(Value receiver, Value result) {
        Predicate<Value.Reference> isTarget = each -> each instanceof Value.Host host
                && host.path() instanceof HostPath.Target target
                && receiver.cases().stream()
                        .anyMatch(proxy -> proxy instanceof Value.Host other
                                && other.path().equals(target.owner()));
        return result.cases().stream().noneMatch(isTarget)
                ? result
                : translation.references.select(
                        result,
                        each -> isTarget.test(each) && each instanceof Value.Host host
                                ? new Value.Host(requireNonNull(host.path().owner()), host.type())
                                : each);
    }

    private Value returnedThroughRow(Value receiver, Value result) {
        Predicate<Value.Reference> isTarget =
                each -> receiver.cases().stream().anyMatch(proxy -> isProxyOf(proxy, each));
        References references = translation.references;
        return result.cases().stream().noneMatch(isTarget)
                ? result
                : references.select(
                        result,
                        each -> isTarget.test(each)
                                ? references.only(receiver, proxy -> isProxyOf(proxy, each))
                                : each);
    }

    private static boolean isProxyOf(Value.Reference proxy, Value.Reference target) {
        return proxy instanceof Value.Row front
                && Proxies.isProxy(front.type())
                && target instanceof Value.Row row
                && row.place() instanceof Place.Member member
                && member.step() instanceof Step.Target
                && member.parent().equals(front.place());
    }
}
