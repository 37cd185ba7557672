package io.dotcompute.language;

import static io.dotcompute.language.Edges.bit;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code java.util.Arrays}, and lists that an item makes. */
@Tag("host")
@Tag("slow")
class JdkArraysTest {
    private record Stop(int minute, int line) {}

    /** As source, since each primitive has its own overloads. */
    @ParameterizedTest
    @CsvSource({
        "int, Math.abs(k) - 9",
        "long, (long) k << k",
        "float, real(k)",
        "double, real(k)",
        "short, k * 999",
        "char, k * 1999",
        "byte, k * 9"
    })
    void workOnEveryPrimitive(String type, String element, @TempDir Path folder) throws IOException {
        String source = """
                import java.util.Arrays;
                public class Subject {
                    static double real(int k) {
                        return k % 7 == 0 ? Double.NaN : k % 7 == 1 ? -0.0 : k % 7 == 2 ? 0 : (k - 25) / (double) (k & 8);
                    }
                    public static ItemKernel kernel(long[] in, long[] out) {
                        return i -> {
                            TYPE[] a = new TYPE[i];
                            for (int at = 0; at < i; at++) {
                                int k = (int) in[(at * 7 + i) % in.length];
                                a[at] = (TYPE) (ELEMENT);
                            }
                            TYPE[] b = Arrays.copyOf(a, i + i % 2);
                            Arrays.sort(b, i / 3, i - i / 4);
                            TYPE[] c = Arrays.copyOfRange(b, i / 2, i + 2);
                            Arrays.fill(c, 1, 2, (TYPE) -0.0);
                            out[6 * i] = (long) Arrays.hashCode(b) << 32 ^ Arrays.hashCode(c);
                            out[6 * i + 1] = Arrays.equals(a, b) ? -2 : Arrays.mismatch(a, b);
                            out[6 * i + 2] = Arrays.compare(a, b);
                            out[6 * i + 3] = Arrays.equals(b, i / 2, i, c, 0, i - i / 2) ? 1 : 0;
                            Arrays.sort(a);
                            out[6 * i + 4] = Arrays.hashCode(a);
                            out[6 * i + 5] = Arrays.binarySearch(a, c[0]);
                        };
                    }
                }
                """.replace("TYPE", type).replace("ELEMENT", element);
        long[] in = new Random(1).longs(97, 0, 50).toArray();
        try (URLClassLoader loader = Sources.compile(folder, source)) {
            for (Backend backend : Backend.values()) {
                backend.check(120, () -> new long[6 * 120], out -> Sources.kernel(loader, in, out));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void sortsEachItemsPartOfACapturedArray(Backend backend) {
        backend.check(
                8,
                () -> new Random(2).doubles(8 * 1000).toArray(),
                all -> i -> Arrays.sort(all, 1000 * i, 1000 * i + 1000));
    }

    @ParameterizedTest
    @EnumSource
    void sortsObjectsStably(Backend backend) {
        backend.checkLongs(200, i -> {
            Stop[] stops = new Stop[i % 9];
            Arrays.setAll(stops, at -> new Stop((i * at + 3) % 5, at));
            Arrays.sort(stops, Comparator.comparingInt(Stop::minute).reversed());
            Integer[] boxes = {i % 7, i % 5, 3};
            Arrays.sort(boxes);
            boolean[] flags = {i % 2 == 0, i % 3 == 0};
            return new long[] {
                Arrays.hashCode(stops),
                Arrays.hashCode(Arrays.copyOfRange(boxes, 1, 4)),
                Arrays.hashCode(flags),
                bit(Arrays.equals(flags, new boolean[2]))
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void aListHoldsAsMuchAsAnArrayOfObjects(Backend backend) {
        backend.checkLongs(33, i -> {
            List<Integer> list = new ArrayList<>();
            for (int k = 0; k < i; k++) {
                list.add(k * k);
            }
            if (i > 3) {
                list.set(1, list.remove(2));
            }
            list.sort(Comparator.reverseOrder());
            for (Iterator<Integer> squares = list.iterator(); squares.hasNext(); ) {
                if (squares.next() % 5 == 1) {
                    squares.remove();
                }
            }
            long total = 0;
            for (int square : list) {
                total = 31 * total + square;
            }
            return new long[] {
                total, list.size(), bit(list.contains(9)), list.isEmpty() ? -1 : list.get(list.size() / 2)
            };
        });
    }

    @ParameterizedTest
    @EnumSource(names = "JVM", mode = EnumSource.Mode.EXCLUDE)
    void aListReportsItsLimit(Backend backend) {
        assertThatThrownBy(() -> backend.checkEach(34, i -> {
                    List<Integer> list = new ArrayList<>();
                    IntStream.range(0, i).forEach(list::add);
                    return list.size();
                }))
                .hasMessageContaining("the most for an array of objects");
    }

    @ParameterizedTest
    @EnumSource
    void nestedArraysAreComparedAndHashed(Backend backend) {
        backend.checkLongs(12, i -> {
            Object[] a = {new int[] {i, 2}, new Stop(i % 2, 1), null};
            Object[] b = {new int[] {i % 5, 2}, new Stop(0, 1), null};
            return new long[] {
                bit(Arrays.deepEquals(a, b)), Arrays.deepHashCode(a), Arrays.deepHashCode(new double[][] {{i}, {1}})
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void throwsTheJdksExceptions(Backend backend) {
        backend.checkOutcomes(10, k -> {
            int[] a = new int[k + 2];
            return switch (k) {
                case 0 -> {
                    Arrays.sort(a, 2, k);
                    yield 0;
                }
                case 1 -> {
                    Arrays.sort(a, -k, 2);
                    yield 0;
                }
                case 2 -> {
                    Arrays.sort(a, 0, 99);
                    yield 0;
                }
                case 3 -> {
                    Arrays.fill(a, k, 1, 7);
                    yield 0;
                }
                case 4 -> Arrays.copyOf(a, -k).length;
                case 5 -> Arrays.copyOfRange(a, k, 1).length;
                case 6 -> Arrays.copyOfRange(a, 99, 100).length;
                case 7 -> Arrays.binarySearch(a, 0, 99, 1);
                case 8 -> Arrays.stream(a, k, 1).sum();
                default -> Arrays.stream(a, 0, 99).sum();
            };
        });
    }
}
