package io.dotcompute.translate.internal.jdk;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.AbstractList;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Plain Java that a kernel runs in place of JDK code which is native, reads closed fields or is far too long. It is only ever
 * inlined.
 *
 * <ul>
 *   <li>A model's static method replaces the JDK's of the same name and parameters. See also {@link AnyArray},
 *       {@link OnReceiver} and {@link Constructs}.
 *   <li>Just before a {@code throw}, a model's call of the very method that it replaces is left to the host, which so gets the
 *       JDK's own exception. A handler in the kernel sees the one that the model throws.
 *   <li>A model of {@link #INSTANCES} is what {@code new} makes, or stands for an interface. Its constructors and methods replace the JDK's of the same
 *       name and parameters, and no constructor of the JDK's runs.
 *   <li>A method with {@link ReadsField} runs on the host.
 * </ul>
 */
public final class Models {
    private static final Map<Class<?>, Class<?>> INSTANCES = Map.ofEntries(
            Map.entry(ArrayList.class, ArrayListModel.class),
            Map.entry(AtomicLong.class, AtomicLongModel.class),
            Map.entry(ByteBuffer.class, ByteBufferModel.class),
            Map.entry(DoubleStream.class, DoubleStreamModel.class),
            Map.entry(IntStream.class, IntStreamModel.class),
            Map.entry(LongStream.class, LongStreamModel.class),
            Map.entry(Stream.class, StreamModel.class),
            Map.entry(String.class, StringModel.class),
            Map.entry(StringBuilder.class, StringBuilderModel.class),
            Map.entry(ZoneRules.class, FixedRulesModel.class));

    private static final Map<Class<?>, Class<?>> STATIC_METHODS = Map.ofEntries(
            Map.entry(AbstractList.class, ListModel.class),
            Map.entry(Arrays.class, ArraysModel.class),
            Map.entry(Character.class, CharacterModel.class),
            Map.entry(Collections.class, CollectionsModel.class),
            Map.entry(CRC32.class, Crc32Model.class),
            Map.entry(Duration.class, DurationModel.class),
            Map.entry(Enum.class, EnumModel.class),
            Map.entry(LocalTime.class, LocalTimeModel.class),
            Map.entry(Math.class, MathModel.class),
            Map.entry(Objects.class, ObjectsModel.class),
            Map.entry(Optional.class, OptionalModel.class),
            Map.entry(OptionalDouble.class, OptionalModel.class),
            Map.entry(OptionalInt.class, OptionalModel.class),
            Map.entry(OptionalLong.class, OptionalModel.class),
            Map.entry(SimpleImmutableEntry.class, EntryModel.class),
            Map.entry(StrictMath.class, MathModel.class),
            Map.entry(System.class, SystemModel.class),
            Map.entry(TimeUnit.class, TimeUnitModel.class),
            Map.entry(ZoneOffset.class, FixedRulesModel.class));

    private static final Map<String, Class<?>> UNEXPORTED = Map.of(
            "jdk.internal.util.ArraysSupport",
            ArraysSupportModel.class,
            "jdk.internal.util.Preconditions",
            PreconditionsModel.class);

    private Models() {}

    public static @Nullable Class<?> of(Class<?> jdkClass) {
        return STATIC_METHODS.getOrDefault(
                jdkClass, INSTANCES.getOrDefault(jdkClass, UNEXPORTED.get(jdkClass.getName())));
    }

    public static boolean isModel(Class<?> type) {
        return !type.isArray() && type.getPackageName().equals(Models.class.getPackageName());
    }

    public static boolean replaces(Class<?> model, Class<?> jdkClass) {
        return of(jdkClass) == model;
    }

    /** The class of the object that {@code new} makes. */
    public static Class<?> instanceClass(Class<?> type) {
        return INSTANCES.getOrDefault(type, type);
    }

    /** The class that an object has for the kernel's code. */
    public static Class<?> represented(Class<?> type) {
        return INSTANCES.entrySet().stream()
                .filter(entry -> entry.getValue() == type)
                .<Class<?>>map(Map.Entry::getKey)
                .findFirst()
                .orElse(type);
    }
}
