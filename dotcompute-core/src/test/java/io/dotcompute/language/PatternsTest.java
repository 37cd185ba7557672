package io.dotcompute.language;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** The patterns of Java 21, which {@code bin/test-jdk} reaches. */
@EnabledForJreRange(min = JRE.JAVA_21, disabledReason = "This JDK's javac has no switch on patterns")
class PatternsTest {
    private static final String SUBJECT = """
            public class Subject {
                sealed interface Shape {}
                record Circle(int r) implements Shape {}
                record Box(int w, int h) implements Shape {}
                record Pair(Shape a, Shape b) implements Shape {}
                enum Mark implements Shape { DOT, DASH, CROSS }
                record Checked(int value) {
                    public int value() { return 12 / (value % 4); }
                }

                static Shape shape(int i) {
                    return switch (i % 6) {
                        case 0 -> new Circle(i);
                        case 1 -> new Box(i, 2);
                        case 2 -> new Pair(new Circle(i), new Box(1, i));
                        case 3 -> new Pair(Mark.DOT, new Circle(i));
                        case 4 -> Mark.values()[i / 6 % 3];
                        default -> null;
                    };
                }

                static int area(Shape shape) {
                    return switch (shape) {
                        case null -> -9;
                        case Circle(int r) when r > 3 -> r * r;
                        case Circle small -> 1;
                        case Box(int w, var h) -> w * h;
                        case Pair(Circle(var r), Shape b) -> r + area(b);
                        case Pair(Shape a, Shape b) -> area(a) * area(b);
                        case Mark.DOT -> -1;
                        case Mark mark -> switch (mark) {
                            case DASH -> -2;
                            case Mark other -> other.ordinal();
                        };
                    };
                }

                static long others(int i) {
                    Object any = i % 4 == 0 ? (Object) i : i % 4 == 1 ? (Object) (long) i : i % 4 == 2 ? new int[i] : "text";
                    Character letter = (char) ('a' + i);
                    String word = i % 3 == 0 ? "one" : i % 3 == 1 ? "two" : null;
                    return switch (any) {
                        case Integer n when n > 4 -> n;
                        case Number n -> n.longValue() + 100;
                        case int[] values -> values.length;
                        default -> 7;
                    } * 100 + switch (letter) {
                        case 'a', 'b' -> 10;
                        case Character late when late > 'f' -> 20;
                        default -> 30;
                    } + switch (word) {
                        case null -> 1;
                        case "two" -> 2;
                        default -> 3;
                    };
                }

                static int failingAccessor(Object any) {
                    try {
                        return any instanceof Checked(int value) ? value : 0;
                    } catch (MatchException e) {
                        return -1;
                    }
                }

                public static ItemKernel kernel(long[] out) {
                    return i -> out[i] = (area(shape(i)) * 100_000L + others(i)) * 100 + failingAccessor(new Checked(i));
                }
            }
            """;

    @Test
    void typesRecordsGuardsAndConstantsMatchAsOnTheJvm(@TempDir Path folder) throws IOException {
        try (URLClassLoader loader = Sources.compile(folder, SUBJECT)) {
            for (Backend backend : Backend.values()) {
                backend.check(24, () -> new long[24], out -> Sources.kernel(loader, out));
            }
        }
    }
}
