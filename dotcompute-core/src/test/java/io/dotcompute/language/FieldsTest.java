package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Lambdas in a bean, which read its fields through {@code this}. */
@ParameterizedClass
@EnumSource
record FieldsTest(Runtimes runtimes) {
    static class Settings {
        int offset = 100;
    }

    static class Service {
        protected double inherited = 0.5;
    }

    /** Not serializable, and with fields that no kernel could use. */
    static class Pricing extends Service {
        final ComputeRuntime compute;
        final List<String> log = new ArrayList<>();
        final Settings settings = new Settings();
        volatile float rate = 2;
        boolean discount;
        float[] table = {1, 2, 3};
        float[] results = new float[3];

        Pricing(ComputeRuntime compute) {
            this.compute = compute;
        }

        CompletableFuture<Void> price(float[] out) {
            return compute.forEachAsync(out.length, i -> out[i] = priceOf(i));
        }

        private float priceOf(int i) {
            return table[i % table.length] * rate + settings.offset - (discount ? (float) inherited : 0);
        }

        void step(int i) {
            results[i] = rate;
        }

        class Inner {
            final int extra = log.size() + 7;

            void run() {
                compute.forEach(3, i -> results[i] = table[i] + extra);
            }
        }
    }

    @Test
    void eachLaunchReadsTheFieldsAfresh() {
        Pricing bean = new Pricing(runtimes.shared());
        float[] out = new float[3];
        bean.price(out).join();
        assertThat(out).containsExactly(102, 104, 106);

        bean.rate = 10;
        bean.table = new float[] {4, 5};
        bean.settings.offset = 0;
        bean.discount = true;
        bean.price(out).join();
        assertThat(out).containsExactly(39.5f, 49.5f, 39.5f);
    }

    @Test
    void changesAfterTheCallDoNotReachTheLaunch() {
        Pricing bean = new Pricing(runtimes.shared());
        bean.table = new float[] {1};
        float[] out = new float[1 << 20];
        CompletableFuture<Void> done = bean.price(out);
        bean.rate = -1;
        bean.table = null;
        bean.settings.offset = -1;
        done.join();
        assertThat(IntStream.range(0, out.length).filter(i -> out[i] != 102)).isEmpty();
    }

    @Test
    void aNullFieldIsNamed() {
        Pricing bean = new Pricing(runtimes.shared());
        bean.table = null;
        assertThatThrownBy(() -> bean.price(new float[1]).join())
                .cause()
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Pricing.price", "'table' is null");
    }

    @Test
    void anInnerClassReadsItsOuterObject() {
        Pricing bean = new Pricing(runtimes.shared());
        bean.new Inner().run();
        assertThat(bean.results).containsExactly(8, 9, 10);
    }

    @Test
    void aBoundMethodReferenceRunsTheOverrideOfItsObject() {
        Pricing plain = new Pricing(runtimes.shared());
        Pricing special = new Pricing(runtimes.shared()) {
            @Override
            void step(int i) {
                super.step(i);
                results[i] += i;
            }
        };
        for (Pricing bean : List.of(plain, special)) {
            runtimes.shared().forEach(3, bean::step);
        }
        assertThat(plain.results).containsExactly(2, 2, 2);
        assertThat(special.results).containsExactly(2, 3, 4);
    }
}
