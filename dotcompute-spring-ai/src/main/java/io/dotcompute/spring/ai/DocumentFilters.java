package io.dotcompute.spring.ai;

import io.dotcompute.search.internal.SizedFilter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.filter.Filter.ExpressionType;

/** Turns filter expressions into predicates. Equal expressions give equal predicates, whose masks the index reuses. */
final class DocumentFilters {
    /** A boxed value or an empty string, with its places in a list and a set. */
    private static final int BYTES_PER_VALUE = 96;

    private DocumentFilters() {}

    /** @throws IllegalArgumentException if an operator has the wrong operands */
    static SizedFilter<StoredDocument> of(Filter.@Nullable Operand operand) {
        if (operand instanceof Filter.Group group) {
            return of(group.content());
        }
        if (!(operand instanceof Filter.Expression expression)) {
            throw new IllegalArgumentException("The filter has " + operand + " where it needs an expression");
        }
        ExpressionType type = expression.type();
        return switch (type) {
            case AND, OR -> junction(expression);
            case NOT -> new Not(of(expression.left()));
            case EQ, NE, GT, GTE, LT, LTE -> new Comparison(key(expression), type, keep(value(expression)));
            case ISNULL -> new Comparison(key(expression), ExpressionType.EQ, null);
            case ISNOTNULL -> new Comparison(key(expression), ExpressionType.NE, null);
            case IN -> membership(expression);
            case NIN -> new Not(membership(expression));
        };
    }

    /** A chain of one operator leans left, and may be deeper than the stack. */
    private static SizedFilter<StoredDocument> junction(Filter.Expression chain) {
        List<SizedFilter<StoredDocument>> parts = new ArrayList<>();
        Filter.Operand rest = chain;
        while (rest instanceof Filter.Expression link && link.type() == chain.type()) {
            parts.add(of(link.right()));
            rest = link.left();
        }
        parts.add(of(rest));
        Collections.reverse(parts);
        return new Junction(chain.type() == ExpressionType.OR, parts);
    }

    private static SizedFilter<StoredDocument> membership(Filter.Expression expression) {
        if (!(value(expression) instanceof Collection<?> given)) {
            throw new IllegalArgumentException(
                    "The filter's " + expression.type() + " needs a list, but has " + value(expression));
        }
        List<@Nullable Object> values = new ArrayList<>();
        given.forEach(value -> values.add(keep(value)));
        Set<@Nullable Object> keys = new HashSet<>();
        Set<@Nullable Class<?>> kinds = new HashSet<>();
        for (Object value : values) {
            Object key = FilterValues.lookUpKey(value);
            keys.add(key);
            kinds.add(key == null ? null : key.getClass());
        }
        return new Membership(
                key(expression),
                values,
                keys,
                kinds.size() == 1 ? kinds.iterator().next() : null);
    }

    private static String key(Filter.Expression expression) {
        if (!(expression.left() instanceof Filter.Key key)) {
            throw new IllegalArgumentException(
                    "The filter's " + expression.type() + " needs a key on its left, but has " + expression.left());
        }
        String name = key.key();
        boolean quoted = name.length() > 1
                && (name.startsWith("'") || name.startsWith("\""))
                && name.endsWith(name.substring(0, 1));
        return quoted ? name.substring(1, name.length() - 1) : name;
    }

    private static @Nullable Object value(Filter.Expression expression) {
        if (!(expression.right() instanceof Filter.Value value)) {
            throw new IllegalArgumentException(
                    "The filter's " + expression.type() + " needs a value on its right, but has " + expression.right());
        }
        return value.value();
    }

    private static @Nullable Object keep(@Nullable Object value) {
        return MetadataValues.keep(value, "A filter's value");
    }

    private static int compare(StoredDocument document, String key, @Nullable Object given) {
        Object stored = document.metadata.get(key);
        try {
            return FilterValues.compare(stored, given);
        } catch (ClassCastException e) {
            throw new IllegalArgumentException(
                    "The filter compares '" + key + "' with a value of type " + typeOf(given) + ", but in " + document
                            + " its type is " + typeOf(stored),
                    e);
        }
    }

    private static String typeOf(@Nullable Object value) {
        return value == null ? "null" : value.getClass().getSimpleName();
    }

    private static long bytesOf(@Nullable Object value) {
        return BYTES_PER_VALUE + (value instanceof String text ? (long) text.length() * Character.BYTES : 0);
    }

    private record Not(SizedFilter<StoredDocument> part) implements SizedFilter<StoredDocument> {
        @Override
        public boolean test(StoredDocument document) {
            return !part.test(document);
        }

        @Override
        public long bytes() {
            return part.bytes();
        }
    }

    private record Junction(boolean any, List<SizedFilter<StoredDocument>> parts)
            implements SizedFilter<StoredDocument> {
        @Override
        public boolean test(StoredDocument document) {
            for (int i = 0; i < parts.size(); i++) {
                if (parts.get(i).test(document) == any) {
                    return any;
                }
            }
            return !any;
        }

        @Override
        public long bytes() {
            return parts.stream().mapToLong(SizedFilter::bytes).sum();
        }
    }

    private record Comparison(
            String key, ExpressionType type, @Nullable Object value) implements SizedFilter<StoredDocument> {
        @Override
        public boolean test(StoredDocument document) {
            int order = compare(document, key, value);
            return switch (type) {
                case EQ -> order == 0;
                case NE -> order != 0;
                case GT -> order > 0;
                case GTE -> order >= 0;
                case LT -> order < 0;
                default -> order <= 0;
            };
        }

        @Override
        public long bytes() {
            return bytesOf(key) + bytesOf(value);
        }
    }

    /** @param keyType the class of every look-up key, or null if the values must be compared one by one */
    private record Membership(
            String key,
            List<@Nullable Object> values,
            Set<@Nullable Object> keys,
            @Nullable Class<?> keyType) implements SizedFilter<StoredDocument> {
        @Override
        public boolean test(StoredDocument document) {
            if (keyType != null) {
                Object stored = document.metadata.get(key);
                Object lookUpKey = FilterValues.lookUpKey(stored);
                if (stored == null || keyType.isInstance(lookUpKey)) {
                    return keys.contains(lookUpKey);
                }
            }
            return values.stream().anyMatch(value -> compare(document, key, value) == 0);
        }

        @Override
        public long bytes() {
            return bytesOf(key)
                    + values.stream().mapToLong(DocumentFilters::bytesOf).sum();
        }
    }
}
