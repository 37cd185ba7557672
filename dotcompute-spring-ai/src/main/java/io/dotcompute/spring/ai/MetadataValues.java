package io.dotcompute.spring.ai;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * The values that a document's metadata may have, which are the same before and after a restart. Strings, booleans and
 * the types below stay as they are. Anything else becomes what its JSON reads as.
 */
final class MetadataValues {
    private record Type(String tag, Class<?> type, Function<String, Object> parser) {}

    /** The tags are part of the directory's format. */
    private static final List<Type> TYPES = List.of(
            new Type("byte", Byte.class, Byte::valueOf),
            new Type("short", Short.class, Short::valueOf),
            new Type("long", Long.class, Long::valueOf),
            new Type("float", Float.class, Float::valueOf),
            new Type("double", Double.class, Double::valueOf),
            new Type("bigInteger", BigInteger.class, BigInteger::new),
            new Type("bigDecimal", BigDecimal.class, BigDecimal::new),
            new Type("uuid", UUID.class, UUID::fromString),
            new Type("date", Date.class, text -> Date.from(Instant.parse(text))),
            new Type("instant", Instant.class, Instant::parse),
            new Type("localDate", LocalDate.class, LocalDate::parse),
            new Type("localDateTime", LocalDateTime.class, LocalDateTime::parse),
            new Type("offsetDateTime", OffsetDateTime.class, OffsetDateTime::parse),
            new Type("zonedDateTime", ZonedDateTime.class, ZonedDateTime::parse));

    private static final String JSON_TAG = "json";
    private static final Map<Class<?>, Type> BY_CLASS = TYPES.stream().collect(Collectors.toMap(Type::type, t -> t));
    private static final Map<String, Type> BY_TAG = TYPES.stream().collect(Collectors.toMap(Type::tag, t -> t));

    private MetadataValues() {}

    /** An immutable copy, without the entries that are null. */
    static Map<String, Object> keep(String id, Map<String, ? extends @Nullable Object> metadata) {
        Map<String, Object> kept = new HashMap<>();
        metadata.forEach((name, value) -> {
            Object copy = keep(value, "The metadata '" + name + "' of document '" + id + "'");
            if (copy != null) {
                kept.put(name.intern(), copy);
            }
        });
        return Map.copyOf(kept);
    }

    @SuppressWarnings("JavaUtilDate") // Spring AI's filters take it.
    static @Nullable Object keep(@Nullable Object value, String name) {
        if (value instanceof Date date) {
            return new Date(date.getTime());
        }
        if (value == null || isPlain(value) || BY_CLASS.containsKey(value.getClass())) {
            return value;
        }
        try {
            // As a directory writes and reads it, so that what could not be read back is refused now.
            return Json.MAPPER.readValue(Json.MAPPER.writeValueAsBytes(value), Object.class);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(name + " cannot be written as JSON: " + e.getOriginalMessage(), e);
        }
    }

    private static boolean isPlain(Object value) {
        return value instanceof String || value instanceof Boolean || value instanceof Integer;
    }

    /** A kept value that its receiver may change. */
    static Object unshared(Object value) {
        return value instanceof Date || value instanceof List || value instanceof Map
                ? requireNonNull(keep(value, "A value"))
                : value;
    }

    /** The form in a directory: a plain JSON value, or an object whose one field names the type. */
    static Object encode(Object value) {
        if (isPlain(value)) {
            return value;
        }
        Type type = BY_CLASS.get(value.getClass());
        return type == null
                ? Map.of(JSON_TAG, value)
                : Map.of(type.tag, (value instanceof Date date ? date.toInstant() : value).toString());
    }

    static Object decode(Object encoded) {
        if (!(encoded instanceof Map<?, ?> tagged)) {
            return encoded;
        }
        Map.Entry<?, ?> field = tagged.entrySet().iterator().next();
        return field.getKey().equals(JSON_TAG)
                ? field.getValue()
                : requireNonNull(BY_TAG.get(field.getKey())).parser.apply((String) field.getValue());
    }
}
