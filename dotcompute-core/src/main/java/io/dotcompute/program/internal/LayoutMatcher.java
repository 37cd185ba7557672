package io.dotcompute.program.internal;

import static io.dotcompute.program.internal.ValueLayout.mismatch;
import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.Float4;
import io.dotcompute.kernel.Int4;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.program.internal.TypeProbe.Part;
import io.dotcompute.program.internal.ValueLayout.Member;
import io.dotcompute.translate.internal.host.RecordLayout;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Matches a Java type with a type of OpenCL C, part by part, or says where they differ. */
final class LayoutMatcher {
    private final Map<String, Part> parts;
    private boolean hasGaps;

    private LayoutMatcher(Map<String, Part> parts) {
        this.parts = parts;
    }

    static ValueLayout match(BuiltProgram program, String typeName, Class<?> given) {
        TypeInfo builtIn = TypeInfo.ofName(typeName);
        if (builtIn != null) {
            return new LayoutMatcher(Map.of("", new Part(builtIn, 0))).layout("", given);
        }
        List<String> paths = new ArrayList<>();
        collectPaths("", given, List.of(), paths);
        TypeProbe probe = new TypeProbe(program, typeName);
        LayoutMatcher matcher = new LayoutMatcher(probe.measure(paths));
        TypeInfo whole = matcher.part("").type();
        ElementType number = ElementType.ofPrimitive(given);
        if (number != null && whole.width() != 1 && number.bytes() == whole.bytes()) {
            // A number may carry the bits of a small type, as an int does for a pixel.
            return new ValueLayout.Scalar(whole.bytes());
        }
        ValueLayout layout = matcher.layout("", given);
        if (matcher.hasGaps) {
            // Only the compiler can tell padding from a member that the record lacks.
            probe.checkComplete(matcher.initializer("", layout));
        }
        return layout;
    }

    private static void collectPaths(String path, Class<?> type, List<Class<?>> enclosing, List<String> paths) {
        paths.add(path);
        Class<?> element = elementOf(type);
        if (element != null) {
            collectPaths(path + "[0]", element, enclosing, paths);
        } else if (type.isRecord()) {
            if (enclosing.contains(type)) {
                throw mismatch(path, "is a " + type.getSimpleName() + " inside itself, which no struct can be");
            }
            List<Class<?>> inside = new ArrayList<>(enclosing);
            inside.add(type);
            for (Field field : RecordLayout.fieldsOf(type)) {
                collectPaths(memberPath(path, field), field.getType(), inside, paths);
            }
        }
    }

    private static @Nullable Class<?> elementOf(Class<?> type) {
        return type == Float4.class ? float.class : type == Int4.class ? int.class : type.getComponentType();
    }

    private static String memberPath(String path, Field field) {
        return path.isEmpty() ? field.getName() : path + "." + field.getName();
    }

    private Part part(String path) {
        return requireNonNull(parts.get(path));
    }

    private ValueLayout layout(String path, Class<?> given) {
        TypeInfo type = part(path).type();
        ElementType number = type.number();
        Class<?> element = elementOf(given);
        if (path.isEmpty() && given == ByteBuffer.class) {
            return new ValueLayout.Raw(type.bytes());
        }
        if (type.width() == 1 && type.holds(given)) {
            return new ValueLayout.Scalar(type.bytes());
        }
        if (number != null && type.width() > 1 && element != null && type.holds(element)) {
            return sequence(path, given, type.width(), new ValueLayout.Scalar(number.bytes()));
        }
        if (number == null && element != null) {
            ValueLayout each = layout(path + "[0]", element);
            return sequence(path, given, type.bytes() / each.bytes(), each);
        }
        if (number == null && given.isRecord() && given.getRecordComponents().length > 0) {
            return struct(path, given);
        }
        String wanted = number == null
                ? "a record or an array that fits its " + type.bytes() + " bytes"
                        + (path.isEmpty() ? ", or a ByteBuffer" : "")
                : number.primitive() + (type.width() == 1 ? "" : "[" + type.width() + "]");
        throw mismatch(path, "must be " + wanted + ", but is " + given.getSimpleName());
    }

    private ValueLayout sequence(String path, Class<?> given, int length, ValueLayout element) {
        ValueLayout.Sequence sequence =
                new ValueLayout.Sequence(part(path).type().bytes(), path, length, element, path + "[]");
        if (!given.isArray()) {
            sequence.checkLength(given.getRecordComponents().length);
        }
        return sequence;
    }

    private ValueLayout struct(String path, Class<?> given) {
        List<Member> members = new ArrayList<>();
        for (Field field : RecordLayout.fieldsOf(given)) {
            String member = memberPath(path, field);
            members.add(new Member(member, field, part(member).offset(), layout(member, field.getType())));
        }
        members.sort(Comparator.comparingInt(Member::offset));
        int end = 0;
        for (Member member : members) {
            if (member.offset() < end) {
                throw mismatch(member.path(), "overlaps another: name only one member of a union");
            }
            hasGaps |= member.offset() > end;
            end = member.offset() + member.layout().bytes();
        }
        int bytes = part(path).type().bytes();
        hasGaps |= end < bytes;
        return new ValueLayout.Struct(bytes, List.copyOf(members));
    }

    /** An initializer in C that has just the members that the Java type has. */
    private String initializer(String path, ValueLayout layout) {
        if (layout instanceof ValueLayout.Struct struct) {
            return struct.members().stream()
                    .map(member -> initializer(member.path(), member.layout()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (layout instanceof ValueLayout.Sequence array && part(path).type().number() == null) {
            return "{" + initializer(path + "[0]", array.element()) + "}";
        }
        return TypeProbe.expression(path);
    }
}
