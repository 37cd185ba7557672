package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.translate.internal.host.BadArgumentException;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters of a named kernel, and the check of arguments against them. */
public record Signature(String kernel, List<Parameter> parameters) {
    /** Undoes what Java does to a lone null, array of arrays or array of records: it passes that as the varargs. */
    public static @Nullable Object[] arguments(@Nullable Object @Nullable [] varargs) {
        if (varargs == null) {
            return new Object[1];
        }
        Class<?> element = varargs.getClass().getComponentType();
        return element != Object.class && (element.isArray() || element.isRecord()) ? new Object[] {varargs} : varargs;
    }

    /** A copy of the arguments, with numbers widened. */
    Object[] check(@Nullable Object[] arguments) {
        checkCount(arguments.length);
        Object[] checked = new Object[arguments.length];
        for (int i = 0; i < checked.length; i++) {
            Object argument = arguments[i];
            if (argument == null) {
                throw refusal(i, "is null");
            }
            checkType(i, argument.getClass());
            if (argument instanceof DeviceArray array
                    && array.length() > Integer.MAX_VALUE
                    && parameters.get(i).isJavaArray()) {
                throw refusal(
                        i,
                        "has " + array.length()
                                + " elements, more than an int can index: declare it as a device array, or pass a slice");
            }
            checked[i] = parameters.get(i).convert(argument);
        }
        return checked;
    }

    /** Checks the types that a caller will pass. */
    public void checkTypes(List<Class<?>> types) {
        checkCount(types.size());
        for (int i = 0; i < types.size(); i++) {
            checkType(i, types.get(i));
        }
    }

    private void checkCount(int given) {
        int wanted = parameters.size();
        if (given != wanted) {
            throw new IllegalArgumentException(
                    this + " takes " + wanted + (wanted == 1 ? " argument" : " arguments") + ", but got " + given
                            + (given < wanted
                                    ? ": the first one missing is "
                                            + parameters.get(given).name()
                                    : ""));
        }
    }

    private void checkType(int index, Class<?> given) {
        Parameter parameter = parameters.get(index);
        try {
            if (parameter.accepts(given)) {
                return;
            }
        } catch (BadArgumentException e) {
            throw refusal(index, requireNonNull(e.getMessage()));
        }
        if (parameter.kind() == Parameter.Kind.UNSUPPORTED) {
            throw refusal(index, "cannot be passed from Java: use numbers, vectors, structs and global pointers");
        }
        ElementType element = ElementType.ofDeviceArray(given);
        Class<?> shown = element == null ? Parameter.unboxed(given) : requireNonNull(element.deviceArray());
        throw refusal(index, "must be " + parameter.declared() + ", but is " + shown.getSimpleName());
    }

    public IllegalArgumentException refusal(int index, String problem) {
        return new IllegalArgumentException(
                "Argument " + (index + 1) + " of kernel " + kernel + " (" + parameters.get(index) + ") " + problem);
    }

    /** One item for each element of the first array that is not passed by value. */
    public static ExecutionConfiguration overFirstArray(NamedKernel kernel, @Nullable Object[] arguments) {
        Signature signature = kernel.signature();
        List<Parameter> parameters = signature == null ? List.of() : signature.parameters;
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            if (i < parameters.size() && parameters.get(i).kind() == Parameter.Kind.VALUE) {
                continue;
            }
            if (argument instanceof DeviceArray array) {
                return ExecutionConfiguration.create1D(array.length());
            }
            if (argument != null && argument.getClass().isArray()) {
                return ExecutionConfiguration.create1D(Array.getLength(argument));
            }
        }
        throw new IllegalArgumentException("Kernel " + kernel.name()
                + " got no array whose length could be the number of items: pass an ExecutionConfiguration");
    }

    @Override
    public String toString() {
        return parameters.stream()
                .map(Parameter::toString)
                .collect(Collectors.joining(", ", "Kernel " + kernel + "(", ")"));
    }
}
