package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.PackedBuffer;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.jdk.ByteBufferModel;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets a kernel use a captured NIO buffer as an array, through the methods that take an index. */
final class Buffers {
    private static final Pattern ACCESS = Pattern.compile("(get|put)(Char|Short|Int|Long|Float|Double)?");

    private final Translation translation;

    Buffers(Translation translation) {
        this.translation = translation;
    }

    /** Null unless the call reads or writes the elements of a captured buffer, or asks for their number. */
    @Nullable
    Value call(Class<?> owner, String name, MethodType type, List<Value> arguments) {
        Class<?> primitive = PackedBuffer.primitiveOf(owner);
        boolean isLimit = name.equals("limit") && type.parameterCount() == 0;
        if (primitive == null
                || !(isLimit || ACCESS.matcher(name).matches())
                || arguments.get(0).cases().stream().noneMatch(Value.Host.class::isInstance)) {
            return null;
        }
        if (!isLimit
                && (type.parameterCount() != (name.startsWith("put") ? 2 : 1)
                        || !type.parameterList().stream().allMatch(Class::isPrimitive))) {
            throw translation.refuseCaller(
                    "call this " + owner.getSimpleName() + "." + name + " on a captured buffer",
                    "Read and write one element at a time, with its index");
        }
        return translation.references.forEachCase(translation.references.nonNull(arguments.get(0)), each -> {
            List<Value> all = new ArrayList<>(arguments);
            all.set(0, each);
            if (!(each instanceof Value.Host buffer)) {
                return translation.calls.call(owner, name, type, all, false);
            }
            Value array = translation.hostValues.of(new HostPath.BufferElements(buffer.path()), primitive.arrayType());
            if (isLimit) {
                return translation.elements.length(array);
            }
            Node index = translation.number(arguments.get(1));
            if (name.equals("get")) {
                return translation.elements.load(array, index);
            }
            if (name.equals("put")) {
                translation.elements.store(array, index, arguments.get(2));
                return buffer;
            }
            all.set(0, wrap(array, buffer));
            Value result = translation.calls.call(owner, name, type, all, false);
            return name.startsWith("put") ? buffer : result;
        });
    }

    /** A buffer of the kernel's own, on the same bytes in the same order. */
    private Value wrap(Value bytes, Value.Host buffer) {
        Field order = requireNonNull(Members.field(ByteBuffer.class, "bigEndian"));
        return translation.calls.callStatic(
                ByteBufferModel.class,
                "wrap",
                MethodType.methodType(ByteBufferModel.class, byte[].class, boolean.class),
                bytes,
                translation.hostValues.field(buffer, order));
    }
}
