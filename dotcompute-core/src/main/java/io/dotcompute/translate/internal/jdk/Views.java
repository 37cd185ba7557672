package io.dotcompute.translate.internal.jdk;

import io.dotcompute.translate.internal.frontend.ClassFiles;
import io.dotcompute.translate.internal.host.BadArgumentException;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a captured collection, on the host, to a model that keeps its contents in arrays. The kernel then calls the model's
 * methods.
 */
public final class Views {
    private static final int WORTH_KEEPING_FROM = 8;

    /** What every collection does alike, whatever makes its elements equal. */
    private static final Set<String> ITERATION = Set.of("iterator", "size", "isEmpty", "forEach", "stream");

    /** What depends on when a list takes two things to be equal. */
    private static final Set<String> SEARCHES = Set.of("contains", "containsAll", "indexOf", "lastIndexOf");

    private static final Set<String> READS_TEXT =
            Set.of("length", "charAt", "isEmpty", "subSequence", "substring", "codePointAt", "indexOf", "lastIndexOf");

    private static final ClassValue<Optional<Class<?>>> MODELS = new ClassValue<>() {
        @Override
        protected Optional<Class<?>> computeValue(Class<?> type) {
            if (Models.isModel(type)) {
                return Optional.empty();
            }
            if (type == StringBuilder.class || type == StringBuffer.class) {
                return Optional.of(String.class);
            }
            if (type == BitSet.class) {
                return Optional.of(BitSetModel.class);
            }
            if (Map.Entry.class.isAssignableFrom(type) && ClassFiles.isJdk(type)) {
                return Optional.of(EntryModel.class);
            }
            if (Map.class.isAssignableFrom(type) && behavesAsJdk(type, Map.class)) {
                return Optional.of(MapModel.class);
            }
            if (Set.class.isAssignableFrom(type) && behavesAsJdk(type, Set.class)) {
                return Optional.of(SetModel.class);
            }
            return Collection.class.isAssignableFrom(type) ? Optional.of(ListModel.class) : Optional.empty();
        }
    };

    private Views() {}

    /** Whether the class is the JDK's, or a subclass that overrides none of the interface's methods. */
    private static boolean behavesAsJdk(Class<?> type, Class<?> contract) {
        return !overrides(type, name -> declares(contract, name));
    }

    /** Whether code outside the JDK gives the class a method of such a name. */
    private static boolean overrides(Class<?> type, Predicate<String> name) {
        return ownClasses(type)
                .flatMap(each -> Stream.of(each.getDeclaredMethods()))
                .anyMatch(method -> name.test(method.getName()));
    }

    private static Stream<Class<?>> ownClasses(Class<?> type) {
        return Stream.iterate(type, each -> !ClassFiles.isJdk(each), Class::getSuperclass);
    }

    /** Whether a list's method may answer otherwise than its copied elements would. */
    private static boolean hasOwnMeaning(Class<?> list, String method) {
        if (SEARCHES.contains(method)) {
            return overrides(list, SEARCHES::contains);
        }
        // A subclass of ArrayList, say, is copied without a call of its own methods.
        boolean inheritsStorage = ownClasses(list)
                .<Class<?>>map(Class::getSuperclass)
                .anyMatch(parent -> ClassFiles.isJdk(parent)
                        && parent != Object.class
                        && !Modifier.isAbstract(parent.getModifiers()));
        boolean reads = method.equals("get") || ITERATION.contains(method);
        return (declares(Object.class, method) || (inheritsStorage && reads)) && overrides(list, method::equals);
    }

    private static boolean declares(Class<?> type, String name) {
        return Stream.of(type.getMethods()).anyMatch(method -> method.getName().equals(name));
    }

    /** Null if the objects of this class have no view. */
    public static @Nullable Class<?> modelOf(Class<?> type) {
        return MODELS.get(type).orElse(null);
    }

    /** Whether a call of this method goes to the view. Any other runs the class's own code. */
    public static boolean serves(Class<?> type, String method) {
        Class<?> model = modelOf(type);
        if (model == String.class) {
            return READS_TEXT.contains(method);
        }
        if (model == ListModel.class && !List.class.isAssignableFrom(type)) {
            return ITERATION.contains(method)
                    || (ClassFiles.isJdk(type)
                            && !Wrappers.isWrapper(type)
                            && type.getNestHost() != IdentityHashMap.class
                            && !declares(Object.class, method)
                            && declares(Collection.class, method));
        }
        return model != null && declares(model, method) && !(model == ListModel.class && hasOwnMeaning(type, method));
    }

    public static Object of(Object object) {
        Class<?> model = modelOf(object.getClass());
        if (model == MapModel.class) {
            Map<?, ?> map = (Map<?, ?>) object;
            List<@Nullable Object> keys = new ArrayList<>(map.size());
            List<@Nullable Object> values = new ArrayList<>(map.size());
            map.forEach((key, value) -> {
                keys.add(key);
                values.add(value);
            });
            return new MapModel(setOf(object, map.keySet(), keys.toArray()), values.toArray());
        }
        if (model == SetModel.class) {
            return setOf(object, (Set<?>) object, ((Set<?>) object).toArray());
        }
        if (model == EntryModel.class) {
            return new EntryModel((Map.Entry<?, ?>) object);
        }
        if (object instanceof Collection<?> collection) {
            return new ListModel(collection.toArray());
        }
        return object instanceof BitSet bits ? new BitSetModel(bits) : object.toString();
    }

    /** Whether finding it again is quicker than making it again. */
    public static boolean isWorthKeeping(Object view) {
        return view instanceof ListModel list ? list.size() >= WORTH_KEEPING_FROM : !(view instanceof EntryModel);
    }

    private static SetModel setOf(Object owner, Set<?> set, @Nullable Object[] elements) {
        Object inner = Wrappers.unwrap(owner);
        Class<?> type = inner.getClass();
        boolean isSorted = inner instanceof SortedMap || inner instanceof SortedSet;
        Comparator<?> order = inner instanceof SortedMap<?, ?> map
                ? map.comparator()
                : inner instanceof SortedSet<?> sorted ? sorted.comparator() : null;
        String problem = null;
        if (!ClassFiles.isJdk(type) && modelOf(type) != MapModel.class && modelOf(type) != SetModel.class) {
            problem = "that hides the look-ups of " + type.getNestHost().getSimpleName();
        } else if (inner instanceof IdentityHashMap || type.getNestHost() == IdentityHashMap.class) {
            problem = "that compares its keys with ==";
        } else if (order != null && !Comparator.naturalOrder().equals(order)) {
            problem = "with a comparator of its own";
        } else if (isSorted && !Stream.of(elements).allMatch(Views::ordersAsItEquals)) {
            problem = "whose keys' order may disagree with equals";
        }
        if (problem != null) {
            throw new BadArgumentException("is a " + owner.getClass().getSimpleName() + " " + problem
                    + ", which a kernel cannot follow. Copy it to a LinkedHashMap or a LinkedHashSet");
        }
        return SetModel.index(elements, rejectsNull(set));
    }

    private static boolean ordersAsItEquals(@Nullable Object key) {
        return key instanceof Enum<?>
                || (key != null && ClassFiles.isJdk(key.getClass()) && !(key instanceof BigDecimal));
    }

    @SuppressWarnings("ReturnValueIgnored")
    private static boolean rejectsNull(Set<?> set) {
        // Asking one of these would make an exception for each launch.
        if (set.getClass().getNestHost() == HashMap.class || set instanceof HashSet) {
            return false;
        }
        try {
            set.contains(null);
            return false;
        } catch (NullPointerException refused) {
            return true;
        }
    }
}
