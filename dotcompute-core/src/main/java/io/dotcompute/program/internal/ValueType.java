package io.dotcompute.program.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dotcompute.driver.internal.KernelInfo;
import io.dotcompute.translate.internal.host.BadArgumentException;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Pattern;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * The type of a parameter that is passed by value and is not a built-in number: a vector, a struct, a union, an enum or a
 * typedef. What does not fit it is refused with a {@link BadArgumentException}.
 */
public record ValueType(BuiltProgram program, String name) {
    private static final Pattern OPAQUE = Pattern.compile("image\\w+_t|sampler_t|queue_t");

    /** Null for a parameter of any other kind. */
    public static @Nullable ValueType of(BuiltProgram program, KernelInfo.Argument parameter) {
        String name = parameter.typeName().strip();
        if (parameter.addressQualifier() != CL.CL_KERNEL_ARG_ADDRESS_PRIVATE
                || OPAQUE.matcher(name).matches()) {
            return null;
        }
        TypeInfo builtIn = TypeInfo.ofName(name);
        return builtIn != null && builtIn.width() == 1 ? null : new ValueType(program, name);
    }

    public void check(Class<?> given) {
        layout(given);
    }

    /** Refuses a type that another build of the program, with other macros, lays out in another way. */
    public void checkSameIn(BuiltProgram other, Class<?> given) {
        if (!layout(given).equals(new ValueType(other, name).layout(given))) {
            throw new BadArgumentException("has one layout on "
                    + program.context().device().name() + " and another on "
                    + other.context().device().name());
        }
    }

    /** The value as the kernel takes it, with zeros for padding. */
    public byte[] encode(Object value) {
        ValueLayout layout = layout(value.getClass());
        ByteBuffer bytes = ByteBuffer.allocate(layout.bytes()).order(ByteOrder.nativeOrder());
        layout.write(value, bytes, 0);
        return bytes.array();
    }

    private ValueLayout layout(Class<?> given) {
        Cache<Key, ValueLayout> known = program.context().part(Layouts.class, context -> new Layouts()).known;
        Key key = new Key(program.source(), program.options(), name, given);
        ValueLayout layout = known.getIfPresent(key);
        if (layout == null) {
            // Not computed inside the cache, where a build would hold up other keys.
            Class<?> plain = ByteBuffer.class.isAssignableFrom(given)
                    ? ByteBuffer.class
                    : MethodType.methodType(given).unwrap().returnType();
            layout = LayoutMatcher.match(program, name, plain);
            known.put(key, layout);
        }
        return layout;
    }

    private record Key(String source, String options, String name, Class<?> given) {}

    private static final class Layouts {
        final Cache<Key, ValueLayout> known =
                Caffeine.newBuilder().maximumSize(4096).executor(Runnable::run).build();
    }
}
