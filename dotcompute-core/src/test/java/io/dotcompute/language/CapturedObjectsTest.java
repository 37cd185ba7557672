package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.error.DataRaceException;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Arrays, lists and graphs of objects that were made before the launch. */
@ParameterizedClass
@EnumSource
record CapturedObjectsTest(Backend backend) {
    enum Side {
        BUY(1),
        SELL(-1);

        final int sign;

        Side(int sign) {
            this.sign = sign;
        }
    }

    sealed interface Price permits Fixed, Scaled {
        long of(int base);
    }

    record Fixed(long amount) implements Price {
        @Override
        public long of(int base) {
            return amount;
        }
    }

    record Scaled(Price inner, short factor) implements Price {
        @Override
        public long of(int base) {
            return inner == null ? base : factor * inner.of(base + 1);
        }
    }

    static class Order {
        String id;
        Side side = Side.BUY;
        Price price;
        Integer limit;
        LocalDate day = LocalDate.of(2020, 1, 1);
        boolean urgent;
        int quantity;
        long total;
        int[] lots = {};
        Order parent;
        List<Order> children = new ArrayList<>();
        Object unused = System.out;

        int weight() {
            return quantity;
        }

        void setTotal(long total) {
            this.total = total;
        }
    }

    static final class Rush extends Order {
        byte fee = 3;

        @Override
        int weight() {
            return fee * quantity;
        }
    }

    static List<Order> orders(int count) {
        Random random = new Random(count);
        List<Order> orders = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Order order = i % 4 == 1 ? new Rush() : new Order();
            order.id = "order " + i;
            order.side = random.nextBoolean() ? Side.BUY : Side.SELL;
            order.price = i % 3 == 0 ? new Fixed(i) : new Scaled(orders.get(i / 2).price, (short) -2);
            order.limit = i % 5 == 0 ? null : i;
            order.day = order.day.plusDays(i);
            order.urgent = random.nextBoolean();
            order.quantity = random.nextInt(100);
            order.lots = random.ints(i % 4, 0, 9).toArray();
            order.parent = i == 0 ? order : orders.get(random.nextInt(i));
            if (i > 0) {
                order.parent.children.add(order);
            }
            orders.add(order);
        }
        return orders;
    }

    @Test
    void beansHaveGettersEnumsBoxesNullsAndMixedClasses() {
        List<Order> orders = orders(20_000);
        backend.checkLongs(orders.size(), i -> {
            Order order = orders.get(i);
            long lots = 0;
            for (int lot : order.lots) {
                lots = lots * 10 + lot;
            }
            return new long[] {
                (long) order.weight() * order.side.sign,
                order.side == Side.SELL && order.urgent ? 1 : 0,
                order.limit == null ? -1 : order.limit,
                order.price.of(i),
                order.day.getDayOfYear(),
                lots
            };
        });
    }

    @Test
    @SuppressWarnings("JdkObsolete")
    void laterCallsMayBringOtherClassesNullsAndLists() {
        Order plain = new Order();
        for (List<Order> orders : List.of(
                List.<Order>of(),
                List.of(plain),
                Arrays.asList(null, plain),
                new LinkedList<>(orders(6)),
                List.of(plain))) {
            backend.checkEach(2, i -> {
                long sum = i;
                for (Order order : orders) {
                    sum += order == null ? 1000 : order.weight();
                }
                return sum;
            });
        }
    }

    @Test
    void aListHoldsLambdas() {
        int[] table = {4, 5};
        long step = 7;
        List<Backend.Result> rules = List.of(x -> x * step, x -> table[x % 2], new Fixed(3)::of, Math::negateExact);
        backend.checkEach(8, i -> rules.get(i % 4).of(i));
    }

    private static long sizeOf(Order order) {
        long size = 1;
        for (Order child : order.children) {
            size += sizeOf(child);
        }
        return size;
    }

    @Test
    void sharedAndCyclicReferencesKeepTheirIdentity() {
        Order[] orders = orders(300).toArray(Order[]::new);
        Order chosen = orders[2];
        backend.checkLongs(orders.length, i -> {
            int depth = 0;
            boolean passes = false;
            for (Order at = orders[i]; at.parent != at; at = at.parent) {
                passes |= at == chosen;
                depth++;
            }
            return new long[] {depth, passes ? 1 : 0, sizeOf(orders[i]), orders[i].parent == orders[i / 2] ? 1 : 0};
        });
    }

    @Test
    void aLongChainNeedsNoStack() {
        Order head = null;
        for (int i = 0; i < 50_000; i++) {
            Order link = new Order();
            link.quantity = i;
            link.parent = head;
            head = link;
        }
        Order first = head;
        backend.checkEach(3, i -> {
            long sum = 0;
            for (Order at = first; at != null; at = at.parent) {
                sum += at.quantity % (i + 2);
            }
            return sum;
        });
    }

    @Test
    void jaggedArraysAndNestedRecordsAreReadAndWritten() {
        Fixed[][] prices = {{new Fixed(1)}, {}, {new Fixed(2), new Fixed(3)}};
        List<Double> boxes = List.of(1.5, 2.5, -4.0);
        for (int[] lengths : new int[][] {{1, 4, 2}, {3, 3, 3}, {2, -1, 0}}) {
            backend.check(
                    3,
                    () -> IntStream.of(lengths)
                            .mapToObj(length -> length < 0 ? null : new double[length])
                            .toArray(double[][]::new),
                    rows -> i -> {
                        for (int k = 0; rows[i] != null && k < rows[i].length; k++) {
                            rows[i][k] += boxes.get(i) + (k < prices[i].length ? prices[i][k].amount : k);
                        }
                    });
        }
    }

    @Test
    void writesToFieldsComeBackAndAccumulate() {
        List<List<Order>> both = List.of(orders(2000), orders(2000));
        List<Order> books = List.of(new Order(), new Order());
        Function<Integer, ItemKernel> kernel = side -> {
            List<Order> orders = both.get(side);
            Order book = books.get(side);
            return i -> {
                Order order = orders.get(i);
                order.urgent = i % 7 == 0;
                if (order.lots.length > 0) {
                    order.lots[0] = i;
                }
                order.parent.total += order.weight();
                book.total++;
            };
        };
        IntStream.range(0, 2000).forEach(kernel.apply(0)::run);
        backend.forEach(2000, kernel.apply(1));
        Function<Order, String> state = order -> order.urgent + " " + order.total + Arrays.toString(order.lots);
        assertThat(both.get(1).stream().map(state))
                .isEqualTo(both.get(0).stream().map(state).toList());
        assertThat(books.get(1).total).isEqualTo(2000);
    }

    @Test
    void updatesThroughGettersAndSubclassesAreNotLost() {
        List<Order> orders = orders(200_000);
        Order first = orders.get(0);
        backend.forEach(orders.size(), i -> {
            orders.get(i % 2).setTotal(orders.get(i % 2).total + 1);
            (i % 2 == 0 ? first : orders.get(1)).total += 2;
        });
        assertThat(orders.subList(0, 2)).allMatch(order -> order.total == 300_000);
        int[] counts = new int[1];
        for (ItemKernel split : List.<ItemKernel>of(
                i -> (i == 0 ? new Order() : first).total++, i -> (i == 0 ? new int[1] : counts)[0]++)) {
            assertThatExceptionOfType(KernelTranslationException.class)
                    .isThrownBy(() -> backend.forEach(8, split))
                    .withMessageContaining("inside each branch");
        }
    }

    @Test
    void anotherThreadsWritesToOtherObjectsAreKept() {
        List<Order> orders = orders(64);
        IntStream.range(0, 2).parallel().forEach(half -> {
            for (int round = 0; round < 20; round++) {
                backend.forEach(32, i -> orders.get(2 * i + half).setTotal(orders.get(2 * i + half).total * 2 + 1));
            }
        });
        assertThat(orders).allMatch(order -> order.total == (1 << 20) - 1);
    }

    @Test
    void anExceptionShowsTheObjectsAndTheirText() {
        List<Order> orders = orders(6);
        backend.checkOutcomes(6, i -> {
            Order order = orders.get(i);
            if (i % 2 == 1) {
                throw new IllegalStateException(
                        order.id.substring(i % 3) + " is a " + order.side + " at " + order.price);
            }
            return order.limit;
        });
    }

    @Test
    void aScopeSeesEachLaunchsWrites() {
        List<Order> orders = orders(50);
        long[] out = new long[50];
        backend.runtime().inScope(scope -> {
            for (int round = 0; round < 3; round++) {
                scope.forEach(50, i -> orders.get(i).total += i);
                scope.forEach(50, i -> out[i] += orders.get(i).total);
            }
        });
        assertThat(out).isEqualTo(IntStream.range(0, 50).mapToLong(i -> 6L * i).toArray());
    }

    @Test
    void theRaceCheckerSeesFields() {
        List<Order> orders = orders(50);
        KernelLauncher checking =
                backend.runtime().with(LaunchOptions.defaults().withRaceCheck(true));
        checking.forEach(50, i -> orders.get(i).total = orders.get(i).id.length());
        assertThat(orders.get(10).total).isEqualTo(8);
        assertThatExceptionOfType(DataRaceException.class)
                .isThrownBy(() -> checking.forEach(50, i -> orders.get(i).parent.total = i))
                .withMessageContaining("Order.total[");
    }

    private static final Vector3d SCRATCH = new Vector3d();

    @Test
    void aLibraryWritesToAnItemsObjectButKeepsNoStateInASharedOne() {
        List<Vector3d> vectors = List.of(new Vector3d(1, 2, 3), new Vector3d(4, 5, 6));
        backend.forEach(2, i -> vectors.get(i).mul(2));
        assertThat(vectors).containsExactly(new Vector3d(2, 4, 6), new Vector3d(8, 10, 12));

        // The data decides which items use it, so the launch's sizes prove no race.
        double[] x = {1, 2};
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> backend.forEach(
                        2, i -> x[i] = x[i] > 0 ? SCRATCH.set(x[i], 1, 2).length() : 0))
                .withMessageContaining("the field 'x' of 'SCRATCH', which all items share");
    }

    @Test
    void anArrayWithTwoCopiesIsNotWritten() {
        List<Order> orders = orders(8);
        int[] lots = orders.get(3).lots;
        assertThatExceptionOfType(IllegalArgumentException.class)
                .isThrownBy(() -> backend.forEach(1, i -> lots[i] = orders.get(3 + i).lots[1]))
                .withMessageContaining("is both 'lots' and 'orders[].lots'");
        backend.checkEach(8, i -> orders.get(i).lots == lots ? 1 : 0);
    }
}
