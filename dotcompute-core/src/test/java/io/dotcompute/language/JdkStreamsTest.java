package io.dotcompute.language;

import static io.dotcompute.language.Edges.bit;
import static io.dotcompute.language.Edges.double1;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sequential streams inside an item. */
@Tag("host")
@Tag("slow")
class JdkStreamsTest {
    private record Order(int quantity, double price) {}

    @ParameterizedTest
    @EnumSource
    void ints(Backend backend) {
        int[] data = new Random(3).ints(40, -99, 99).toArray();
        backend.checkLongs(41, i -> new long[] {
            IntStream.range(0, i)
                    .map(k -> k * k)
                    .map(k -> k + i)
                    .filter(k -> k % 3 != 0)
                    .sum(),
            IntStream.rangeClosed(Integer.MAX_VALUE - i, Integer.MAX_VALUE)
                    .asLongStream()
                    .sum(),
            IntStream.range(20, i).count(),
            IntStream.of(i, 7, -i).reduce(1, (a, b) -> 31 * a + b),
            Arrays.stream(data, 0, i).min().orElse(1000),
            Arrays.stream(data).skip(i).limit(3).max().orElse(1000),
            Arrays.stream(data).filter(k -> k > 2 * i).findFirst().orElse(1000),
            bit(Arrays.stream(data).anyMatch(k -> k == i)),
            bit(IntStream.range(2, i).noneMatch(k -> i % k == 0)),
            bit(IntStream.range(0, i).allMatch(k -> data[k] > -90)),
            IntStream.iterate(i + 1, k -> k != 1, k -> k % 2 == 0 ? k / 2 : 3 * k + 1)
                    .count(),
            IntStream.iterate(1, k -> 2 * k).takeWhile(k -> k < i).sum(),
            IntStream.range(0, i).flatMap(k -> IntStream.range(0, k)).limit(50).sum(),
            Arrays.hashCode(Arrays.stream(data).filter(k -> k < i).toArray()),
            Arrays.hashCode(IntStream.range(0, i).toArray()),
            LongStream.rangeClosed(1, i).reduce((a, b) -> a * b).orElse(1),
            LongStream.range(-i, i)
                    .mapToInt(k -> (int) (k * k))
                    .summaryStatistics()
                    .getMax()
        });
    }

    @ParameterizedTest
    @EnumSource
    void doubles(Backend backend) {
        backend.checkDoubles(Edges.COUNT, i -> {
            SplittableRandom random = new SplittableRandom(i);
            return new double[] {
                IntStream.range(0, i).mapToDouble(k -> 1.0 / (k + 1)).sum(),
                IntStream.range(0, i).mapToDouble(Edges::double1).sum(),
                DoubleStream.of(double1(i), 0).min().orElseThrow(),
                DoubleStream.of(double1(i), -0.0).max().orElseThrow(),
                IntStream.range(0, i).map(Edges::int1).average().orElse(-1),
                IntStream.range(0, i).mapToLong(Edges::long1).average().orElse(-1),
                DoubleStream.generate(random::nextDouble).limit(i).average().orElse(-1),
                random.nextDouble()
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void objects(Backend backend) {
        Order[] orders = {new Order(3, 1.5), new Order(9, 0.25), new Order(1, 1.5)};
        backend.checkDoubles(12, i -> new double[] {
            Arrays.stream(orders)
                    .filter(order -> order.quantity() > i)
                    .mapToDouble(Order::price)
                    .sum(),
            IntStream.range(0, i)
                    .mapToObj(k -> new Order(k, k % 4))
                    .max(Comparator.comparingDouble(Order::price))
                    .map(Order::quantity)
                    .orElse(-1),
            Stream.of(i, 4, 9).map(k -> k * 0.5).reduce(0.0, Double::sum)
        });
    }

    @ParameterizedTest
    @EnumSource
    void stagesRunAsOftenAsInTheJdk(Backend backend) {
        backend.check(6, () -> new int[6][3], calls -> i -> {
            int[] row = calls[i];
            row[2] = (int) IntStream.range(0, 9).map(k -> row[0]++).skip(i).count();
            IntStream.range(0, 9).map(k -> row[1]++).limit(i).forEach(k -> row[2] += k);
        });
    }

    @ParameterizedTest
    @EnumSource
    void throwsTheJdksExceptions(Backend backend) {
        backend.checkOutcomes(4, k -> {
            IntStream stream = IntStream.range(0, k);
            return switch (k) {
                case 0 -> stream.max().getAsInt();
                case 1 -> stream.limit(-k).sum();
                case 2 -> stream.sum() + stream.count();
                default -> stream.map(at -> k / at).sum();
            };
        });
    }
}
