package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.MatrixTile;
import io.dotcompute.kernel.ShortArray;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LaunchPlan;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans launches as a large GPU would get them, without running any: each must be proven free of checks. */
class FastVariantTest {
    private static final int GROUPS = 1056;

    @ParameterizedTest
    @ValueSource(ints = {1, 4097, 1 << 26, 1_000_000_007})
    void walksOverAnArray(int length) {
        FloatArray x = floats(length);
        FloatArray y = floats(length);
        NumberType<Float> type = NumberType.FLOAT;
        Partition reduce = partition(TuningTask.REDUCE, length);
        int groups = reduce.groups();
        expectFast(Sums.class, "sum", reduce, type, type, reduce, x, floats(groups));
        expectFast(Sums.class, "dot", reduce, type, type, reduce, x, y, floats(groups));
        expectFast(
                Extremes.class, "find", reduce, type, reduce, x, Extremes.LEAST, array(LongArray.class, 2L * groups));
        expectFast(Histogram.class, "count", reduce, type, reduce, x, floats(101), 100, ints(100));

        Partition scan = partition(TuningTask.SCAN, length);
        Algorithms.Condition<Float> keep = value -> value > 0;
        expectFast(Scan.class, "scan", scan, type, scan, x, floats(scan.groups()), true);
        expectFast(Filter.class, "place", scan, type, scan, x, keep, ints(scan.groups()), floats(1));

        Partition sort = Partition.of(walk(TuningTask.SORT), length, 128 * GROUPS);
        RadixSort.Pass<Float, Integer> pass = new RadixSort.Pass<>(type, NumberType.INT, Integer.BYTES, 8);
        IntArray starts = ints((long) RadixSort.DIGITS * sort.groups());
        expectFast(RadixSort.class, "count", sort, pass, sort, x, starts);
        expectFast(RankedMove.class, "move", sort, pass, sort, starts, x, ints(length), y, ints(length));

        TopK.Round round = TopK.Round.of(walk(TuningTask.TOP_K), 1, length, 1);
        int kept = round.keptColumns();
        expectFast(
                TopK.class,
                "byNetwork",
                round.walk(),
                Math.min(GROUPS, round.parts()),
                type,
                round,
                x,
                ints(0),
                floats(kept),
                ints(kept));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 8, 768, 1001, 4096})
    void matrixProducts(int side) {
        int wide = side % 4 == 0 ? 1 : 0;
        int rows = 1_000_000;
        Matvec.Layout layout = new Matvec.Layout(walk(TuningTask.MATVEC), rows, side, wide, 4, 128);
        expectFast(
                Matvec.class,
                "multiply",
                layout.walk(),
                (int) Job.divideUp(rows, 128),
                NumberType.FLOAT,
                layout,
                floats((long) rows * side),
                floats(side),
                floats(rows));

        for (Sizes sizes : TuningTask.MATMUL
                .candidates(true)
                .subList(0, side == 4096 ? TuningTask.MATMUL.candidates(true).size() : 1)) {
            Sizes.Tile tile = (Sizes.Tile) sizes;
            Operand byLine = Operand.of(side, side, true, false);
            Operand byTerm = Operand.of(side, side, false, false);
            expectFastProduct(tile, byLine, byTerm, 1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1001, 4096})
    void transposedAndBatchedProducts(int side) {
        Sizes.Tile tile = (Sizes.Tile) TuningTask.MATMUL.candidates(true).get(0);
        expectFastProduct(tile, Operand.of(side, side, false, true), Operand.of(side, side, true, true), 3);
    }

    private static void expectFastProduct(Sizes.Tile tile, Operand a, Operand b, int products) {
        Matmul.Layout layout = Matmul.Layout.of(a, b, tile.height(), tile.width());
        FloatArray[] arrays = Stream.generate(() -> floats((long) products * a.lines() * a.terms()))
                .limit(3)
                .toArray(FloatArray[]::new);
        expectFast(
                Matmul.class,
                "inTiles",
                tile,
                (int) layout.groups(products),
                NumberType.FLOAT,
                tile,
                layout,
                arrays[0],
                arrays[1],
                arrays[2]);
    }

    @ParameterizedTest
    @ValueSource(ints = {1001, 4096})
    void productsOnTensorCores(int side) {
        Sizes.TensorTile tile =
                (Sizes.TensorTile) TuningTask.TENSOR_MATMUL.candidates(true).get(0);
        int quads = (int) Job.divideUp(side, 8);
        Operand packed = Operand.of(side, 4 * quads, true, false);
        Matmul.Layout layout = Matmul.Layout.of(packed, packed, tile.height(), tile.width());
        long words = 4L * side * quads;
        long area = (long) side * side;
        expectFast(
                Matmul.class,
                "onTensorCores",
                tile,
                (int) layout.groups(1),
                NumberType.FLOAT,
                EnumConstant.of(MatrixTile.Format.HALF),
                tile,
                layout,
                ints(words),
                ints(words),
                floats(area));
        int run = Math.min(4, quads);
        int runs = (int) Job.divideUp(quads, run);
        expectFast(
                PackedOperand.class,
                "pack",
                new Sizes.Walk(1, 4, 1),
                side * runs * run,
                Operand.of(side, side, false, false),
                quads,
                run,
                runs,
                array(ShortArray.class, area),
                ints(words));
    }

    @ParameterizedTest
    @EnumSource
    void nearestRows(NearestQuery.Metric metric) {
        int count = 1_000_001;
        int queries = 255;
        int blocks = (int) Job.divideUp(count, NearestRows.BLOCK);
        int masked = metric == NearestQuery.Metric.DOT_PRODUCT ? 0 : 1;
        NearestRows.Search search = new NearestRows.Search(
                Operand.of(queries, 768, true, false),
                Operand.of(count, 768, true, false),
                blocks,
                EnumConstant.of(metric),
                masked);
        NearestRows.Masks masks = new NearestRows.Masks(new int[queries], new long[masked * blocks]);
        FloatArray vectors = floats(queries * 768L);
        HalfArray rows = array(HalfArray.class, count * 768L);
        IntArray best = ints((long) queries * blocks);
        Sizes.Walk walk = walk(TuningTask.MATVEC);
        expectFast(RowScores.class, "blocks", walk, GROUPS, walk, search, masks, vectors, rows, best);
        expectFast(
                RowScores.class,
                "rows",
                walk,
                GROUPS,
                walk,
                search,
                masks,
                vectors,
                rows,
                ints(queries * 16L),
                16,
                array(LongArray.class, queries * 16L * NearestRows.BLOCK));
        expectFast(RowScores.class, "norms", walk, GROUPS, walk, search, rows, floats(count));

        Sizes.Tile tile = (Sizes.Tile) TuningTask.MATMUL.candidates(true).get(0);
        Matmul.Layout layout = Matmul.Layout.of(search.queries(), search.rows(), tile.height(), tile.width());
        expectFast(
                BlockScores.class,
                "ordinary",
                tile,
                (int) layout.groups(1),
                tile,
                layout,
                search,
                masks,
                vectors,
                floats(rows.length()),
                floats(count),
                best);

        Sizes.TensorTile tensor =
                (Sizes.TensorTile) TuningTask.TENSOR_MATMUL.candidates(true).get(0);
        Matmul.Layout packed = Matmul.Layout.of(
                Operand.of(queries, 384, true, false),
                Operand.of(count, 384, true, false),
                tensor.height(),
                tensor.width());
        expectFast(
                BlockScores.class,
                "onTensorCores",
                tensor,
                (int) packed.groups(1),
                EnumConstant.of(MatrixTile.Format.HALF),
                tensor,
                packed,
                search,
                masks,
                ints(queries * 384L),
                ints(count * 384L),
                floats(queries),
                floats(count),
                best);
    }

    private static void expectFast(Class<?> owner, String name, Partition partition, Object... arguments) {
        expectFast(owner, name, partition.walk(), partition.groups(), arguments);
    }

    private static void expectFast(Class<?> owner, String name, Sizes sizes, int groups, Object... arguments) {
        Method method = Stream.of(owner.getDeclaredMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        KernelCall call = JavaKernels.call(method, arguments);
        LaunchPlan plan = call.plan(new Grid(1, groups * sizes.items(), 1, 1, sizes.items(), 1, 1, 0));
        assertThat(plan.entryPoint(0)).endsWith("_fast").doesNotContain("_shared_");
        assertThat(plan.needsStatus())
                .as("%s has checks left", plan.entryPoint(0))
                .isFalse();
    }

    private static Sizes.Walk walk(TuningTask task) {
        return (Sizes.Walk) task.candidates(true).get(0);
    }

    private static Partition partition(TuningTask task, long length) {
        return Partition.of(walk(task), length, GROUPS);
    }

    private static FloatArray floats(long length) {
        return array(FloatArray.class, length);
    }

    private static IntArray ints(long length) {
        return array(IntArray.class, length);
    }

    /** It has a length and nothing else. */
    private static <A> A array(Class<A> type, long length) {
        Object identity = new Object();
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> switch (method.getName()) {
                    case "length" -> (Object) length;
                    case "equals" -> (Object) (self == arguments[0]);
                    default -> method.invoke(identity, arguments);
                }));
    }
}
