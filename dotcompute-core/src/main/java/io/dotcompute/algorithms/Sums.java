package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import java.util.function.BiFunction;

/** Sums and dot products. Each group adds up its segment in a fixed order, and the host adds up the groups. */
final class Sums {
    private static final PrivateKernel SUM = PrivateKernel.of(Sums.class, "sum").overwriting("totals");
    private static final PrivateKernel DOT = PrivateKernel.of(Sums.class, "dot").overwriting("totals");

    private Sums() {}

    static <S extends Number> S of(Job job, NumberType<?> type, NumberType<S> sumType, Object values) {
        long length = Arguments.length("values", values);
        if (length == 0) {
            return sumType.zero();
        }
        Partition partition = job.partition(job.walk(TuningTask.REDUCE), length);
        DeviceArray totals = sumType.allocatePinned(job.scope(), partition.groups());
        ofSegments(job, type, sumType, partition, values, totals);
        return sumType.total(totals);
    }

    static void ofSegments(
            Job job,
            NumberType<?> type,
            NumberType<?> sumType,
            Partition partition,
            Object values,
            DeviceArray totals) {
        job.launch(SUM, partition, type, sumType, partition, values, totals);
    }

    static <S extends Number> S ofProducts(Job job, NumberType<?> type, NumberType<S> sumType, Object a, Object b) {
        long length = Arguments.length("a", a);
        Arguments.requireLength("b", b, length, "as many as 'a'");
        if (length == 0) {
            return sumType.zero();
        }
        Partition partition = job.partition(job.walk(TuningTask.REDUCE), length);
        DeviceArray totals = sumType.allocatePinned(job.scope(), partition.groups());
        job.launch(DOT, partition, type, sumType, partition, a, b, totals);
        return sumType.total(totals);
    }

    static <T extends Number, S extends Number> void sum(
            NumberType<T> type, NumberType<S> sumType, Partition partition, DeviceArray values, DeviceArray totals) {
        S own = partition.fold(
                sumType.zero(),
                i -> sumType.of(type.get(values, i)),
                i -> type.quad(values, i).map(sumType::of).reduce(sumType::add),
                sumType::add);
        publish(sumType, partition, own, totals);
    }

    static <T extends Number, S extends Number> void dot(
            NumberType<T> type,
            NumberType<S> sumType,
            Partition partition,
            DeviceArray a,
            DeviceArray b,
            DeviceArray totals) {
        BiFunction<T, T, S> product = (x, y) -> sumType.multiply(sumType.of(x), sumType.of(y));
        S own = partition.fold(
                sumType.zero(),
                i -> product.apply(type.get(a, i), type.get(b, i)),
                i -> type.quad(a, i).zip(type.quad(b, i), product).reduce(sumType::add),
                sumType::add);
        publish(sumType, partition, own, totals);
    }

    static <S extends Number> void publish(NumberType<S> sumType, Partition partition, S own, DeviceArray totals) {
        S total = Group.reduce(sumType.local(partition.items()), partition.items(), own, sumType::add);
        if (partition.item() == 0) {
            sumType.set(totals, WorkItem.groupId(0), total);
        }
    }
}
