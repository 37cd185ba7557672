package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.language.CapturedObjectsTest.Order;
import io.dotcompute.launch.LaunchOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Graphs of objects that stay on the device. */
@ParameterizedClass
@EnumSource
record SnapshotTest(Backend backend) {
    static final class Model {
        List<Order> orders = CapturedObjectsTest.orders(3000);
        Map<String, Double> rates = new HashMap<>(Map.of("order 1", 2.5, "order 2", 4.0));
        boolean[] flags = {true, false};
        int scale = 3;

        long score(int i, String name) {
            Order order = orders.get(i);
            return order.price.of(scale)
                    + order.parent.parent.quantity
                    + (order.urgent == flags[i % 2] ? 1 : 0)
                    + (long) (10 * rates.getOrDefault(i % 2 == 0 ? name : order.id, 0.0));
        }
    }

    @Test
    void laterChangesDoNotShowEvenBeforeTheFirstLaunch() {
        Model model = new Model();
        long[] expected = IntStream.range(0, 3000)
                .mapToLong(i -> model.score(i, "order 2"))
                .toArray();
        try (Snapshot<Model> snapshot = backend.runtime().snapshot(model)) {
            model.orders.forEach(order -> order.quantity = -1);
            model.orders.clear();
            model.rates.clear();
            model.flags[0] = false;
            model.scale = 9;
            long[] actual = new long[expected.length];
            String name = "order 2";
            backend.forEach(actual.length, i -> actual[i] = snapshot.get().score(i, name));
            assertThat(actual).isEqualTo(expected);
            assertThat(snapshot.get()).isSameAs(model);
        }
    }

    private record Link(int value, Link next) {
        static final Link END = new Link(-1, null);
    }

    @Test
    @SuppressWarnings("ReferenceEquality")
    void itsObjectsAreTheSameAsTheOriginals() {
        Link chain = new Link(1, new Link(2, new Link(3, Link.END)));
        Order[] keys = {new Order(), new Order()};
        try (Snapshot<Link> links = backend.runtime().snapshot(chain);
                Snapshot<Map<Order, Integer>> ranks = backend.runtime().snapshot(Map.of(keys[1], 7))) {
            backend.checkLongs(2, i -> {
                long sum = i;
                for (Link at = links.get(); at != Link.END; at = at.next) {
                    sum = 10 * sum + at.value;
                }
                return new long[] {sum, ranks.get().getOrDefault(keys[i], 0)};
            });
        }
    }

    @Test
    void aRequestMovesOnlyItsOwnData() {
        try (Snapshot<Model> snapshot = backend.runtime().snapshot(new Model())) {
            long[] uploaded = new long[3];
            for (int round = 0; round < uploaded.length; round++) {
                String name = "order " + round;
                backend.checkEach(4, i -> snapshot.get().score(i, name));
                uploaded[round] = backend.runtime().transferStatistics().uploadedBytes();
            }
            assertThat(uploaded[2] - uploaded[0]).isLessThan(1000);
        }
    }

    @Test
    void itCannotBeWrittenOrUsedOnceClosed() {
        Snapshot<Model> snapshot = backend.runtime().snapshot(new Model());
        long[] out = new long[1];
        ItemKernel reads = i -> out[i] = snapshot.get().orders.get(i).quantity;
        for (ItemKernel writes :
                List.<ItemKernel>of(i -> snapshot.get().scale = i, i -> snapshot.get().flags[i] = true)) {
            assertThatExceptionOfType(KernelTranslationException.class)
                    .isThrownBy(() -> backend.forEach(1, writes))
                    .withMessageContaining("the snapshot 'snapshot'");
        }
        backend.runtime().with(LaunchOptions.defaults().withRaceCheck(true)).forEach(1, reads);
        assertThat(out).containsExactly(snapshot.get().orders.get(0).quantity);
        snapshot.close();
        assertThatThrownBy(() -> backend.runtime().forEach(1, reads))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
    }
}
