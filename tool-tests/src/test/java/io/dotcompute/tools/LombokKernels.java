package io.dotcompute.tools;

import io.dotcompute.kernel.ItemKernel;
import java.io.IOException;
import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.Data;
import lombok.EqualsAndHashCode;
import lombok.Getter;
import lombok.NonNull;
import lombok.RequiredArgsConstructor;
import lombok.SneakyThrows;
import lombok.Value;
import lombok.With;
import lombok.experimental.SuperBuilder;

/** Each public method makes a kernel that reads x and writes y. Those named "throws…" fail in one item. */
@RequiredArgsConstructor
public class LombokKernels {
    private final int[] x;
    private final long[] y;

    @Value
    @With
    static class Point {
        int x;
        double y;
    }

    @Data
    static class Counter {
        private long total;
        private float weight;
        private boolean used;
        private Point last;
    }

    @Value
    @Builder(toBuilder = true)
    static class Order {
        @NonNull
        Point place;

        @Builder.Default
        int count = 12;

        long cents;
    }

    @Getter
    @SuperBuilder
    @EqualsAndHashCode
    static class Vehicle {
        private final int wheels;
    }

    @Getter
    @SuperBuilder
    @EqualsAndHashCode(callSuper = true)
    static class Truck extends Vehicle {
        private final int[] loads;
    }

    @Getter
    @AllArgsConstructor
    enum Tier {
        LOW(2),
        HIGH(7);

        private final int rate;
    }

    public ItemKernel valueAndWith() {
        return i -> {
            Point point = new Point(i, 0.5);
            for (int k = 0; k < i; k++) {
                point = point.withX(point.getX() + x[k] % 2).withY(point.getY() * 2);
            }
            y[i] = point.getX() + (long) point.getY();
        };
    }

    public ItemKernel capturedValue() {
        Order order = Order.builder().place(new Point(3, 4)).cents(250).build();
        return i -> y[i] = order.getCents() * order.getCount()
                + order.getPlace().withX(i).hashCode()
                + Tier.values()[i % 2].getRate();
    }

    public ItemKernel dataWithSetters() {
        return i -> {
            Counter counter = new Counter();
            for (int k = 0; k < i; k++) {
                counter.setTotal(counter.getTotal() + x[k]);
                counter.setUsed(!counter.isUsed());
                counter.setLast(new Point(k, i));
            }
            y[i] = counter.hashCode() + (counter.equals(new Counter()) ? 1L : 0L);
        };
    }

    public ItemKernel builder() {
        return i -> {
            Order order = Order.builder().place(new Point(i, 1)).cents(x[i]).build();
            Order changed = i % 2 == 0 ? order.toBuilder().count(i).build() : order;
            y[i] = changed.getCents() * changed.getCount() + (changed.equals(order) ? 1 : 0);
        };
    }

    public ItemKernel equalsAndHashCodeWithInheritance() {
        return i -> {
            Vehicle first = Truck.builder().wheels(6).loads(new int[] {i, 2}).build();
            Vehicle second = i % 3 == 0
                    ? Vehicle.builder().wheels(6).build()
                    : Truck.builder().wheels(6).loads(new int[] {i & 5, 2}).build();
            y[i] = second.hashCode() * 4L + (first.equals(second) ? 1 : 0) + (second.equals(first) ? 2 : 0);
        };
    }

    public ItemKernel throwsForNonNull() {
        return i -> y[i] =
                Order.builder().place(i == 5 ? null : new Point(i, 0)).build().getCount();
    }

    public ItemKernel throwsWithToString() {
        return i -> {
            if (i == 5) {
                throw new IllegalStateException("Bad " + new Point(i, x[i]));
            }
        };
    }

    public ItemKernel sneakyThrows() {
        return i -> {
            try {
                y[i] = checked(i);
            } catch (Exception e) {
                y[i] = e instanceof IOException ? -1 : -2;
            }
        };
    }

    public ItemKernel throwsSneakily() {
        return i -> y[i] = checked(i);
    }

    @SneakyThrows
    private int checked(int i) {
        if (i == 5) {
            throw new IOException("No item " + i);
        }
        return x[i];
    }
}
