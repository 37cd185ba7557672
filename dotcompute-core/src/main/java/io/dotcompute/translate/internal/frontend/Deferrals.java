package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.jdk.Models;
import io.dotcompute.translate.internal.jdk.StringModel;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Leaves to the host the code that only serves an exception: its constructor, its message and the calls that lead up to the
 * throw. The device records the numbers that this code needs.
 */
final class Deferrals {
    /** The JDK's methods that do nothing but make a text. */
    private static final Set<String> MAKE_TEXT = Set.of(
            "valueOf",
            "format",
            "formatted",
            "toString",
            "deepToString",
            "concat",
            "toHexString",
            "toBinaryString",
            "getMessage",
            "getLocalizedMessage",
            "getSimpleName",
            "getName");

    private final Translation translation;
    private final RecordedValues recorded;

    Deferrals(Translation translation) {
        this.translation = translation;
        recorded = new RecordedValues(translation);
    }

    private Value.Deferred defer(Object purpose, Supplier<HostOperation> operation, List<Value> operands) {
        return new Value.Deferred(
                translation.site().child(purpose).operation(operation),
                operands.stream().map(recorded::of).toList());
    }

    /** @param recipe as {@code StringConcatFactory} takes it */
    Value concatenation(String recipe, List<Object> constants, MethodType type, List<Value> operands) {
        HostOperation.Body body = values -> {
            StringBuilder text = new StringBuilder();
            for (int at = 0, value = 0, constant = 0; at < recipe.length(); at++) {
                char next = recipe.charAt(at);
                text.append(next == '\1' ? values[value++] : next == '\2' ? constants.get(constant++) : next);
            }
            return text.toString();
        };
        return defer(recipe, () -> new HostOperation(String.class, true, type.parameterList(), body, null), operands);
    }

    Value construction(MethodCode constructor, List<Value> arguments) {
        Executable executable = constructor.reflected();
        if (executable == null) {
            return new Value.Unusable("throw an exception that its module keeps closed", "Throw a public one");
        }
        return call(executable, arguments);
    }

    Value ofFault(Fault fault, List<Node> details) {
        HostOperation.Body body = values -> fault.exception(
                Stream.of(values)
                        .mapToLong(value -> (Long) requireNonNull(value))
                        .toArray(),
                "");
        return defer(
                fault,
                () -> new HostOperation(
                        fault.kind().type(), true, Collections.nCopies(details.size(), long.class), body, fault),
                details.stream().<Value>map(Value.Scalar::new).toList());
    }

    /** A cast of a value whose class only the host will know. */
    Value cast(Value.Deferred value, Class<?> type) {
        return defer(
                List.of("cast", type),
                () -> new HostOperation(type, false, List.of(Object.class), values -> type.cast(values[0]), null),
                List.of(value));
    }

    /** The second value, which the host works out after the first. */
    Value after(Value first, Value second) {
        if (second instanceof Value.Instance exception && Throwable.class.isAssignableFrom(exception.type())) {
            List<Value> parts = new ArrayList<>(exception.parts());
            parts.set(Instances.RECIPE, after(first, parts.get(Instances.RECIPE)));
            return exception.with(parts, exception.origins());
        }
        Class<?> type =
                second instanceof Value.Deferred deferred ? deferred.operation().type() : Throwable.class;
        return defer(
                List.of("after", type),
                () -> new HostOperation(type, false, List.of(Object.class, Object.class), values -> values[1], null),
                List.of(first, second));
    }

    /** Translates a call, or defers it if it only makes a text, or leads up to a throw and cannot be translated. */
    Value callOrDefer(MethodCode code, List<Value> arguments, Supplier<Value> translate) {
        MethodInliner caller = translation.stack.peek();
        boolean leadsToThrow = caller != null && caller.isAboutToThrow();
        boolean makesText = code.method.desc.endsWith(")Ljava/lang/String;");
        boolean isJdkText = makesText && ClassFiles.isJdk(code.owner) && MAKE_TEXT.contains(code.method.name);
        Executable method = leadsToThrow || isJdkText ? code.reflected() : null;
        if (caller == null || method == null || isOfModel(arguments) || code.owner == StringModel.class) {
            return translate.get();
        }
        if (isJdkText) {
            return call(method, arguments);
        }
        if (arguments.size() == 1
                && arguments.get(0) instanceof Value.Instance exception
                && Throwable.class.isAssignableFrom(exception.type())
                && StackTraceHelpers.isOne(code)) {
            return change(exception, code, arguments);
        }
        // A model calls the method that it replaces to have the JDK's own exception.
        boolean isOriginal =
                Models.replaces(caller.code.owner, code.owner) && caller.code.method.name.equals(code.method.name);
        boolean hasHandlers = translation.exceptions.hasHandlers();
        boolean onlyServesThrow =
                makesText || (!hasHandlers && Throwable.class.isAssignableFrom(((Method) method).getReturnType()));
        boolean suitsHost = onlyServesThrow && arguments.stream().allMatch(recorded::isSelfContained);
        // The user's helper may throw, or write to its arguments, and the kernel may go on to see that.
        boolean isSeen = translation.problems.isUsers(code.owner)
                && (hasHandlers || arguments.stream().anyMatch(Deferrals::isMutable));
        if (!isOriginal && (!suitsHost || isSeen)) {
            if (hasHandlers && !suitsHost) {
                return translate.get();
            }
            Value translated = translation.attempt(() -> {
                Value result = translate.get();
                Value.Unusable unusable = onlyServesThrow
                        ? Values.unusableIn(recorded.of(result))
                        : result instanceof Value.Unusable itself ? itself : null;
                if (unusable != null) {
                    throw translation.misuse(unusable);
                }
                return result;
            });
            if (translated != null) {
                return translated;
            }
        }
        Value result = call(method, arguments);
        translation.frame.deferredCalls = after(translation.frame.deferredCalls, result);
        return result;
    }

    private static boolean isMutable(Value value) {
        return value.cases().stream()
                .anyMatch(each -> each instanceof Value.ArrayRef
                        || (each instanceof Value.Instance object
                                && !object.type().isArray()
                                && Instances.isMutable(object.type())));
    }

    private static boolean isOfModel(List<Value> arguments) {
        return !arguments.isEmpty()
                && arguments.get(0).cases().stream()
                        .anyMatch(receiver -> receiver instanceof Value.Instance object
                                && Models.isModel(object.type())
                                && !Strings.isModel(object));
    }

    /** A call that changes a new exception, such as {@code initCause}. */
    Value change(Value.Instance exception, MethodCode code, List<Value> arguments) {
        Method method = (Method) requireNonNull(code.reflected());
        return change(exception, method, parametersOf(method), invoking(method), arguments);
    }

    /** Has the host repeat a write to an exception's field, unless the constructor, which it runs, makes that write. */
    void noteWrite(Value.Instance exception, Field field, Value value) {
        if (translation.stack.stream()
                .noneMatch(method ->
                        method.code.isConstructor() && method.code.owner.isAssignableFrom(exception.type()))) {
            HostOperation.Body body = values -> {
                field.setAccessible(true);
                field.set(values[0], values[1]);
                return null;
            };
            change(exception, field, List.of(Object.class, field.getType()), body, List.of(exception, value));
        }
    }

    /** The change gives the exception back, so the recipe names it once: a merge may part two mentions of it. */
    private Value change(
            Value.Instance exception,
            Object purpose,
            List<Class<?>> parameters,
            HostOperation.Body body,
            List<Value> operands) {
        HostOperation.Body changing = values -> {
            body.apply(values);
            return values[0];
        };
        Value recipe = defer(
                List.of(purpose, exception.type()),
                () -> new HostOperation(exception.type(), true, parameters, changing, null),
                operands);
        return translation.instances.whileHolding(
                exception,
                () -> translation.instances.write(
                        exception, Map.of(Instances.RECIPE, translation.references.truth(true)), part -> recipe));
    }

    Value call(Executable target, List<Value> arguments) {
        List<Class<?>> parameters = parametersOf(target);
        if (target instanceof Constructor<?> constructor) {
            return defer(
                    target,
                    () -> new HostOperation(
                            target.getDeclaringClass(), true, parameters, constructor::newInstance, null),
                    arguments);
        }
        Method method = (Method) target;
        boolean isText = Modifier.isStatic(method.getModifiers())
                && ClassFiles.isJdk(method.getDeclaringClass())
                && method.getReturnType() == String.class;
        return defer(
                target,
                () -> new HostOperation(method.getReturnType(), isText, parameters, invoking(method), null),
                arguments);
    }

    /** The receiver, if there is one, comes first. */
    private static List<Class<?>> parametersOf(Executable target) {
        List<Class<?>> parameters = new ArrayList<>(List.of(target.getParameterTypes()));
        if (target instanceof Method && !Modifier.isStatic(target.getModifiers())) {
            parameters.add(0, target.getDeclaringClass());
        }
        return parameters;
    }

    private static HostOperation.Body invoking(Method method) {
        return values -> Modifier.isStatic(method.getModifiers())
                ? method.invoke(null, values)
                : method.invoke(values[0], Arrays.copyOfRange(values, 1, values.length));
    }
}
