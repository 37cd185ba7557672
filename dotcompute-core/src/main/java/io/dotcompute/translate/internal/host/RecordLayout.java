package io.dotcompute.translate.internal.host;

import io.dotcompute.kernel.internal.ElementType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A record of primitives and such records, as consecutive ints: one for each field, two (low first) for a long or
 * double. In an array, each element starts with one more int, which holds its state.
 */
public final class RecordLayout {
    public static final int ABSENT = 0;
    public static final int UNCHANGED = 1;
    public static final int STORED = 2;

    private static final ClassValue<Optional<RecordLayout>> LAYOUTS = new ClassValue<>() {
        @Override
        protected Optional<RecordLayout> computeValue(Class<?> type) {
            return isFlat(type, List.of()) ? Optional.of(new RecordLayout(type)) : Optional.empty();
        }
    };

    private final List<Field> fields;
    private final Constructor<?> constructor;
    private final int words;

    private RecordLayout(Class<?> type) {
        fields = fieldsOf(type);
        try {
            constructor = type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
        constructor.setAccessible(true);
        words = fields.stream().mapToInt(field -> wordsOf(field.getType())).sum();
    }

    public static boolean supports(Class<?> type) {
        return LAYOUTS.get(type).isPresent();
    }

    public static RecordLayout of(Class<?> type) {
        return LAYOUTS.get(type).orElseThrow();
    }

    /** The fields of any record, in the order of its components. */
    public static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            try {
                Field field = type.getDeclaredField(component.getName());
                field.setAccessible(true);
                fields.add(field);
            } catch (NoSuchFieldException e) {
                throw new IllegalStateException(e);
            }
        }
        return List.copyOf(fields);
    }

    public static int wordsOf(Class<?> type) {
        return !type.isPrimitive() ? of(type).words : type == long.class || type == double.class ? 2 : 1;
    }

    /** The ints in one element of an array. */
    public int stride() {
        return 1 + words;
    }

    public Constructor<?> constructor() {
        return constructor;
    }

    void write(Object value, int[] flat, int start, String arrayName) throws IllegalAccessException {
        int at = start;
        for (Field field : fields) {
            Object part = field.get(value);
            if (part == null) {
                throw new BadArgumentException(
                        "an element of '" + arrayName + "' has null for '" + field.getName() + "'");
            }
            int size = wordsOf(field.getType());
            if (field.getType().isPrimitive()) {
                long bits = RawBits.of(part);
                for (int word = 0; word < size; word++) {
                    flat[at + word] = (int) (bits >>> (32 * word));
                }
            } else {
                of(field.getType()).write(part, flat, at, arrayName);
            }
            at += size;
        }
    }

    Object read(int[] flat, int start) throws ReflectiveOperationException {
        Object[] parts = new Object[fields.size()];
        int at = start;
        for (int i = 0; i < parts.length; i++) {
            Class<?> type = fields.get(i).getType();
            ElementType primitive = ElementType.ofPrimitive(type);
            if (primitive == null) {
                parts[i] = of(type).read(flat, at);
            } else {
                long high = primitive.bytes() == Long.BYTES ? (long) flat[at + 1] << 32 : 0;
                parts[i] = RawBits.box(primitive, high | Integer.toUnsignedLong(flat[at]));
            }
            at += wordsOf(type);
        }
        return constructor.newInstance(parts);
    }

    private static boolean isFlat(Class<?> type, List<Class<?>> enclosing) {
        if (!type.isRecord() || enclosing.contains(type)) {
            return false;
        }
        List<Class<?>> path = new ArrayList<>(enclosing);
        path.add(type);
        return Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .allMatch(part -> part.isPrimitive() || isFlat(part, path));
    }
}
