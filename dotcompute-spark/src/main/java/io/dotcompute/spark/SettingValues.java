package io.dotcompute.spark;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** The {@code dotcompute.*} entries of a Spark configuration, read as Spring Boot would read them. A blank is not set. */
final class SettingValues {
    private static final Logger LOG = LoggerFactory.getLogger(SettingValues.class);
    // spark-submit drops the keys that do not start with "spark.".
    private static final Pattern KEY = Pattern.compile("(?:spark\\.)?dotcompute\\.(.*)", Pattern.CASE_INSENSITIVE);
    private static final Map<String, Boolean> FLAGS = Map.of(
            "true", true, "on", true, "yes", true, "1", true, "false", false, "off", false, "no", false, "0", false);

    private record Entry(String key, String value) {
        IllegalArgumentException refuse(String rule) {
            return new IllegalArgumentException("Invalid value '" + value + "' for " + key + ": it " + rule + ".");
        }
    }

    private final Map<String, Entry> entries = new TreeMap<>();
    private final Set<String> used = new HashSet<>();
    private final boolean assignsGpus;

    SettingValues(Map<String, String> configuration) {
        assignsGpus = configuration.containsKey(AssignedGpu.TASK_AMOUNT);
        new TreeMap<>(configuration).forEach((key, value) -> {
            Matcher ours = KEY.matcher(key);
            if (ours.matches() && !value.isBlank()) {
                Entry entry = new Entry(key, value.strip());
                Entry other = entries.put(relaxed(ours.group(1)), entry);
                if (other != null && !other.value().equals(entry.value())) {
                    throw entry.refuse("contradicts " + other.key() + ", which is '" + other.value() + "'");
                }
            }
        });
    }

    /** The application's settings. A session cannot have others, since all sessions share the executors' runtimes. */
    static SettingValues of(SparkSession session) {
        SparkConf application = session.sparkContext().getConf();
        CollectionConverters.asJava(session.conf().getAll()).forEach((key, value) -> {
            if (KEY.matcher(key).matches() && !value.equals(application.get(key, ""))) {
                throw new Entry(key, value)
                        .refuse(
                                "was set after the application started, which is too late for the executors. Pass it to spark-submit, or to the first session's builder");
            }
        });
        return new SettingValues(Stream.of(application.getAll()).collect(Collectors.toMap(Tuple2::_1, Tuple2::_2)));
    }

    boolean assignsGpus() {
        return assignsGpus;
    }

    Optional<String> text(String name) {
        return entry(name).map(Entry::value);
    }

    <T> Optional<T> choice(String name, Map<String, T> choices) {
        return entry(name)
                .map(entry -> choices.entrySet().stream()
                        .filter(choice -> relaxed(choice.getKey()).equals(relaxed(entry.value())))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElseThrow(() ->
                                entry.refuse("must be one of " + String.join(", ", new TreeSet<>(choices.keySet())))));
    }

    Optional<Boolean> flag(String name) {
        return choice(name, FLAGS);
    }

    Optional<Integer> count(String name, int least) {
        return parse(name, Integer::valueOf, count -> count >= least, "must be a whole number of at least " + least);
    }

    Optional<Long> bytes(String name, long least) {
        return parse(
                name,
                JavaUtils::byteStringAsBytes,
                bytes -> bytes >= least,
                "must be a size such as 512MB, of at least " + least + " bytes (a number with no unit is bytes)");
    }

    Optional<Duration> duration(String name) {
        return parse(
                name,
                SettingValues::parseDuration,
                time -> !time.isNegative(),
                "must be a duration such as 30s, and not negative");
    }

    Optional<Duration> positiveDuration(String name) {
        return parse(
                name,
                SettingValues::parseDuration,
                time -> time.compareTo(Duration.ZERO) > 0,
                "must be a positive duration such as 30s");
    }

    IllegalArgumentException refuse(String name, String rule) {
        return entry(name).orElseThrow().refuse(rule);
    }

    /** The keys that nothing has asked for. */
    List<String> unused() {
        return entries.entrySet().stream()
                .filter(entry -> !used.contains(entry.getKey()))
                .map(entry -> entry.getValue().key())
                .toList();
    }

    void warnOfUnused() {
        unused().forEach(key -> LOG.warn("{} has no effect: it is misspelled, or applies only to Spring Boot.", key));
    }

    private <T> Optional<T> parse(String name, Function<String, T> parser, Predicate<T> valid, String rule) {
        return entry(name).map(entry -> {
            T value;
            try {
                value = parser.apply(entry.value().replaceAll("^\\+|\\s", ""));
            } catch (IllegalArgumentException | DateTimeParseException e) {
                throw entry.refuse(rule);
            }
            if (!valid.test(value)) {
                throw entry.refuse(rule);
            }
            return value;
        });
    }

    private Optional<Entry> entry(String name) {
        used.add(relaxed(name));
        return Optional.ofNullable(entries.get(relaxed(name)));
    }

    private static Duration parseDuration(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (lower.startsWith("p")) {
            return Duration.parse(text);
        }
        if (lower.endsWith("ns")) {
            return Duration.ofNanos(Long.parseLong(lower.substring(0, lower.length() - 2)));
        }
        return lower.matches("-?\\d+")
                ? Duration.ofMillis(Long.parseLong(lower))
                : Duration.ofNanos(JavaUtils.timeStringAs(lower, TimeUnit.NANOSECONDS));
    }

    private static String relaxed(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
    }
}
